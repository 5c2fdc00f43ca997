caughtBy: [Suite]
about: It rounds up.
