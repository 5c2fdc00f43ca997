// The signals that end a program, in a beginner's words.

const BAD_ACCESS: Record<string, string> = {
  null: 'Your program crashed (segmentation fault): it used a null pointer. Look for a pointer that was never set, a missing & in scanf, or a failed fopen or malloc.',
  stack:
    'Your program crashed with a stack overflow. Look for a function that calls itself without end, or a very large local array.',
};

/** What the C library prints before it aborts a program, and what that means. */
const ABORTS: [RegExp, string][] = [
  [
    /stack smashing detected|buffer overflow detected/,
    'it wrote past the end of an array. Check the sizes of its arrays, and the lengths of what is copied or read into them.',
  ],
  [/double free/, 'it freed the same memory twice, or wrote outside memory that it had allocated.'],
  [
    /(free|realloc|munmap_chunk)\(\): invalid pointer|was not allocated/,
    'it freed a pointer that did not come from malloc or new.',
  ],
  [
    /^(malloc|free|realloc|calloc)\(\): |corrupted |glibc error: malloc|sysmalloc/m,
    'it wrote outside memory that it had allocated, or used memory after freeing it.',
  ],
  [
    /terminate called without an active exception/,
    'a thread was destroyed before it was joined, or "throw;" had nothing to throw.',
  ],
  [/overflowed its stack/, 'a stack overflow. Look for a function that calls itself without end.'],
];

/** `where` is `startup.c`'s class of the faulting address: `null` or `stack`. */
export function describeCrash(signal: string, where: string | undefined, stderr: string): string {
  switch (signal) {
    case 'SIGSEGV':
    case 'SIGBUS':
      return (
        BAD_ACCESS[where ?? ''] ??
        'Your program crashed (segmentation fault): it used memory that is not its own. Look for an index outside an array, a pointer that was never set or was freed, or endless recursion.'
      );
    case 'SIGFPE':
      return 'Your program crashed: it divided a whole number by zero, with / or %, or a division overflowed.';
    case 'SIGILL':
    case 'SIGTRAP':
      return 'Your program crashed (illegal instruction). Look for a function that ends without returning its value.';
    case 'SIGABRT':
      return `Your program was aborted: ${reasonForAbort(stderr)}`;
    default:
      return `Your program was ended by the signal ${signal}.`;
  }
}

function reasonForAbort(stderr: string): string {
  const known = ABORTS.find(([pattern]) => pattern.test(stderr))?.[1];
  const assertion = /Assertion [`'](.*)' failed|Assertion failed: \((.*)\), function/.exec(stderr);
  if (known) return known;
  if (assertion) return `the assertion ${assertion[1] ?? assertion[2]} failed.`;
  return 'it called abort, or a library found that it could not go on.';
}
