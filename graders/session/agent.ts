import { randomBytes } from 'node:crypto';
import { StringDecoder } from 'node:string_decoder';
import { isDeepStrictEqual } from 'node:util';
import type { Exit, Guest } from '../sandbox/sandbox';
import { FrameSplitter } from './frames';
import type { Assumption } from './habits';
import type { Reply, Request } from './protocol';
import { parseMessage } from './replies';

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
  private unread?: Reply;
  /** The replies that must come before the one that is waited for, the next one last. */
  private assumed: Reply[] = [];
  private waiter?: (outcome: Outcome) => void;
  private finalOutcome?: Outcome;
  private lastWords = '';

  constructor(readonly guest: Guest) {
    const stdout = new StringDecoder();
    const splitter = new FrameSplitter(this.marker, {
      printed: (bytes) => this.onOutput('stdout', stdout.write(bytes)),
      frame: (json) => {
        // Half a character must not spill into the next call's output.
        const rest = stdout.end();
        if (rest !== '') this.onOutput('stdout', rest);
        this.receive(json);
      },
      oversized: () => this.finish({ oversized: true }),
    });
    guest.stdout.on('data', (chunk: Buffer) => this.finalOutcome ?? splitter.push(chunk));
    guest.stderr.setEncoding('utf8').on('data', (text: string) => {
      if (this.lastWords.length < LAST_WORDS) this.lastWords += text.slice(0, LAST_WORDS);
      this.onOutput('stderr', text);
    });
    void guest.exited.then((died) => this.finish({ died, lastWords: this.lastWords }));
  }

  /** Alive, and with nothing left over from an earlier part. */
  get isFit(): boolean {
    return this.finalOutcome === undefined && this.unread === undefined;
  }

  load(program: unknown): Promise<Outcome> {
    return this.exchange([{ op: 'load', marker: this.marker, program }]);
  }

  /** Sends requests of which only the last has a reply. */
  exchange(requests: Request[]): Promise<Outcome> {
    // An exit from a student's thread can be announced between requests.
    const early = this.unread;
    this.unread = undefined;
    if (early) return Promise.resolve({ reply: early });
    if (this.finalOutcome) return Promise.resolve(this.finalOutcome);

    this.lastWords = '';
    this.guest.stdin.write(requests.map((request) => `${asciiJson(request)}\n`).join(''));
    return new Promise((resolve) => (this.waiter = resolve));
  }

  /** Sends them all at once. After anything but the assumed replies, the agent is out of step. */
  async confirm(assumptions: Assumption[]): Promise<boolean> {
    const [last, ...earlier] = assumptions.map(({ reply }) => reply).reverse();
    this.assumed = earlier;
    const outcome = await this.exchange(assumptions.map(({ request }) => request));
    return earlier.length === 0 && isDeepStrictEqual(outcome, { reply: last });
  }

  close(): Promise<void> {
    this.onOutput = () => {};
    this.finish({ closed: true });
    return this.guest.close();
  }

  private receive(json: string): void {
    const message = parseMessage(json);
    if (!message) this.finish({ garbled: true });
    else if ('stderr' in message) this.onOutput('stderr', message.stderr);
    else if ('reached' in message) this.onReached(message.reached);
    else if (this.waiter && isDeepStrictEqual(message, this.assumed.at(-1))) this.assumed.pop();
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

// Escapes let a lone surrogate through, and spare the agents any question of encoding.
function asciiJson(request: Request): string {
  return JSON.stringify(request).replace(
    /[\u007f-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
