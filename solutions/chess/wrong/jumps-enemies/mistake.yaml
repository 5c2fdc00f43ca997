about: Only its own colour blocks the rook.
caughtBy: [Rook among enemies, Random rooks]
