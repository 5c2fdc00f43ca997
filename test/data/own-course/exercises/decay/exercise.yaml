title: Decay
languages:
  java:
    files: [Decay.java]
    libraries: [lib/lab.jar]
