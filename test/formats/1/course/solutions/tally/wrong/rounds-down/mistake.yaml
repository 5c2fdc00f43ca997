caughtBy: [Means]
score: 16
about: The mean is rounded down.
