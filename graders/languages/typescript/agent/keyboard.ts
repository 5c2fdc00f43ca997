// The student's standard input: the grader's text, handed out a line at a time.

import * as channel from './channel';
import * as exchange from './exchange';
import * as guards from './guards';

const NEWLINE = 10;

/** The code has been told that there is no more. */
export let isExhausted = false;
export let typed = Buffer.alloc(0);
let isEnded = false;

export function hasPending(): boolean {
  return typed.length > 0;
}

export function reset(): void {
  typed = Buffer.alloc(0);
  isEnded = isExhausted = false;
}

export function type(text: string, end: boolean): void {
  typed = Buffer.concat([typed, Buffer.from(text)]);
  isEnded = end;
}

/** At most the rest of one line, and nothing at the end of input. Blocks until there is some. */
export function read(limit = Infinity): Buffer {
  guards.before('read');
  if (!exchange.isOpen) exchange.unwind();
  while (!hasPending() && !isEnded) wait();

  const count = Math.min(limit, typed.indexOf(NEWLINE) + 1 || typed.length);
  const bytes = typed.subarray(0, count);
  isExhausted = !hasPending();
  typed = typed.subarray(count);
  return bytes;
}

export function readAll(): Buffer {
  const lines = [];
  for (let line = read(); line.length > 0; line = read()) lines.push(line);
  return Buffer.concat(lines);
}

function wait(): void {
  channel.send({ waiting: true });
  const request = channel.read();
  if (request.op === 'input') type(request.text, request.end);
  else exchange.withdraw(request);
}
