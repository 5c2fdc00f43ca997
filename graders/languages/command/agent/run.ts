import type { Readable } from 'node:stream';
import { setImmediate as turn, setTimeout as sleep } from 'node:timers/promises';
import type { Reply } from '../../../runtime/protocol/messages';
import type { AgentSettings } from '../program';
import { nap, print, reply } from './channel';
import { type Ending, explainEnding, isOverMemory, notStarted } from './endings';
import { type Launch, launch, type Launched } from './launch';
import { peakMemoryMB } from './processes';
import { lookForWait } from './waiting';

/** The agent's own work counts as the program's, so it looks often only while an answer is likely. */
const LOOK_MS = { first: 1, longest: 25 };
/** With no way to see a wait, a person may type once the program has been silent this long. */
const SILENCE_MS = 200;
/** How long the streams may stay open after the program is over, held by something that it started. */
const LINGER_MS = 200;
const KEPT_TEXT = 16_384;
const SMALL_CHUNK = 16_384;

type Order = Launch & AgentSettings & { sources: string[] };

/** One run of a program, from its start to the reply that says how it ended. */
export class Run {
  private readonly process: Launched;
  private readonly finished: Promise<boolean>;
  private readonly seen = { stderr: '', report: '', peakMemoryMB: 0 };
  private chunks = 0;
  private lastHeard = Date.now();
  private lookMs = LOOK_MS.first;
  private lastLook?: string;
  private timer?: NodeJS.Timeout;
  private mayWait = false;
  private isStopped = false;
  private hasExited = false;

  constructor(private readonly order: Order) {
    const { child, stdin, stdout, stderr, report } = (this.process = launch(order));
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
        this.say(notStarted(message));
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
    this.lastHeard = Date.now();
    this.lastLook = undefined;
    this.lookIn(LOOK_MS.first);
  }

  /** Ends it in silence. False if something that it started may live on. */
  stop(): Promise<boolean> {
    this.isStopped = true;
    this.kill();
    return this.finished;
  }

  private relay(stream: Readable, pass: (text: string) => void): void {
    stream.on('error', () => {});
    stream.setEncoding('utf8').on('data', (text: string) => {
      this.chunks++;
      this.lastHeard = Date.now();
      if (!this.isStopped) pass(text);
      // Waking for every line would cost a talkative program more time than its printing does.
      if (this.chunks > 8 && text.length < SMALL_CHUNK) nap();
    });
  }

  private lookIn(ms: number): void {
    clearTimeout(this.timer);
    this.lookMs = ms;
    this.timer = setTimeout(() => void this.look(), ms);
  }

  private async look(): Promise<void> {
    const { pid = 0 } = this.process.child;
    this.seen.peakMemoryMB = Math.max(this.seen.peakMemoryMB, peakMemoryMB(pid));
    if (isOverMemory(this.seen.peakMemoryMB, this.order)) return this.kill();

    const previous = this.lastLook;
    this.lastLook = this.mayWait ? this.lookForWait(pid) : undefined;
    const hasSettled = this.lastLook !== undefined && previous === undefined;
    this.lookIn(hasSettled ? LOOK_MS.first : Math.min(LOOK_MS.longest, this.lookMs * 1.5));
    if (this.lastLook === undefined || this.lastLook !== previous) return;

    this.mayWait = false;
    await this.drain();
    if (!this.hasExited) this.say({ waiting: true });
  }

  private lookForWait(pid: number): string | undefined {
    const { pipes: [input] = [], seesWaiting } = this.order.machine;
    if (this.process.stdin.writableLength > 0) return undefined;
    if (seesWaiting && input !== undefined) return lookForWait(pid, input);
    return Date.now() - this.lastHeard > SILENCE_MS ? 'silent' : undefined;
  }

  /** What has been printed goes out before the reply. */
  private async drain(): Promise<void> {
    for (let before = -1; before !== this.chunks;) {
      before = this.chunks;
      await turn();
      await turn();
    }
  }

  private async finish(exit: Pick<Ending, 'code' | 'signal'>): Promise<boolean> {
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
    if (!this.isStopped) this.say(explainEnding({ ...exit, ...this.seen }, this.order));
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

  private say(message: Reply): void {
    if (!this.isStopped) reply(message);
  }
}
