import { createInterface } from 'node:readline';
import type { CoverageMap, Span } from '../../../model/coverage';
import { GraderFault, messageOf } from '../../../model/errors';
import type { TextFile } from '../../../model/exercise';
import type { CompileError } from '../../../model/result';
import type { Command, Guest, Sandbox } from '../../../sandbox/sandbox';
import { oneAtATime, withTimeout } from '../../../system/concurrency';

export interface BuiltFile {
  errors: Omit<CompileError, 'file'>[];
  /** The classes that it declares, or seems to. When the whole file is broken, the rest is absent. */
  classes: string[];
  /** What was compiled, with stubs for broken functions. */
  text?: string;
  /** A marshalled code object, which only this same interpreter can read. */
  code?: string;
  /** Whether running it does more than define things. */
  isProgram?: boolean;
  /** Whether it uses a set, `id` or `hash`, which show where in memory an object lies. */
  seesAddresses?: boolean;
  /** The dotted names that it may import. */
  imports?: string[];
  /** Those of them that it needs, and that are not Python's own. */
  foreignImports?: string[];
  /** The lines in which it catches an ImportError itself. */
  importHandlers?: [first: number, last: number][];
}

interface Running {
  guest: Guest;
  lines: AsyncIterator<string>;
  complaints: string;
}

const LIMITS = { memoryMB: 1024, diskMB: 1, processes: 4 };
const DEADLINE_MS = 60_000;
const ATTEMPTS = 3;

/** A sandboxed Python that only compiles, and stays warm between submissions. */
export class Checker {
  private running?: Running;
  private readonly inTurn = oneAtATime();

  constructor(
    private readonly sandbox: Sandbox,
    private readonly command: Command,
  ) {}

  build(files: TextFile[]): Promise<BuiltFile[]> {
    return this.inTurn(() => this.ask('build', files));
  }

  /** Compiles a sound text with counters. `unreachable` statements join the map, and get none. */
  measure(
    { path, text }: TextFile,
    firstCounter: number,
    unreachable: Span[],
  ): Promise<{ code: string; map: CoverageMap }> {
    return this.inTurn(() => this.ask('measure', path, text, { firstCounter, unreachable }));
  }

  /** Compiles a sound text with the probe `loops`. */
  watch({ path, text }: TextFile): Promise<{ code: string }> {
    return this.inTurn(() => this.ask('measure', path, text, null, true));
  }

  cell(name: string, text: string): Promise<{ code: string } | Pick<BuiltFile, 'errors'>> {
    return this.inTurn(() => this.ask('cell', name, text));
  }

  close(): Promise<void> {
    return this.inTurn(() => this.stop());
  }

  private async ask<T>(...request: unknown[]): Promise<T> {
    // A warm one may have been killed long ago, so it uses up no attempt.
    for (let attempt = this.running ? 0 : 1; ; attempt++) {
      try {
        this.running ??= await this.start();
        return JSON.parse(await exchange(this.running, JSON.stringify(request))) as T;
      } catch (error) {
        await this.stop();
        if (attempt === ATTEMPTS) {
          throw new GraderFault(`Python's compiler failed: ${messageOf(error)}`);
        }
      }
    }
  }

  private async start(): Promise<Running> {
    const guest = await this.sandbox.start(this.command, LIMITS);
    const reader = createInterface({ input: guest.stdout });
    const running = { guest, lines: reader[Symbol.asyncIterator](), complaints: '' };
    // A race of each answer with the exit would keep every answer in memory until then.
    void guest.exited.then(() => reader.close());
    // A failed write means that it has died, which `exchange` reports.
    guest.stdin.on('error', () => undefined);
    guest.stderr.on('data', (chunk: Buffer) => {
      running.complaints = (running.complaints + chunk.toString()).slice(-1000);
    });
    return running;
  }

  private async stop(): Promise<void> {
    const guest = this.running?.guest;
    this.running = undefined;
    await guest?.close();
  }
}

async function exchange(running: Running, request: string): Promise<string> {
  running.guest.stdin.write(`${request}\n`);
  const answer = await withTimeout(running.lines.next(), DEADLINE_MS);
  if (!answer.done) return answer.value;
  throw new Error(`it stopped before it answered. ${running.complaints}`.trim());
}
