about: Asks null for its class.
caughtBy: [Equal tiles]
