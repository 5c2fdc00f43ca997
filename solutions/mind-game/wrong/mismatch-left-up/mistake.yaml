about: Never turns two different tiles back face down.
caughtBy: [Matching, Playing at the keyboard, Whole games]
