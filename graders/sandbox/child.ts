import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import type { Socket } from 'node:net';
import { constants } from 'node:os';
import { Readable, type Writable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { GraderFault, messageOf } from '../model/errors';
import { coverInheritedFiles } from './inherited-files';
import type { Exit } from './sandbox';

// How long a pipe may stay open after its process has died, because a descendant still holds it.
const LINGER_MS = 100;
/** Windows reports a crash as an exit code: a bad address, a full stack, a bad instruction, an abort. */
const WINDOWS_CRASHES = new Map<number | null, NodeJS.Signals>([
  [0xc0000005, 'SIGSEGV'],
  [0xc00000fd, 'SIGSEGV'],
  [0xc000001d, 'SIGILL'],
  [0xc0000409, 'SIGABRT'],
]);

interface ChildOptions {
  cwd: string;
  env: Record<string, string>;
  /** How many pipes, including the three standard streams. */
  pipes: number;
  /** Open files of ours, which it gets after the pipes. */
  files?: number[];
  /** On Windows: it is killed with the grader, and has a console of its own with no window. */
  attached?: boolean;
}

/** A process in a session of its own, whose streams never fail and never lose output. */
export class Child {
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly stderr: Readable;
  /** Settles at its death, before the last of its output. */
  readonly died: Promise<Exit>;
  /** Settles once its output has been delivered, or is waiting in a stream that nobody reads. */
  readonly exited: Promise<Exit>;

  static async spawn([program, ...args]: string[], options: ChildOptions): Promise<Child> {
    try {
      const spawned = spawn(program!, args, {
        cwd: options.cwd,
        env: options.env,
        stdio: coverInheritedFiles([
          ...Array<'pipe'>(options.pipes).fill('pipe'),
          ...(options.files ?? []),
        ]),
        // Ctrl-C is for the grader. A guest that got it too would seem to have crashed.
        detached: !options.attached,
        windowsHide: true,
      });
      if (spawned.pid === undefined) await once(spawned, 'spawn');
      return new Child(spawned, spawned.pid!);
    } catch (error) {
      throw new GraderFault(`Cannot start ${program}: ${messageOf(error)}`);
    }
  }

  private constructor(
    private readonly spawned: ChildProcess,
    readonly pid: number,
  ) {
    for (const source of [spawned, ...spawned.stdio]) source?.on('error', () => undefined);
    this.died = new Promise((resolve) => {
      spawned.once('exit', (code, sent) => {
        const signal = sent ?? WINDOWS_CRASHES.get(code);
        resolve(signal ? { code: 128 + constants.signals[signal], signal } : { code: code ?? 0 });
      });
    });
    const [stdout, stderr] = [this.relay(this.pipe(1)), this.relay(this.pipe(2))];
    this.stdin = this.pipe(0);
    this.stdout = stdout.stream;
    this.stderr = stderr.stream;
    this.exited = Promise.all([stdout.drained, stderr.drained]).then(async () => {
      await nextTurn();
      return this.died;
    });
  }

  get alive(): boolean {
    return this.spawned.exitCode === null && this.spawned.signalCode === null;
  }

  pipe(descriptor: number): Socket {
    return (this.spawned.stdio as unknown as Socket[])[descriptor]!;
  }

  kill(): void {
    this.spawned.kill('SIGKILL');
  }

  // Node throws away the unread output of a process that has died, so each pipe is read from the
  // start into a stream that keeps it.
  private relay(source: Socket): { stream: Readable; drained: Promise<void> } {
    const stream = new Readable({ read: () => void source.resume() });
    source.on('data', (chunk: Buffer) => {
      if (!stream.push(chunk) && this.alive) source.pause();
    });
    const closed = new Promise<void>((resolve) => {
      source.once('close', () => {
        stream.push(null);
        resolve();
      });
    });
    const drained = this.died.then(async () => {
      source.resume();
      // After a stall, timers run before pending reads. `setImmediate` lets the reads go first.
      const timer = setTimeout(() => setImmediate(() => source.destroy()), LINGER_MS);
      await closed;
      clearTimeout(timer);
    });
    return { stream, drained };
  }
}

/** Sends SIGKILL to a process, or to a group if `pid` is negative. It may have ended already. */
export function killIfThere(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // It has ended by itself.
  }
}
