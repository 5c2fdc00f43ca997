// Decides what becomes of top-level code that reads, exits or reaches what cannot run.

import type { Abandoned, Fault } from '../../../runtime/protocol/messages';
import type { ModuleFile, Yield } from '../program';
import * as exchange from './exchange';
import * as failures from './failures';
import * as statements from './statements';

const TRAPS = ['get', 'set', 'has', 'ownKeys', 'apply', 'construct', 'getPrototypeOf'];
const ACTS = {
  read: 'reads input at its top level, but there is no input when it is imported',
  exit: 'ends the program while it is being imported',
};

type Cause = Abandoned['cause'];

/** For the files that are loaded next, by their origin. */
export let modes: Record<ModuleFile['origin'], statements.Mode> = {
  student: 'plain',
  course: 'plain',
};
const placeholders = new WeakMap<object, Fault>();
const told = new Set<string>();

/** A suite is declaring its tests. */
export function isDeclaring(): boolean {
  const scope = statements.current?.scope;
  return scope !== undefined && scope.file.isSuite && !scope.isOver;
}

export function reset(): void {
  told.clear();
}

export function guardAll(): void {
  modes = { student: 'guarded', course: 'guarded' };
}

/** A program or a test starts to run. */
export function runAs({ guardImports }: { guardImports?: true }, isCourses: boolean): void {
  const student = guardImports ? 'guarded' : isCourses ? 'reported' : 'plain';
  modes = { student, course: 'plain' };
}

/** The code is about to read the real input or to exit. It throws if a guard forbids that. */
export function before(act: 'read' | 'exit'): void {
  const scope = statements.current?.scope;
  if (scope?.mode === 'reported') tell({ unguarded: true });
  if (scope?.mode !== 'guarded') return;
  abandon({ status: 'error', message: `${scope.file.shownAs} ${ACTS[act]}.` }, act);
}

/** Charges a fault to the guarded statement, else to the course's file that is loading, else to the request. */
export function raise(fault: Fault): never {
  const scope = statements.current?.scope;
  if (scope?.mode === 'reported') tell({ unguarded: true });
  if (scope?.mode !== 'guarded' || (scope.file.fromCourse && scope.isOver))
    return exchange.raise(fault);
  // An `error` comes from the placeholder of a statement that has had its notice.
  if (!scope.file.fromCourse)
    return abandon(fault, fault.status === 'error' ? undefined : 'broken');
  // Tests could pass by accident if the course's set-up were half done.
  scope.failure ??= fault;
  return exchange.interrupt(new exchange.Unwind(fault));
}

export function raiseHere(fault: Fault): never {
  return raise({ ...fault, trace: failures.here() });
}

/** Given what a top-level statement threw, it rethrows unless the statement is to be abandoned. */
export function excuse(error: unknown): Fault {
  const { current } = statements;
  if (current?.scope.mode !== 'guarded' || current.scope.failure || exchange.isStopped) throw error;
  const { scope } = current;
  const lead = `While it was being imported, ${scope.file.shownAs} threw`;
  const fault = failures.uncaught(error, lead);
  if (!scope.hasAbandoned) {
    const isMissing = fault.status === 'not-found';
    if (scope.file.fromCourse || !(isMissing || scope.file.readsArguments)) throw error;
    note(isMissing ? 'import' : 'read');
    scope.hasAbandoned = true;
  }
  statements.begin(scope, current.line);
  exchange.recover();
  return fault;
}

/** See `Hooks.caught`. */
export function rethrowSignal(): void {
  const signal = exchange.isStopped ? new exchange.Unwind() : statements.current?.signal;
  if (signal) throw signal;
}

export function attempt(code: () => unknown, yields: Yield): unknown {
  try {
    return code();
  } catch (error) {
    return placeholder(excuse(error), yields);
  }
}

export function attemptLater(code: () => Promise<unknown>, yields: Yield): Promise<unknown> {
  if (!statements.isGuarded()) return code();
  return code().catch((error: unknown) => placeholder(excuse(error), yields));
}

/** Runs a piece of a suite, and gives what went wrong in it rather than charging the request. */
export function contain(suite: ModuleFile, code: () => unknown): Fault | undefined {
  const scope: statements.Scope = { file: suite, mode: 'guarded' };
  try {
    statements.enter(scope, code);
  } catch (error) {
    const lead = `Before its tests could run, ${suite.shownAs} met`;
    scope.failure ??= failures.uncaught(error, lead);
  }
  scope.isOver = true;
  if (scope.failure) exchange.recover();
  return scope.failure;
}

/** A value for a suite. If it cannot be had, that fails only the tests that go on to use it. */
export function orPlaceholder(
  suite: ModuleFile,
  code: () => unknown,
  yields: Yield,
  name?: string,
): unknown {
  let value: unknown;
  const fault = contain(suite, () => (value = code()));
  return fault ? placeholder(fault, yields, name) : value;
}

/** Stands for a value that could not be computed or imported, and raises the fault on any use. */
export function placeholder(fault: Fault, yields: Yield, name = 'unavailable'): unknown {
  const fail = (): never => raise(fault);
  const value = new Proxy(class {}, {
    ...Object.fromEntries(TRAPS.map((trap) => [trap, fail])),
    // A promise asks for `then` of whatever it is resolved with, and a test's title may quote `name`.
    get: (_, key) => (key === 'then' ? undefined : key === 'name' && isDeclaring() ? name : fail()),
  });
  placeholders.set(value, fault);
  return yields === 'pattern' ? patternOf(value) : value;
}

/** While tests are only being declared, a placeholder may be passed around. */
export function use<T>(value: T): T {
  const fault = typeof value === 'function' && placeholders.get(value);
  return fault && !isDeclaring() ? raise(fault) : value;
}

function abandon(fault: Fault, cause?: Cause): never {
  const statement = statements.current;
  const signal = statement?.signal ?? new exchange.Unwind(fault);
  if (statement && !statement.signal) {
    if (cause) note(cause);
    statement.signal = signal;
    statement.scope.hasAbandoned = true;
  }
  return exchange.interrupt(signal);
}

export function note(cause: Cause): void {
  const { current } = statements;
  if (current?.scope.file.origin === 'student')
    tell({ abandoned: { file: current.scope.file.path, line: current.line, cause } });
}

function tell(notice: { abandoned: Abandoned } | { unguarded: true }): void {
  const key = 'abandoned' in notice ? `${notice.abandoned.file}:${notice.abandoned.line}` : '';
  if (!told.has(key)) exchange.notify(notice);
  told.add(key);
}

/** What destructures into placeholders. */
export function patternOf(placeholder: object): object {
  // Enough for any pattern, and finite for the sake of `[first, ...rest]`.
  const items = (): Iterator<unknown> => Array<unknown>(64).fill(placeholder).values();
  const get = (_: object, key: PropertyKey): unknown =>
    key === Symbol.iterator ? items : key === 'then' ? undefined : placeholder;
  return new Proxy({}, { get });
}
