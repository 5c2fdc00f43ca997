about: The rook needs the target square to be empty. The sample has no capture to show it.
caughtBy: [Rook among enemies, Random rooks]
