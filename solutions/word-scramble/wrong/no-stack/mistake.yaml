about: Gets the answers by recursion, with no stack.
caughtBy: [Uses a stack]
