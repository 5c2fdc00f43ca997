about: Waits for as many pairs as there are tiles, so the game never ends.
caughtBy: [Game over, Sample game, Playing at the keyboard, Whole games]
