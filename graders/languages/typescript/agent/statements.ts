import type v8 from 'node:v8';
import type { Fault } from '../../../runtime/protocol/messages';
import type { ModuleFile } from '../program';
import type { Unwind } from './exchange';
import { type Callable, pristine } from './realm';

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

/**
 * Knows which top-level statement the running code belongs to, also in the promises and callbacks
 * that the statement started. AsyncLocalStorage would show in every promise that the code prints.
 */
export class Statements {
  current?: Statement;
  private readonly owners = new WeakMap<object, Statement>();
  private hasOwners = false;
  private stopHooks?: Callable;
  private openScopes = 0;

  constructor(private readonly usesPromises: boolean) {}

  get isGuarded(): boolean {
    return this.current?.scope.mode === 'guarded';
  }

  reset(): void {
    this.current = undefined;
    this.hasOwners = false;
    this.openScopes = 0;
    this.unhook();
  }

  /** Runs the synchronous start of a scope. */
  enter<T>(scope: Scope, code: () => T): T {
    if (scope.mode !== 'plain' && this.usesPromises) this.hook();
    this.openScopes++;
    try {
      return this.within({ scope, line: 1 }, code);
    } finally {
      // The hooks slow every promise down.
      if (--this.openScopes === 0 && !this.hasOwners) this.unhook();
    }
  }

  /** The callback, as part of the statement that is running now. */
  bind(callback: Callable): Callable {
    const statement = this.current;
    if (!statement || statement.scope.mode === 'plain' || typeof callback !== 'function')
      return callback;
    const run = (self: unknown, args: unknown[]): unknown => {
      try {
        return this.within(statement, () => Reflect.apply(callback, self, args));
      } catch (error) {
        if (!statement.scope.hasAbandoned) throw error;
        return undefined;
      }
    };
    return function (this: unknown, ...args) {
      return run(this, args);
    };
  }

  ownerOf(promise: unknown): Statement | undefined {
    return this.owners.get(promise as object);
  }

  private within<T>(statement: Statement, code: () => T): T {
    const outer = this.current;
    this.current = statement;
    try {
      return code();
    } finally {
      this.current = outer;
    }
  }

  private hook(): void {
    this.stopHooks ??= (require('node:v8') as typeof v8).promiseHooks.createHook({
      init: (promise) => {
        const { current } = this;
        if (!current || current.scope.mode === 'plain' || !(promise instanceof pristine.Promise))
          return;
        this.owners.set(promise, current);
        this.hasOwners = true;
      },
      before: (promise) => void (this.current = this.owners.get(promise)),
      after: () => void (this.current = undefined),
    }) as Callable;
  }

  private unhook(): void {
    this.stopHooks?.();
    this.stopHooks = undefined;
  }
}
