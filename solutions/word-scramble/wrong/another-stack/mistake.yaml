about: Uses an ArrayDeque where java.util.Stack is asked for.
caughtBy: [Uses a stack]
