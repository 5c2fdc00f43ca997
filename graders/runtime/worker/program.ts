import type { Conversation } from './conversation';
import * as faults from '../protocol/faults';
import type { Reply, Request, Thrown } from '../protocol/messages';

/** A running program of the student's. It runs only until it waits for input or ends. */
export interface Program {
  /** What it has printed since the last read. */
  read(): string;
  /** Types a line. It fails the part if the program has already ended. */
  send(line: string): void;
  /** Gives the end of input, and lets the program finish. */
  endInput(): void;
  readonly waiting: boolean;
  /** Undefined until it has ended. */
  readonly exitCode: number | undefined;
}

export interface ProgramOptions {
  args: string[];
  /** Typed ahead. */
  input?: string;
  /** An uncaught exception is then only an exit code, and does not fail the part. */
  mayThrow?: boolean;
  /** Nothing will be typed beyond `input`. */
  unattended?: boolean;
}

export class RunningProgram implements Program {
  exitCode: number | undefined;
  thrown?: Thrown;
  /** Everything typed so far. */
  typed: string;
  /** It has ended, because state was reset while it ran. */
  abandoned = false;
  private readUpTo: number;
  private inputEnded = false;

  constructor(
    private readonly conversation: Conversation,
    readonly name: string,
    readonly options: ProgramOptions,
  ) {
    this.typed = options.input ?? '';
    this.readUpTo = conversation.output.stdout.length;
  }

  get waiting(): boolean {
    return this.exitCode === undefined && !this.abandoned;
  }

  start(): void {
    const ahead: Request[] =
      this.typed === '' ? [] : [{ op: 'input', text: this.typed, end: false }];
    const { args, unattended } = this.options;
    const run: Request = { op: 'run', name: this.name, args, ...(unattended && { unattended }) };
    this.follow(this.conversation.ask(...ahead, run));
  }

  read(): string {
    const { stdout } = this.conversation.output;
    const text = stdout.slice(this.readUpTo);
    this.readUpTo = stdout.length;
    return text;
  }

  send(line: string): void {
    if (this.abandoned) this.conversation.misuse('A check typed to a program from before fresh().');
    if (!this.waiting) {
      const message = `Your program ended before it read the next input, ${JSON.stringify(faults.shorten(String(line), 80))}.`;
      this.conversation.fail({ status: 'exited', message });
    }
    const text = `${String(line).replace(/\r?\n$/, '')}\n`;
    this.typed += text;
    this.follow(this.conversation.ask({ op: 'input', text, end: false }));
  }

  endInput(): void {
    while (this.waiting) {
      this.inputEnded = true;
      this.follow(this.conversation.ask({ op: 'input', text: '', end: true }));
    }
  }

  private follow(reply: Reply): void {
    if ('waiting' in reply) return;
    if (!('exited' in reply)) this.conversation.unexpected();
    this.exitCode = reply.exited;
    this.thrown = reply.thrown;
    if (reply.thrown && !this.options.mayThrow) {
      const fault = faults.threw(reply.thrown);
      const message = this.inputEnded ? faults.outOfInput(fault.message) : fault.message;
      this.conversation.fail({ ...fault, message });
    }
  }
}
