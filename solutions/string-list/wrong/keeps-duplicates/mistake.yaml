about: Adds a string that is in the list already.
caughtBy: [Duplicates, Long use]
