about: The rook checks its path only going up or left, as in the sample.
caughtBy: [Rook among its own, Rook among enemies, Random rooks]
