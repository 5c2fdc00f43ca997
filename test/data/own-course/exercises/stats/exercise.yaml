title: Stats
languages:
  c:
    files: [stats.c]
