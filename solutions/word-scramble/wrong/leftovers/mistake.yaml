about: Keeps its stack between calls, so a second message gets the first answer.
caughtBy: [Several messages in one run]
