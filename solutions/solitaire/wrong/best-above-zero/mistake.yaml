about: Finds a best player only when some ranking is above 0.
caughtBy: [Highest ranked player]
