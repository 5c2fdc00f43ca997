// The request being served. It is answered once, by whatever settles it first.

import { MAX_REPLY_BYTES, toAsciiJson } from '../../../runtime/protocol/messages';
import type { Fault, Notice, Reply, Request } from '../../../runtime/protocol/messages';
import * as channel from './channel';
import { pristine } from './realm';
import { isChild } from './submission';

/** Thrown through the student's code to stop it. Catching it changes nothing. */
export class Unwind extends Error {
  constructor(readonly fault?: Fault) {
    super('The grader has stopped this code.');
  }
}

/** Code that has swallowed this many of our exceptions is in a loop that it will never leave. */
const MAX_SWALLOWED = 1000;

/** The request is a `run`. */
export let isProgram = false;
export let isOpen = false;
/** Whatever still runs is past its end, and has no say. */
export let isStopped = false;
let late: Fault | undefined;
let relay: ((notice: Notice) => void) | undefined;
let requests = 0;
let interruptions = 0;
let onAnswer: (() => void) | undefined;

/** Gives a way to answer that does nothing once a later request has begun. */
export function begin(isRun: boolean): (reply: Reply) => void {
  const request = ++requests;
  isProgram = isRun;
  isOpen = true;
  isStopped = false;
  interruptions = 0;
  return (reply) => {
    if (request === requests) answer(reply);
  };
}

export function answered(): Promise<void> {
  return new Promise((resolve) => (isOpen ? (onAnswer = resolve) : resolve()));
}

export function answer(reply: Reply): void {
  if (!isOpen) return;
  send(reply);
  close();
}

/** Leaves the request open, as a callback does, and the replies to what is asked during one. */
export function send(reply: Reply): void {
  const json = toAsciiJson(reply);
  if (json.length < MAX_REPLY_BYTES) channel.reply(json);
  else channel.send({ fault: { status: 'limit', message: 'The value is too large.' } });
}

export function notify(notice: Notice): void {
  if (relay) relay(notice);
  else if (!isStopped && !isChild) channel.send(notice);
}

/** For a test runner's thread, whose notices go through the agent. */
export function relayNotices(to: (notice: Notice) => void): void {
  relay = to;
}

/** Settles the request, with no reply if the grader has withdrawn it, and silences the code. */
export function stop(reply?: Reply): void {
  if (reply) answer(reply);
  close();
  isStopped = true;
}

/** Charges a fault to the request, else to the part. */
export function charge(fault: Fault): void {
  if (isOpen) stop({ fault });
  else if (!isStopped) late ??= fault;
}

export function takeLate(): Fault | undefined {
  const fault = late;
  late = undefined;
  return fault;
}

export function raise(fault: Fault): never {
  if (isChild) throw new pristine.Error(fault.message);
  charge(fault);
  interrupt(new Unwind(fault));
}

export function unwind(): never {
  interrupt(new Unwind());
}

/** The grader has sent this request in the place of an answer, so the open one gets no reply. */
export function withdraw(request: Request): never {
  channel.unread(request);
  stop();
  unwind();
}

export function interrupt(signal: Unwind): never {
  if (++interruptions < MAX_SWALLOWED) throw signal;
  if (signal.fault) answer({ fault: signal.fault });
  while (channel.read().op === 'input');
  channel.send({ ended: true, reusable: false, late });
  return pristine.exit(0);
}

/** The code is no longer swallowing our exceptions. */
export function recover(): void {
  interruptions = 0;
}

/** Holds the code still until the grader has looked at what it left behind. */
export function pause(): void {
  channel.unread(channel.read());
}

function close(): void {
  isOpen = false;
  onAnswer?.();
  onAnswer = undefined;
}
