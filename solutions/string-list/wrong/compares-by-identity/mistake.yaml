about: Compares strings with ==.
caughtBy: [Equal strings]
