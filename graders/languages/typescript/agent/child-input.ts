import type { ChildProcess } from 'node:child_process';
import * as keyboard from './keyboard';
import { type Callable, isRecord, listOf, replace } from './realm';

interface Options {
  stdio?: unknown;
}

/**
 * The real standard input carries the protocol. A child that would inherit it gets a copy of what
 * has been typed and not yet read, and then the end of input.
 */
export function shieldInput(library: object): void {
  for (const name of ['spawnSync', 'execSync', 'execFileSync']) {
    replace(library, name, (original) => (...args: unknown[]) => {
      const shielded = args.map((arg) => {
        const piped = isRecord(arg) && withPipedInput(arg);
        return piped ? { input: keyboard.typed, ...piped } : arg;
      });
      return original(...shielded);
    });
  }
  const { prototype } = Reflect.get(library, 'ChildProcess') as Callable;
  replace(
    prototype as object,
    'spawn',
    (spawn) =>
      function (this: ChildProcess, options: Options) {
        const piped = withPipedInput(options);
        const result = spawn.call(this, piped ?? options);
        if (piped) this.stdin?.on('error', () => undefined).end(keyboard.typed);
        return result;
      },
  );
}

function withPipedInput(options: Options): Options | undefined {
  const { stdio } = options;
  const [input, ...rest] = Array.isArray(stdio) ? (stdio as unknown[]) : [stdio, stdio, stdio];
  const inherits = input === 'inherit' || input === 0 || input === process.stdin;
  return inherits ? { ...options, stdio: listOf(['pipe', ...rest]) } : undefined;
}
