about: Crashes when asked for the best player of an empty club.
caughtBy: [Highest ranked player]
