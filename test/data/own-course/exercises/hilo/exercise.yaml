title: Hilo
languages:
  java:
    files: [HiLo.java]
