about: Ends the game as soon as any tile is face up.
caughtBy: [Game over, Sample game, Playing at the keyboard, Whole games]
