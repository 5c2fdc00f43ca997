import {
  type Fault,
  MAX_REPLY_BYTES,
  type Notice,
  type Reply,
  type Request,
} from '../../../runtime/protocol/messages';
import { type Channel, toAsciiJson } from './channel';
import { pristine } from './realm';

/** Thrown through the student's code to stop it. Catching it changes nothing. */
export class Unwind extends Error {
  constructor(readonly fault?: Fault) {
    super('The grader has stopped this code.');
  }
}

/** Code that has swallowed this many of our exceptions is in a loop that it will never leave. */
const MAX_SWALLOWED = 1000;

/** The request being served. It is answered once, by whatever settles it first. */
export class Exchange {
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

  /** Gives a way to answer that does nothing once a later request has begun. */
  begin(isProgram: boolean): (reply: Reply) => void {
    const request = ++this.requests;
    this.isProgram = isProgram;
    this.isOpen = true;
    this.isStopped = false;
    this.interruptions = 0;
    return (reply) => {
      if (request === this.requests) this.answer(reply);
    };
  }

  answered(): Promise<void> {
    return new Promise((resolve) => (this.isOpen ? (this.onAnswer = resolve) : resolve()));
  }

  answer(reply: Reply): void {
    if (!this.isOpen) return;
    this.send(reply);
    this.close();
  }

  /** Leaves the request open, as a callback does, and the replies to what is asked during one. */
  send(reply: Reply): void {
    const json = toAsciiJson(reply);
    if (json.length < MAX_REPLY_BYTES) this.channel.reply(json);
    else this.channel.send({ fault: { status: 'limit', message: 'The value is too large.' } });
  }

  notify(notice: Notice): void {
    if (!this.isStopped) this.channel.send(notice);
  }

  /** Settles the request, with no reply if the grader has withdrawn it, and silences the code. */
  stop(reply?: Reply): void {
    if (reply) this.answer(reply);
    this.close();
    this.isStopped = true;
  }

  /** Charges a fault to the request, else to the part. */
  charge(fault: Fault): void {
    if (this.isOpen) this.stop({ fault });
    else if (!this.isStopped) this.late ??= fault;
  }

  raise(fault: Fault): never {
    this.charge(fault);
    this.interrupt(new Unwind(fault));
  }

  unwind(): never {
    this.interrupt(new Unwind());
  }

  /** The grader has sent this request in the place of an answer, so the open one gets no reply. */
  withdraw(request: Request): never {
    this.channel.unread(request);
    this.stop();
    this.unwind();
  }

  interrupt(signal: Unwind): never {
    if (++this.interruptions < MAX_SWALLOWED) throw signal;
    if (signal.fault) this.answer({ fault: signal.fault });
    while (this.channel.read().op === 'input');
    this.channel.send({ ended: true, reusable: false, late: this.late });
    return pristine.exit(0);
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
}
