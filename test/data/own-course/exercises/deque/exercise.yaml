title: Deque
languages:
  java:
    files: [edu/cs2/RingDeque.java]
