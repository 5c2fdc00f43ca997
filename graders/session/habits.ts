// Most of a long check builds things: it calls constructors, and methods that return nothing. Once
// a member has done just that many times, the check goes on without waiting, and the requests
// travel together later. Unless every reply is then the assumed one, the part is run again with no
// assumptions, so they save time and can change no verdict. No request holds an expected value.

import { isDeepStrictEqual } from 'node:util';
import type { Reply, Request, Wire, WireHandle } from './protocol';

const TIMES_TO_LEARN = 6;
/** A wrong guess costs a new process, and these give null only until they find something. */
const QUESTION = /^(is|has|get|find|search|look|peek|poll)/;

export interface Assumption {
  request: Request;
  reply: Reply;
}

/** A null value, a new object of this kind, or that a name is a method. */
type Habit = { makes?: Omit<WireHandle, 'handle'>; isMethod?: true; times: number };

/** What one submission's members have always done. */
export class Habits {
  private readonly members = new Map<string, Habit | 'none'>();
  private isOff = false;

  turnOff(): void {
    this.isOff = true;
  }

  /** `nextHandle` is the number that a new object would get. */
  assume(member: string, request: Request, nextHandle: number): Reply | undefined {
    const habit = this.members.get(member);
    if (this.isOff || typeof habit !== 'object') return undefined;
    if (habit.isMethod) return { method: true };
    if (habit.times < TIMES_TO_LEARN) return undefined;
    // A collection is copied back after the call.
    if (!('args' in request) || !request.args.every(isPlain)) return undefined;
    if (request.op === 'call' && (habit.makes || QUESTION.test(request.name))) return undefined;
    return { value: habit.makes ? { handle: nextHandle, ...habit.makes } : null };
  }

  /** With no reply, the member printed or read something. */
  learn(member: string, reply: Reply | undefined, nextHandle: number | undefined): void {
    const before = this.members.get(member);
    if (before === 'none') return;
    const now = reply && habitIn(reply, nextHandle);
    const isSame = now && isDeepStrictEqual({ ...now, times: 0 }, { ...(before ?? now), times: 0 });
    this.members.set(member, isSame ? { ...now, times: (before?.times ?? 0) + 1 } : 'none');
  }
}

function habitIn(reply: Reply, nextHandle: number | undefined): Omit<Habit, 'times'> | undefined {
  if ('method' in reply) return { isMethod: true };
  if (!('value' in reply) || reply.args) return undefined;
  const { value } = reply;
  if (value === null) return {};
  if (typeof value !== 'object' || !('handle' in value)) return undefined;
  const { handle, ...makes } = value;
  return handle === (nextHandle ?? handle) ? { makes } : undefined;
}

function isPlain(value: Wire): boolean {
  return (
    typeof value !== 'object' ||
    value === null ||
    ['handle', 'int', 'float'].some((key) => key in value)
  );
}
