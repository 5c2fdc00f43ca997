about: Player copies what Person does instead of extending it.
caughtBy: [A player is a person]
