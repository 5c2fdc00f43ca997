title: Compact
languages:
  java:
    files: [Compactor.java]
