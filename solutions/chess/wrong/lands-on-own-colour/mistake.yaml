about: The knight never looks at the target square.
caughtBy: [Sample knight, Knight in a crowd, Random knights]
