about: Gives a tie to the member who joined first.
caughtBy: [Highest ranked player, ClubDriver]
