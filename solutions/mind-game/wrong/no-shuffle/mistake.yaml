about: Leaves each pair side by side.
caughtBy: [Shuffling, Sample game]
