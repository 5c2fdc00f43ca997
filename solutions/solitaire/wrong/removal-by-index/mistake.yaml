about: Takes the id for a position in the list.
caughtBy: [Removing members, ClubDriver]
