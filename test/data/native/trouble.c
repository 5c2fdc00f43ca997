/* Goes wrong in the way that its argument names. Every way ends by itself. */
#include <assert.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static int deeper(int depth) {
  return depth > 50000000 ? 0 : deeper(depth + 1) + 1; /* overflow */
}

static void set(int *place) {
  *place = 1; /* null */
}

static void smash(const char *text) {
  char small[4];
  strcpy(small, text);
}

static void hold(size_t megabytes) {
  memset(malloc(megabytes << 20), 1, megabytes << 20);
}

static int is(const char *way, const char *name) { return strcmp(way, name) == 0; }

int main(int argc, char **argv) {
  const char *way = argv[1];
  static char block[1 << 20];
  if (is(way, "null")) set(NULL); /* caller */
  if (is(way, "overflow")) deeper(0);
  if (is(way, "divide")) printf("%d", 7 / (argc - 2)); /* divide */
  if (is(way, "assert")) assert(argc == 7); /* assert */
  if (is(way, "smash")) smash("a text that is far too long for it");
  if (is(way, "free")) {
    char *twice = malloc(8);
    free(twice);
    free(twice);
  }
  if (is(way, "loop")) while (clock() < 8 * CLOCKS_PER_SEC) continue;
  if (is(way, "sleep")) sleep(15);
  if (is(way, "flood")) for (int i = 0; i < 1000000; i++) puts("again and again");
  if (is(way, "little")) hold(12);
  if (is(way, "much")) hold(40);
  if (is(way, "disk")) {
    FILE *file = fopen("big", "w");
    for (int i = 0; i < 40; i++) fwrite(block, 1, sizeof block, file);
  }
  if (is(way, "forks")) {
    for (int i = 0; i < 20 && fork() > 0; i++) continue;
    sleep(3);
  }
  if (is(way, "orphan") && fork() == 0) {
    setsid();
    sleep(10);
    return 0;
  }
  if (is(way, "group")) {
    signal(SIGTERM, SIG_IGN);
    kill(0, SIGTERM);
  }
  if (is(way, "mark")) {
    if (access("mark", F_OK) == 0) return 1;
    fclose(fopen("mark", "w"));
    remove(argv[0]);
  }
  if (is(way, "dice")) {
    srand(time(NULL));
    printf("%d %p ", rand(), (void *)&way);
  }
  if (is(way, "lines")) for (int i = 0; i < 200000; i++) puts("x");
  puts("done");
  return 0;
}
