// The bundles leave this file out. A function may `import()` only if the code that made it may,
// and code that comes from V8's cache may not.

export function functionOf(parameters: string[], body: string): (...args: unknown[]) => unknown {
  return new Function(...parameters, body) as () => unknown;
}
