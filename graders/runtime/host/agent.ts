import { randomBytes } from 'node:crypto';
import { StringDecoder } from 'node:string_decoder';
import type { Exit, Guest } from '../../sandbox/sandbox';
import { FrameSplitter } from '../protocol/frames';
import type { Notice, Reply, Request } from '../protocol/messages';
import { parseMessage } from '../protocol/replies';
import { keepsInStep, lineOf, type Transcript } from './transcript';

export type Stream = 'stdout' | 'stderr';

/** What came of a request: the agent's reply, or why there will be none. */
export type Outcome =
  | { reply: Reply }
  | { died: Exit; lastWords: string }
  | { garbled: true }
  | { oversized: true }
  | { closed: true };

export type PartNotice = Exclude<Notice, { stderr: string } | { reached: number[] }>;

/** Receives an agent's output and notices during one part. */
export interface Listener {
  /** What the student's code prints, as it comes. */
  onOutput(stream: Stream, text: string): void;
  onNotice?(notice: PartNotice): void;
  transcript?: Transcript;
}

const LAST_WORDS = 4000;

/** Whether a thread or timer of the student's can cause this reply when no request is open. */
export function mayComeUnasked(reply: Reply): boolean {
  return ['exited', 'fault', 'waiting', 'broken'].some((key) => key in reply);
}

/** The grader's connection to one agent process. */
export class Agent {
  /** Called with the counters that a build for coverage reaches. */
  onReached: (counters: number[]) => void = () => {};

  // The control character keeps ordinary output from being held back as a possible marker.
  private readonly marker = `\x1e${randomBytes(12).toString('hex')}`;
  private listener?: Listener;
  private unread?: Reply;
  /** How many replies are still to come for what was sent ahead. */
  private owed = 0;
  private waiter?: (outcome: Outcome) => void;
  private finalOutcome?: Outcome;
  private lastWords = '';

  constructor(readonly guest: Guest) {
    const stdout = new StringDecoder();
    const splitter = new FrameSplitter(this.marker, {
      printed: (bytes) => this.hear('stdout', stdout.write(bytes)),
      frame: (json) => {
        // Half a character must not spill into the next call's output.
        const rest = stdout.end();
        if (rest !== '') this.hear('stdout', rest);
        this.receive(json);
      },
      oversized: () => this.finish({ oversized: true }),
    });
    guest.stdout.on('data', (chunk: Buffer) => this.finalOutcome ?? splitter.push(chunk));
    guest.stderr.setEncoding('utf8').on('data', (text: string) => {
      if (this.lastWords.length < LAST_WORDS) this.lastWords += text.slice(0, LAST_WORDS);
      this.hear('stderr', text);
    });
    void guest.exited.then((died) => this.finish({ died, lastWords: this.lastWords }));
  }

  /** Alive, and with nothing left over from an earlier part. */
  get isFit(): boolean {
    return this.finalOutcome === undefined && this.unread === undefined;
  }

  /** Replaces the listener. With none, output and notices are dropped. */
  listen(listener?: Listener): void {
    this.listener = listener;
  }

  load(program: unknown): Promise<Outcome> {
    return this.exchange([{ op: 'load', marker: this.marker, program }]);
  }

  /** Sends requests of which only the last has a reply. */
  exchange(requests: Request[]): Promise<Outcome> {
    return this.send([requests.map(lineOf).join('')]);
  }

  /** Sends turns of another transcript, whose replies go only to this one. False if the agent is then out of step. */
  async sendAhead(turns: string[]): Promise<boolean> {
    this.owed = turns.length;
    await this.send(turns);
    return this.owed === 0;
  }

  close(): Promise<void> {
    this.listen();
    this.finish({ closed: true });
    return this.guest.close();
  }

  private send(turns: string[]): Promise<Outcome> {
    for (const turn of turns) this.listener?.transcript?.ask(turn);
    // An exit from a student's thread can be announced between requests.
    const early = this.unread;
    this.unread = undefined;
    if (early) return Promise.resolve({ reply: early });
    if (this.finalOutcome) return Promise.resolve(this.finalOutcome);

    this.lastWords = '';
    this.guest.stdin.write(turns.join(''));
    return new Promise((resolve) => (this.waiter = resolve));
  }

  private hear(stream: Stream, text: string): void {
    if (stream === 'stdout') this.listener?.transcript?.print(text);
    else this.listener?.transcript?.spoil();
    this.listener?.onOutput(stream, text);
  }

  private receive(json: string): void {
    if (this.waiter && this.owed > 0 && keepsInStep(json)) {
      this.listener?.transcript?.answer(json);
      if (--this.owed === 0) this.settle({ reply: { done: true } });
      return;
    }
    const message = parseMessage(json);
    if (!message) return this.finish({ garbled: true });
    if ('stderr' in message) return this.hear('stderr', message.stderr);
    if ('reached' in message) return this.onReached(message.reached);
    if ('statement' in message) return this.listener?.onNotice?.(message);
    if ('abandoned' in message || 'unguarded' in message || 'peakMemoryMB' in message)
      return this.listener?.onNotice?.(message);
    if ('step' in message || 'returned' in message || 'counted' in message || 'looping' in message)
      return this.listener?.onNotice?.(message);
    if ('importing' in message || 'importedMs' in message)
      return this.listener?.onNotice?.(message);

    this.listener?.transcript?.answer(json);
    if (this.waiter) this.settle({ reply: message });
    else if (!mayComeUnasked(message)) this.finish({ garbled: true });
    // The next request will hear that the code still waits.
    else if (!('waiting' in message)) this.unread ??= message;
  }

  private finish(outcome: Outcome): void {
    this.finalOutcome ??= outcome;
    this.settle(this.finalOutcome);
  }

  private settle(outcome: Outcome): void {
    const { waiter } = this;
    this.waiter = undefined;
    waiter?.(outcome);
  }
}
