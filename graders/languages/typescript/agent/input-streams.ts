// Standard input as streams, which get a line only when the event loop offers one.

import type { Interface } from 'node:readline';
import { Readable } from 'node:stream';
import * as guards from './guards';
import * as keyboard from './keyboard';
import { type Callable, provide, replace } from './realm';
import * as statements from './statements';

const READING_EVENTS: unknown[] = ['data', 'readable', 'end'];

interface Reader {
  lines: Interface;
  input: unknown;
  hasQuestion: boolean;
  /** Opened by a guarded import and never used: what would have closed it may have been abandoned. */
  isLeftOver: boolean;
}

let opened: Readable[] = [];
let stdin: Readable | undefined;
const readers = new Set<Reader>();
let isOpeningReader = false;

export function install(): void {
  provide(process, 'stdin', () => {
    if (!stdin || stdin.destroyed) stdin = open();
    return stdin;
  });
}

export function reset(): void {
  opened = [];
  stdin = undefined;
  readers.clear();
}

export function open(encoding?: BufferEncoding): Readable {
  const stream = new Readable({ encoding, read: () => undefined });
  // To listen is to read. An interface of readline's reads only once it is listened to itself.
  stream.on('newListener', (event) => {
    if (READING_EVENTS.includes(event) && !isOpeningReader) guards.before('read');
  });
  const itself = (): Readable => stream;
  opened.push(Object.assign(stream, { fd: 0, ref: itself, unref: itself }));
  return stream;
}

/** An open readline interface drops the lines that come while it has no question, so we must know. */
export function watchReadline(readline: object): void {
  replace(readline, 'createInterface', (create) => (...args: unknown[]) => {
    let lines: Interface;
    isOpeningReader = true;
    try {
      lines = create(...args) as Interface;
    } finally {
      isOpeningReader = false;
    }
    const input: unknown = Reflect.get(lines, 'input');
    if (!opened.includes(input as Readable)) return lines;
    const reader = { lines, input, hasQuestion: false, isLeftOver: statements.isGuarded() };
    lines.on('newListener', (event) => event === 'line' && guards.before('read'));
    replace(lines, 'question', (ask: Callable) => (...question: unknown[]) => {
      guards.before('read');
      reader.hasQuestion = true;
      return ask.apply(lines, question);
    });
    readers.add(reader);
    lines.once('close', () => readers.delete(reader));
    return lines;
  });
}

/** A stream whose next line somebody would receive. */
export function asking(): Readable | undefined {
  return reading().find((stream) => {
    const readers = readersOf(stream);
    return (
      stream.listenerCount('readable') + stream.listenerCount('data') > readers.length ||
      readers.some(({ lines, hasQuestion }) => hasQuestion || lines.listenerCount('line') > 0)
    );
  });
}

/** A stream that would keep a program alive, even if it would drop what is typed. */
export function holding(): Readable | undefined {
  return reading().find((stream) => {
    const readers = readersOf(stream);
    return readers.length === 0 || readers.some((reader) => !reader.isLeftOver);
  });
}

/** Gives it one line or the end of input, first asking the grader if need be. */
export function feed(stream: Readable): void {
  const line = keyboard.read();
  if (line.length === 0) {
    opened = opened.filter((other) => other !== stream);
    return void stream.push(null);
  }
  const readers = readersOf(stream);
  for (const reader of readers) reader.isLeftOver = reader.hasQuestion = false;
  // readline would not take a last line with no line break as the answer to a question.
  const needsEnter = readers.length > 0 && !line.includes('\n');
  stream.push(needsEnter ? Buffer.concat([line, Buffer.from('\n')]) : line);
}

function reading(): Readable[] {
  return opened.filter(
    (stream) => !stream.destroyed && (stream.readableFlowing || stream.listenerCount('readable')),
  );
}

function readersOf(stream: Readable): Reader[] {
  return [...readers].filter((reader) => reader.input === stream);
}
