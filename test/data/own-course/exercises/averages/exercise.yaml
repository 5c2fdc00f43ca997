title: Averages
languages:
  java:
    files: [Averages.java]
