about: Returns a random entry but leaves it in the list.
caughtBy: [Removing, Long use]
