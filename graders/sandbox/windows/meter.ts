// Node cannot measure another process on Windows, and the programs that can take seconds to start.
// So each agent has a meter: a thread that answers each line on a named pipe with a reading of its
// own process tree, and that ends this tree when the pipe closes.

import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { GraderFault } from '../../model/errors';
import type { Usage } from '../sandbox';

const START_MS = 120_000;
const ANSWER_MS = 500;
/** A meter that is silent for longer is held up by the code, as by one huge power in Python. */
const SILENT_SECONDS = 1;
const MB = 2 ** 20;

/** The grader's end of one guest's meter. */
export class Meter {
  /** The guest finds it in KATABOOK_METER. */
  readonly pipe = `\\\\.\\pipe\\katabook-${randomUUID()}`;
  private readonly server = createServer((socket) => this.accept(socket));
  private socket?: Socket;
  private isClosed = false;
  private latest?: Usage;
  private answer?: Promise<void>;
  private onAnswer = (): void => {};
  private silentSeconds = 0;

  /** A meter that can set the kernel's caps takes them from the question. */
  constructor(private readonly caps: { memoryMB: number; processes: number }) {}

  async listen(): Promise<void> {
    await once(this.server.listen(this.pipe).unref(), 'listening');
  }

  /** Undefined once it has closed. */
  async read(): Promise<Usage | undefined> {
    if (this.isClosed) return undefined;
    if (!this.answer) this.ask();
    const isAnswered = await comesWithin(this.nextAnswer(), this.latest ? ANSWER_MS : START_MS);
    if (this.isClosed) return undefined;
    if (!this.latest) throw new GraderFault('Cannot measure a program: its meter did not start.');
    this.silentSeconds = isAnswered ? 0 : this.silentSeconds + ANSWER_MS / 1000;
    const unseen = Math.max(0, this.silentSeconds - SILENT_SECONDS);
    return { ...this.latest, cpuSeconds: this.latest.cpuSeconds + unseen };
  }

  /** Whether a meter was there to hear it. */
  close(): boolean {
    this.isClosed = true;
    this.server.close();
    this.socket?.destroy();
    this.onAnswer();
    return this.socket !== undefined;
  }

  private accept(socket: Socket): void {
    if (this.socket || this.isClosed) return void socket.destroy();
    this.socket = socket;
    socket.on('close', () => this.close());
    createInterface({ input: socket })
      .on('line', (line) => this.receive(line))
      .on('error', () => this.close());
    socket.on('error', () => this.close());
    // The first question also brings the caps.
    void this.nextAnswer();
    this.ask();
  }

  private nextAnswer(): Promise<void> {
    return (this.answer ??= new Promise((resolve) => (this.onAnswer = resolve)));
  }

  private ask(): void {
    this.socket?.write(`${Math.ceil(this.caps.memoryMB * MB)} ${this.caps.processes}\n`);
  }

  /** Milliseconds of CPU time, bytes now and at the peak, processes, and threads. */
  private receive(line: string): void {
    if (!/^\d+( \d+){4}$/.test(line)) return void this.close();
    const [cpuMs = 0, bytes = 0, peak = 0, processes = 0, threads = 0] = line
      .split(' ')
      .map(Number);
    const memory = { memoryMB: bytes / MB, peakMemoryMB: peak / MB };
    this.latest = { cpuSeconds: cpuMs / 1000, ...memory, processes, threads };
    this.answer = undefined;
    this.onAnswer();
  }
}

export function comesWithin(event: Promise<unknown>, ms: number): Promise<boolean> {
  return new Promise((resolve) => {
    // After a stall, timers run before pending reads. `setImmediate` lets the reads go first.
    const timer = setTimeout(() => setImmediate(resolve, false), ms);
    void event.then(() => {
      clearTimeout(timer);
      resolve(true);
    });
  });
}
