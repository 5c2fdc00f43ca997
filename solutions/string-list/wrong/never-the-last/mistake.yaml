about: Never chooses the last entry while there is another.
caughtBy: [Random choice]
