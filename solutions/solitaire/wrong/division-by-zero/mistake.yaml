about: Divides by the games played even when there are none.
caughtBy: [Ranking, PlayerDriver]
