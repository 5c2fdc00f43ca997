about: Adds strings of any length.
caughtBy: [Wrong lengths, Long use]
