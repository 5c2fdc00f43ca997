import type { Interface } from 'node:readline';
import { Readable } from 'node:stream';
import type { Guards } from './guards';
import type { Keyboard } from './keyboard';
import { type Callable, provide, replace } from './realm';
import type { Statements } from './statements';

const READING_EVENTS: unknown[] = ['data', 'readable', 'end'];

interface Reader {
  lines: Interface;
  input: unknown;
  hasQuestion: boolean;
  /** Opened by a guarded import and never used: what would have closed it may have been abandoned. */
  isLeftOver: boolean;
}

/** Standard input as streams, which get a line only when the event loop offers one. */
export class InputStreams {
  private streams: Readable[] = [];
  private stdin?: Readable;
  private readonly readers = new Set<Reader>();
  private isOpeningReader = false;

  constructor(
    private readonly keyboard: Keyboard,
    private readonly statements: Statements,
    private readonly guards: Guards,
  ) {
    provide(process, 'stdin', () => {
      if (!this.stdin || this.stdin.destroyed) this.stdin = this.open();
      return this.stdin;
    });
  }

  reset(): void {
    this.streams = [];
    this.stdin = undefined;
    this.readers.clear();
  }

  open(encoding?: BufferEncoding): Readable {
    const stream = new Readable({ encoding, read: () => undefined });
    // To listen is to read. An interface of readline's reads only once it is listened to itself.
    stream.on('newListener', (event) => {
      if (READING_EVENTS.includes(event) && !this.isOpeningReader) this.guards.before('read');
    });
    const itself = (): Readable => stream;
    this.streams.push(Object.assign(stream, { fd: 0, ref: itself, unref: itself }));
    return stream;
  }

  /** An open readline interface drops the lines that come while it has no question, so we must know. */
  watchReadline(readline: object): void {
    replace(readline, 'createInterface', (create) => (...args: unknown[]) => {
      let lines: Interface;
      this.isOpeningReader = true;
      try {
        lines = create(...args) as Interface;
      } finally {
        this.isOpeningReader = false;
      }
      const input: unknown = Reflect.get(lines, 'input');
      if (!this.streams.includes(input as Readable)) return lines;
      const reader = { lines, input, hasQuestion: false, isLeftOver: this.statements.isGuarded };
      lines.on('newListener', (event) => event === 'line' && this.guards.before('read'));
      replace(lines, 'question', (ask: Callable) => (...question: unknown[]) => {
        this.guards.before('read');
        reader.hasQuestion = true;
        return ask.apply(lines, question);
      });
      this.readers.add(reader);
      lines.once('close', () => this.readers.delete(reader));
      return lines;
    });
  }

  /** A stream whose next line somebody would receive. */
  asking(): Readable | undefined {
    return this.reading().find((stream) => {
      const readers = this.readersOf(stream);
      return (
        stream.listenerCount('readable') + stream.listenerCount('data') > readers.length ||
        readers.some(({ lines, hasQuestion }) => hasQuestion || lines.listenerCount('line') > 0)
      );
    });
  }

  /** A stream that would keep a program alive, even if it would drop what is typed. */
  holding(): Readable | undefined {
    return this.reading().find((stream) => {
      const readers = this.readersOf(stream);
      return readers.length === 0 || readers.some((reader) => !reader.isLeftOver);
    });
  }

  /** Gives it one line or the end of input, first asking the grader if need be. */
  feed(stream: Readable): void {
    const line = this.keyboard.read();
    if (line.length === 0) {
      this.streams = this.streams.filter((other) => other !== stream);
      return void stream.push(null);
    }
    const readers = this.readersOf(stream);
    for (const reader of readers) reader.isLeftOver = reader.hasQuestion = false;
    // readline would not take a last line with no line break as the answer to a question.
    const needsEnter = readers.length > 0 && !line.includes('\n');
    stream.push(needsEnter ? Buffer.concat([line, Buffer.from('\n')]) : line);
  }

  private reading(): Readable[] {
    return this.streams.filter(
      (stream) => !stream.destroyed && (stream.readableFlowing || stream.listenerCount('readable')),
    );
  }

  private readersOf(stream: Readable): Reader[] {
    return [...this.readers].filter((reader) => reader.input === stream);
  }
}
