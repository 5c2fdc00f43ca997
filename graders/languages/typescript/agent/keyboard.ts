import type { Channel } from './channel';
import type { Exchange } from './exchange';
import type { Guards } from './guards';

const NEWLINE = 10;

/** The student's standard input: the grader's text, handed out a line at a time. */
export class Keyboard {
  /** The code has been told that there is no more. */
  isExhausted = false;
  private typed = Buffer.alloc(0);
  private isEnded = false;

  constructor(
    private readonly channel: Channel,
    private readonly exchange: Exchange,
    private readonly guards: Guards,
  ) {}

  get pending(): Buffer {
    return this.typed;
  }

  get hasPending(): boolean {
    return this.typed.length > 0;
  }

  reset(): void {
    this.typed = Buffer.alloc(0);
    this.isEnded = this.isExhausted = false;
  }

  type(text: string, end: boolean): void {
    this.typed = Buffer.concat([this.typed, Buffer.from(text)]);
    this.isEnded = end;
  }

  /** At most the rest of one line, and nothing at the end of input. Blocks until there is some. */
  read(limit = Infinity): Buffer {
    this.guards.before('read');
    if (!this.exchange.isOpen) this.exchange.unwind();
    while (!this.hasPending && !this.isEnded) this.wait();

    const count = Math.min(limit, this.typed.indexOf(NEWLINE) + 1 || this.typed.length);
    const bytes = this.typed.subarray(0, count);
    this.isExhausted = !this.hasPending;
    this.typed = this.typed.subarray(count);
    return bytes;
  }

  readAll(): Buffer {
    const lines = [];
    for (let line = this.read(); line.length > 0; line = this.read()) lines.push(line);
    return Buffer.concat(lines);
  }

  private wait(): void {
    this.channel.send({ waiting: true });
    const request = this.channel.read();
    if (request.op === 'input') this.type(request.text, request.end);
    else this.exchange.withdraw(request);
  }
}
