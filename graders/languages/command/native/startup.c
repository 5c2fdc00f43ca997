/*
 * Linked into every C and C++ program. It makes the standard streams behave as at a terminal and,
 * on Linux, seeds chance and reports to the agent: "started", "peak KB", and after a crash
 * "signal NUMBER WHERE" and a "frame ADDRESS" for each call. The program could forge a report,
 * which would only change how its own failure is explained.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { GIVEN_REPORT = 3 };

#ifdef __linux__
#include <sys/syscall.h>
#include <unwind.h>

enum { FIRST_SPARE = 200, MAX_FRAMES = 100, NEAR_NULL = 65536, STACK_REACH = 1 << 30 };

static long report = -1;
static long own_process;
static uintptr_t stack_top;
static uint64_t chance;

/* A student's own function may be named read, write or open, and would be linked in their place. */
static void say(const char *word, uintptr_t number, const char *rest) {
  char line[80];
  int length = snprintf(line, sizeof line, "%s %lx %s\n", word, (unsigned long)number, rest);
  if (syscall(SYS_getpid) == own_process) syscall(SYS_write, report, line, (long)length);
}

/* A short program may be gone before the agent has read how much memory it took. */
__attribute__((destructor(101))) static void say_peak(void) {
  static char status[4096];
  unsigned long peak = 0;
  long file = syscall(SYS_openat, AT_FDCWD, "/proc/self/status", O_RDONLY);
  if (file < 0) return;
  syscall(SYS_read, file, status, sizeof status - 1);
  syscall(SYS_close, file);
  for (const char *at = status; *at; at++) {
    if (at[0] == 'H' && sscanf(at, "HWM: %lu", &peak) == 1) break;
  }
  say("peak", peak, "");
}

static _Unwind_Reason_Code say_frame(struct _Unwind_Context *context, void *count) {
  int is_exact = 0;
  uintptr_t address = _Unwind_GetIPInfo(context, &is_exact);
  /* A return address lies after its call, perhaps on the next line. */
  if (address) say("frame", address - !is_exact, "");
  return ++*(int *)count < MAX_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void on_crash(int number, siginfo_t *info, void *context) {
  uintptr_t address = (uintptr_t)info->si_addr;
  int is_fault = info->si_code > 0 && info->si_code != SI_KERNEL;
  int is_null = is_fault && address < NEAR_NULL;
  int is_stack = is_fault && address < stack_top && stack_top - address < STACK_REACH;
  int count = 0;
  (void)context;
  say("signal", number, is_null ? "null" : is_stack ? "stack" : "");
  say_peak();
  _Unwind_Backtrace(say_frame, &count);
  syscall(SYS_kill, syscall(SYS_getpid), (long)number);
}

static void watch_for_crashes(void) {
  static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
  static char spare_stack[1 << 16];
  stack_t stack = {.ss_sp = spare_stack, .ss_size = sizeof spare_stack};
  struct sigaction action = {.sa_sigaction = on_crash,
                             .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
  const char *seed = getenv("KATABOOK_SEED");

  /* The program's first file gets the number 3, as it would anywhere. */
  report = syscall(SYS_fcntl, (long)GIVEN_REPORT, (long)F_DUPFD_CLOEXEC, (long)FIRST_SPARE);
  syscall(SYS_close, (long)GIVEN_REPORT);
  own_process = syscall(SYS_getpid);
  stack_top = (uintptr_t)__builtin_frame_address(0);
  chance = seed ? strtoull(seed, NULL, 10) : 0;
  sigaltstack(&stack, NULL);
  for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++) sigaction(crashes[i], &action, NULL);
  say("started", 0, "");
}

static unsigned next_seed(void) {
  chance = chance * 6364136223846793005u + 1442695040888963407u;
  return (unsigned)(chance >> 32);
}

/* A seed from the clock is replaced, by the same one each time as within one second. */
static unsigned steadied(unsigned seed) {
  static unsigned replacement;
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  if ((unsigned)now.tv_sec - seed > 60) return seed;
  if (!replacement) replacement = next_seed();
  return replacement;
}

void __real_srand(unsigned seed);
void __real_srandom(unsigned seed);
void __real_srand48(long seed);
void __wrap_srand(unsigned seed) { __real_srand(steadied(seed)); }
void __wrap_srandom(unsigned seed) { __real_srandom(steadied(seed)); }
void __wrap_srand48(long seed) { __real_srand48(steadied((unsigned)seed)); }
/* What std::random_device draws from. */
unsigned __wrap__ZNSt13random_device9_M_getvalEv(void) { return next_seed(); }
#endif

/* With both streams buffered by line, the C library shows a prompt before it waits for the answer. */
__attribute__((constructor(101))) static void start_up(void) {
  setvbuf(stdin, NULL, _IOLBF, BUFSIZ);
  setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
#ifdef __linux__
  watch_for_crashes();
#endif
}
