about: The knight has a helper method, which is not allowed.
caughtBy: [No extra methods]
