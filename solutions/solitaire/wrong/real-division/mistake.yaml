about: Divides with fractions, so the ranking is always the number of wins.
caughtBy: [Ranking, PlayerDriver]
