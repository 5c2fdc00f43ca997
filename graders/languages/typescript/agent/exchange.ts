import { type Fault, MAX_REPLY_BYTES, type Reply } from '../../../runtime/protocol/messages';
import { type Channel, toAsciiJson } from './channel';
import { pristine } from './realm';

/** Thrown through the student's code once the outcome is settled. Catching it changes nothing. */
class Unwind extends Error {
  override message = 'The grader has stopped this code.';
}

/** Thrown through a top-level statement that wants input, or to exit, while its file is imported. */
export class Abandon extends Error {}

export function isSignal(error: unknown): boolean {
  return error instanceof Unwind || error instanceof Abandon;
}

/** A file whose top-level code is running because something imported it. */
export interface Importing {
  shownAs: string;
  failure?: Fault;
}

/** Code that has swallowed this many of our exceptions is in a loop that it will never leave. */
const MAX_SWALLOWED = 1000;

/** The request being served. It is answered once, by whatever settles it first. */
export class Exchange {
  /** Innermost last. */
  readonly importing: Importing[] = [];
  /** The request is a `run`. */
  isProgram = false;
  isOpen = false;
  /** Whatever still runs is past its end, and has no say. */
  isStopped = false;
  late?: Fault;
  private requests = 0;
  private interruptions = 0;
  private onAnswer?: () => void;

  constructor(private readonly channel: Channel) {}

  get isMuted(): boolean {
    return this.isStopped || this.importing.length > 0;
  }

  /** Gives a way to answer that does nothing once a later request has begun. */
  begin(isProgram: boolean): (reply: Reply) => void {
    const request = ++this.requests;
    this.isProgram = isProgram;
    this.isOpen = true;
    this.isStopped = false;
    this.interruptions = 0;
    this.importing.length = 0;
    return (reply) => {
      if (request === this.requests) this.answer(reply);
    };
  }

  answered(): Promise<void> {
    return new Promise((resolve) => (this.isOpen ? (this.onAnswer = resolve) : resolve()));
  }

  answer(reply: Reply): void {
    if (!this.isOpen) return;
    const json = toAsciiJson(reply);
    if (json.length < MAX_REPLY_BYTES) this.channel.reply(json);
    else this.channel.send({ fault: { status: 'limit', message: 'The value is too large.' } });
    this.close();
  }

  /** Settles the request, with no reply if the grader has withdrawn it, and silences the code. */
  stop(reply?: Reply): void {
    if (reply) this.answer(reply);
    this.close();
    this.isStopped = true;
  }

  /** Charges a fault to the file being imported, else to the request, else to the part. */
  charge(fault: Fault): void {
    const file = this.importing.at(-1);
    if (file) file.failure ??= fault;
    else if (this.isOpen) this.stop({ fault });
    else if (!this.isStopped) this.late ??= fault;
  }

  raise(fault: Fault): never {
    this.charge(fault);
    this.interrupt(new Unwind(), fault);
  }

  unwind(): never {
    this.interrupt(new Unwind());
  }

  /** Gives up the top-level statement that is running, if a file is being imported. */
  abandonImport(because: string): void {
    const file = this.importing.at(-1);
    if (!file) return;
    const message = `${file.shownAs} ${because} while it is being imported.`;
    this.interrupt(new Abandon(message), { status: 'error', message });
  }

  /** The code is no longer swallowing our exceptions. */
  recover(): void {
    this.interruptions = 0;
  }

  /** Holds the code still until the grader has looked at what it left behind. */
  pause(): void {
    this.channel.unread(this.channel.read());
  }

  private close(): void {
    this.isOpen = false;
    this.onAnswer?.();
    this.onAnswer = undefined;
  }

  private interrupt(signal: Error, fault?: Fault): never {
    if (++this.interruptions < MAX_SWALLOWED) throw signal;
    if (fault) this.answer({ fault });
    while (this.channel.read().op === 'input');
    this.channel.send({ ended: true, reusable: false, late: this.late });
    return pristine.exit(0);
  }
}
