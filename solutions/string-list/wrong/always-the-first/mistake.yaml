about: Rounds down before it multiplies, so it always removes the first entry.
caughtBy: [Random choice]
