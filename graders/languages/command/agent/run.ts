import type { Readable } from 'node:stream';
import { setImmediate as turn, setTimeout as sleep } from 'node:timers/promises';
import type { Reply } from '../../../runtime/protocol/messages';
import { megabytesIn, readProc } from '../../../sandbox/usage/proc';
import type { AgentSettings } from '../program';
import { sleepOneMs, print, reply } from './channel';
import { type ProgramExit, exitReply, isOverMemory, notStarted } from './exit-reply';
import { type LaunchOptions, launch, type LaunchedProcess } from './launch';
import { waitSnapshot } from './waiting';

/** Polling counts toward the program's CPU time, so it backs off from `first` to `longest`. */
const POLL_MS = { first: 1, longest: 25 };
/** Where waits cannot be detected, a program that is silent this long is taken to want input. */
const SILENCE_MS = 200;
/** How long the streams may stay open after the program is over, held by something that it started. */
const LINGER_MS = 200;
const KEPT_TEXT = 16_384;
const SMALL_CHUNK = 16_384;

type ProgramRunOptions = LaunchOptions & AgentSettings & { sources: string[] };

/** One run of a program, from its start to the reply that says how it ended. */
export class ProgramRun {
  private readonly process: LaunchedProcess;
  private readonly finished: Promise<boolean>;
  private readonly seen = { stderr: '', report: '', peakMemoryMB: 0 };
  private chunks = 0;
  private lastActivity = Date.now();
  private pollMs = POLL_MS.first;
  private lastSnapshot?: string;
  private timer?: NodeJS.Timeout;
  private mayWait = false;
  private isStopped = false;
  private hasExited = false;

  constructor(private readonly options: ProgramRunOptions) {
    const { child, stdin, stdout, stderr, report } = (this.process = launch(options));
    stdin.on('error', () => {});
    this.relay(stdout, print);
    this.relay(stderr, (text) => {
      this.seen.stderr = (this.seen.stderr + text).slice(-KEPT_TEXT);
      reply({ stderr: text });
    });
    if (report)
      this.relay(
        report,
        (text) => (this.seen.report = (this.seen.report + text).slice(0, KEPT_TEXT)),
      );

    this.finished = new Promise((resolve) => {
      child.once('error', ({ message }) => {
        this.send(notStarted(message));
        resolve(false);
      });
      child.once('exit', (code, signal) => resolve(this.finish({ code, signal })));
    });
  }

  type(text: string, end: boolean): void {
    if (this.hasExited) return;
    const { stdin } = this.process;
    if (text !== '') stdin.write(text);
    if (end) stdin.end();
    this.mayWait = !stdin.writableEnded;
    this.lastActivity = Date.now();
    this.lastSnapshot = undefined;
    this.pollIn(POLL_MS.first);
  }

  /** Kills the program without sending a reply. False if a child of it may still be running. */
  stop(): Promise<boolean> {
    this.isStopped = true;
    this.kill();
    return this.finished;
  }

  private relay(stream: Readable, pass: (text: string) => void): void {
    stream.on('error', () => {});
    stream.setEncoding('utf8').on('data', (text: string) => {
      this.chunks++;
      this.lastActivity = Date.now();
      if (!this.isStopped) pass(text);
      // Batch the output: waking for every line would cost more CPU time than the printing does.
      if (this.chunks > 8 && text.length < SMALL_CHUNK) sleepOneMs();
    });
  }

  private pollIn(ms: number): void {
    clearTimeout(this.timer);
    this.pollMs = ms;
    this.timer = setTimeout(() => void this.poll(), ms);
  }

  private async poll(): Promise<void> {
    const { pid = 0 } = this.process.child;
    const peakMB = megabytesIn(readProc(`/proc/${pid}/status`), 'VmHWM');
    this.seen.peakMemoryMB = Math.max(this.seen.peakMemoryMB, peakMB);
    if (isOverMemory(this.seen.peakMemoryMB, this.options)) return this.kill();

    const previous = this.lastSnapshot;
    this.lastSnapshot = this.mayWait ? this.waitSnapshot(pid) : undefined;
    const hasSettled = this.lastSnapshot !== undefined && previous === undefined;
    this.pollIn(hasSettled ? POLL_MS.first : Math.min(POLL_MS.longest, this.pollMs * 1.5));
    if (this.lastSnapshot === undefined || this.lastSnapshot !== previous) return;

    this.mayWait = false;
    await this.drain();
    if (!this.hasExited) this.send({ waiting: true });
  }

  private waitSnapshot(pid: number): string | undefined {
    const { pipes: [input] = [], seesWaiting } = this.options.machine;
    if (this.process.stdin.writableLength > 0) return undefined;
    if (seesWaiting && input !== undefined) return waitSnapshot(pid, input);
    return Date.now() - this.lastActivity > SILENCE_MS ? 'silent' : undefined;
  }

  /** Waits until the pending output is relayed, so that it precedes the reply. */
  private async drain(): Promise<void> {
    for (let before = -1; before !== this.chunks;) {
      before = this.chunks;
      await turn();
      await turn();
    }
  }

  private async finish(exit: Pick<ProgramExit, 'code' | 'signal'>): Promise<boolean> {
    const { stdin, stdout, stderr, report } = this.process;
    clearTimeout(this.timer);
    this.kill();
    this.hasExited = true;
    stdin.destroy();

    const streams = [stdout, stderr, ...(report ? [report] : [])];
    const closing = streams.map(
      (stream) => stream.closed || new Promise((resolve) => stream.once('close', resolve)),
    );
    await Promise.race([Promise.all(closing), sleep(LINGER_MS).then(() => this.drain())]);
    const isClean = streams.every(({ closed }) => closed);
    for (const stream of streams) stream.destroy();
    if (!this.isStopped) this.send(exitReply({ ...exit, ...this.seen }, this.options));
    return isClean;
  }

  private kill(): void {
    const { child } = this.process;
    if (this.hasExited || child.pid === undefined) return;
    try {
      process.kill(-child.pid, 'SIGKILL');
    } catch {
      // It has no group of its own, or the group is empty.
      child.kill('SIGKILL');
    }
  }

  private send(message: Reply): void {
    if (!this.isStopped) reply(message);
  }
}
