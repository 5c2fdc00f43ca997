about: isOccupied compares the row with the column.
caughtBy: [Finding a piece, Sample rook]
