import { randomBytes } from 'node:crypto';
import { StringDecoder } from 'node:string_decoder';
import { isDeepStrictEqual } from 'node:util';
import type { Exit, Guest } from '../sandbox/sandbox';
import { FrameSplitter } from './frames';
import type { Assumption } from './habits';
import type { Reply, Request } from './protocol';
import { parseMessage } from './replies';
import { keepsInStep, lineOf, type Transcript } from './transcript';

export type Stream = 'stdout' | 'stderr';

/** What came of a request: the agent's reply, or why there will be none. */
export type Outcome =
  | { reply: Reply }
  | { died: Exit; lastWords: string }
  | { garbled: true }
  | { oversized: true }
  | { closed: true };

const LAST_WORDS = 4000;

/** A thread or timer of the student's can cause these at any moment. */
export function mayComeUnasked(reply: Reply): boolean {
  return ['exited', 'fault', 'waiting', 'broken'].some((key) => key in reply);
}

/** The grader's end of the line to one agent process. */
export class Agent {
  /** Called with what the student's code prints, as it comes. */
  onOutput: (stream: Stream, text: string) => void = () => {};
  /** Called with the counters that a build for coverage reaches. */
  onReached: (counters: number[]) => void = () => {};

  // The control character keeps ordinary output from being held back as a possible marker.
  private readonly marker = `\x1e${randomBytes(12).toString('hex')}`;
  private transcript?: Transcript;
  private unread?: Reply;
  /** The replies that must come before the one that is waited for, the next one last. */
  private assumed: Reply[] = [];
  private spokeTooSoon = false;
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

  /** For the length of a part. With no arguments, nobody listens. */
  listen(onOutput: Agent['onOutput'] = () => {}, transcript?: Transcript): void {
    this.onOutput = onOutput;
    this.transcript = transcript;
  }

  load(program: unknown): Promise<Outcome> {
    return this.exchange([{ op: 'load', marker: this.marker, program }]);
  }

  /** Sends requests of which only the last has a reply, behind any whose replies are assumed. */
  exchange(requests: Request[], assumptions: Assumption[] = []): Promise<Outcome> {
    this.assumed = assumptions.map(({ reply }) => reply).reverse();
    const ahead = assumptions.map(({ request }) => lineOf(request));
    return this.send([...ahead, requests.map(lineOf).join('')]);
  }

  /** Whether all that was assumed has come, in silence. If not, the agent is out of step. */
  get didAsAssumed(): boolean {
    return this.assumed.length === 0 && !this.spokeTooSoon;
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
    for (const turn of turns) this.transcript?.ask(turn);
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
    this.spokeTooSoon ||= this.assumed.length > 0 && text !== '';
    if (stream === 'stdout') this.transcript?.print(text);
    else this.transcript?.spoil();
    this.onOutput(stream, text);
  }

  private receive(json: string): void {
    if (this.waiter && this.owed > 0 && keepsInStep(json)) {
      this.transcript?.answer(json);
      if (--this.owed === 0) this.settle({ reply: { done: true } });
      return;
    }
    const message = parseMessage(json);
    if (!message) return this.finish({ garbled: true });
    if ('stderr' in message) return this.hear('stderr', message.stderr);
    if ('reached' in message) return this.onReached(message.reached);

    this.transcript?.answer(json);
    if (this.waiter && isDeepStrictEqual(message, this.assumed.at(-1))) this.assumed.pop();
    else if (this.waiter) this.settle({ reply: message });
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
