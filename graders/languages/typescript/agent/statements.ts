// Knows which top-level statement the running code belongs to, also in the promises and callbacks
// that the statement started. AsyncLocalStorage would show in every promise that the code prints.

import type v8 from 'node:v8';
import type { Fault } from '../../../runtime/protocol/messages';
import type { ModuleFile } from '../program';
import type { Unwind } from './exchange';
import { type Callable, pristine } from './realm';
import { program } from './submission';

/**
 * How top-level code runs. See Guardable in the protocol.
 * - `plain`: as under Node;
 * - `reported`: the same, but the grader is told if a guard would have made a difference;
 * - `guarded`: in silence, and a statement can be abandoned.
 */
export type Mode = 'plain' | 'reported' | 'guarded';

/** One run of a file's top level, or of a piece of a suite. */
export interface Scope {
  file: ModuleFile;
  mode: Mode;
  failure?: Fault;
  hasAbandoned?: boolean;
  /** It has returned, and only what it started may still run. */
  isOver?: boolean;
}

export interface Statement {
  scope: Scope;
  line: number;
  /** What was thrown through it to abandon it. */
  signal?: Unwind;
}

export let current: Statement | undefined;
const owners = new WeakMap<object, Statement>();
let hasOwners = false;
let stopHooks: Callable | undefined;
let openScopes = 0;

export function isGuarded(): boolean {
  return current?.scope.mode === 'guarded';
}

export function reset(): void {
  current = undefined;
  hasOwners = false;
  openScopes = 0;
  unhook();
}

export function begin(scope: Scope, line: number): void {
  current = { scope, line };
}

/** Runs the synchronous start of a scope. */
export function enter<T>(scope: Scope, code: () => T): T {
  if (scope.mode !== 'plain' && program.usesPromises) hook();
  openScopes++;
  try {
    return within({ scope, line: 1 }, code);
  } finally {
    // The hooks slow every promise down.
    if (--openScopes === 0 && !hasOwners) unhook();
  }
}

/** The callback, as part of the statement that is running now. */
export function bind(callback: Callable): Callable {
  const statement = current;
  if (!statement || statement.scope.mode === 'plain' || typeof callback !== 'function')
    return callback;
  return function (this: unknown, ...args) {
    try {
      return within(statement, () => Reflect.apply(callback, this, args));
    } catch (error) {
      if (!statement.scope.hasAbandoned) throw error;
      return undefined;
    }
  };
}

export function ownerOf(promise: unknown): Statement | undefined {
  return owners.get(promise as object);
}

function within<T>(statement: Statement, code: () => T): T {
  const outer = current;
  current = statement;
  try {
    return code();
  } finally {
    current = outer;
  }
}

function hook(): void {
  stopHooks ??= (require('node:v8') as typeof v8).promiseHooks.createHook({
    init: (promise) => {
      if (!current || current.scope.mode === 'plain' || !(promise instanceof pristine.Promise))
        return;
      owners.set(promise, current);
      hasOwners = true;
    },
    before: (promise) => void (current = owners.get(promise)),
    after: () => void (current = undefined),
  }) as Callable;
}

function unhook(): void {
  stopHooks?.();
  stopHooks = undefined;
}
