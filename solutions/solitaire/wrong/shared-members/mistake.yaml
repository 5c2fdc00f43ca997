about: Keeps the members in a class attribute, which all clubs share.
caughtBy: [Several clubs, ClubDriver]
