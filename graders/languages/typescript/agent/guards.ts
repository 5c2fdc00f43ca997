import type { Abandoned, Fault } from '../../../runtime/protocol/messages';
import type { ModuleFile, Yield } from '../program';
import { type Exchange, Unwind } from './exchange';
import type { Failures } from './failures';
import type { Mode, Scope, Statements } from './statements';

const TRAPS = ['get', 'set', 'has', 'ownKeys', 'apply', 'construct', 'getPrototypeOf'];
const ACTS = {
  read: 'reads input at its top level, but there is no input when it is imported',
  exit: 'ends the program while it is being imported',
};

type Cause = Abandoned['cause'];

/** Decides what becomes of top-level code that reads, exits or reaches what cannot run. */
export class Guards {
  /** For the files that are loaded next, by their origin. */
  modes: Record<ModuleFile['origin'], Mode> = { student: 'plain', course: 'plain' };
  private readonly placeholders = new WeakMap<object, Fault>();
  private readonly told = new Set<string>();

  constructor(
    private readonly exchange: Pick<
      Exchange,
      'raise' | 'interrupt' | 'recover' | 'notify' | 'isStopped'
    >,
    private readonly statements: Statements,
    private readonly failures: Failures,
  ) {}

  /** A suite is declaring its tests. */
  get isDeclaring(): boolean {
    const scope = this.statements.current?.scope;
    return scope !== undefined && scope.file.isSuite && !scope.isOver;
  }

  reset(): void {
    this.told.clear();
  }

  guardAll(): void {
    this.modes = { student: 'guarded', course: 'guarded' };
  }

  /** A program or a test starts to run. */
  runAs({ guardImports }: { guardImports?: true }, isCourses: boolean): void {
    const student = guardImports ? 'guarded' : isCourses ? 'reported' : 'plain';
    this.modes = { student, course: 'plain' };
  }

  /** The code is about to read the real input or to exit. It throws if a guard forbids that. */
  before(act: 'read' | 'exit'): void {
    const scope = this.statements.current?.scope;
    if (scope?.mode === 'reported') this.tell({ unguarded: true });
    if (scope?.mode !== 'guarded') return;
    this.abandon({ status: 'error', message: `${scope.file.shownAs} ${ACTS[act]}.` }, act);
  }

  /** Charges a fault to the guarded statement, else to the course's file that is loading, else to the request. */
  raise(fault: Fault): never {
    const scope = this.statements.current?.scope;
    if (scope?.mode === 'reported') this.tell({ unguarded: true });
    if (scope?.mode !== 'guarded' || (scope.file.fromCourse && scope.isOver))
      return this.exchange.raise(fault);
    // An `error` comes from the placeholder of a statement that has had its notice.
    if (!scope.file.fromCourse)
      return this.abandon(fault, fault.status === 'error' ? undefined : 'broken');
    // Tests could pass by accident if the course's set-up were half done.
    scope.failure ??= fault;
    return this.exchange.interrupt(new Unwind(fault));
  }

  noteMissingImport(): void {
    this.note('import');
  }

  /** Given what a top-level statement threw, it rethrows unless the statement is to be abandoned. */
  excuse(error: unknown): Fault {
    const { current } = this.statements;
    if (current?.scope.mode !== 'guarded' || current.scope.failure || this.exchange.isStopped)
      throw error;
    const { scope } = current;
    const lead = `While it was being imported, ${scope.file.shownAs} threw`;
    const fault = this.failures.uncaught(error, lead);
    if (!scope.hasAbandoned) {
      const isMissing = fault.status === 'not-found';
      if (scope.file.fromCourse || !(isMissing || scope.file.readsArguments)) throw error;
      this.note(isMissing ? 'import' : 'read');
      scope.hasAbandoned = true;
    }
    this.statements.current = { scope, line: current.line };
    this.exchange.recover();
    return fault;
  }

  /** See `Hooks.caught`. */
  rethrowSignal(): void {
    const signal = this.exchange.isStopped ? new Unwind() : this.statements.current?.signal;
    if (signal) throw signal;
  }

  attempt(code: () => unknown, yields: Yield): unknown {
    try {
      return code();
    } catch (error) {
      return this.placeholder(this.excuse(error), yields);
    }
  }

  attemptLater(code: () => Promise<unknown>, yields: Yield): Promise<unknown> {
    if (!this.statements.isGuarded) return code();
    return code().catch((error: unknown) => this.placeholder(this.excuse(error), yields));
  }

  /** Runs a piece of a suite, and gives what went wrong in it rather than charging the request. */
  contain(suite: ModuleFile, code: () => unknown): Fault | undefined {
    const scope: Scope = { file: suite, mode: 'guarded' };
    try {
      this.statements.enter(scope, code);
    } catch (error) {
      const lead = `Before its tests could run, ${suite.shownAs} met`;
      scope.failure ??= this.failures.uncaught(error, lead);
    }
    scope.isOver = true;
    if (scope.failure) this.exchange.recover();
    return scope.failure;
  }

  /** A value for a suite. If it cannot be had, that fails only the tests that go on to use it. */
  orPlaceholder(suite: ModuleFile, code: () => unknown, yields: Yield, name?: string): unknown {
    let value: unknown;
    const fault = this.contain(suite, () => (value = code()));
    return fault ? this.placeholder(fault, yields, name) : value;
  }

  /** Stands for a value that could not be computed or imported, and raises the fault on any use. */
  placeholder(fault: Fault, yields: Yield, name = 'unavailable'): unknown {
    const raise = (): never => this.raise(fault);
    const value = new Proxy(class {}, {
      ...Object.fromEntries(TRAPS.map((trap) => [trap, raise])),
      // A promise asks for `then` of whatever it is resolved with, and a test's title may quote `name`.
      get: (_, key) =>
        key === 'then' ? undefined : key === 'name' && this.isDeclaring ? name : raise(),
    });
    this.placeholders.set(value, fault);
    return yields === 'pattern' ? patternOf(value) : value;
  }

  /** While tests are only being declared, a placeholder may be passed around. */
  use<T>(value: T): T {
    const fault = typeof value === 'function' && this.placeholders.get(value);
    return fault && !this.isDeclaring ? this.raise(fault) : value;
  }

  private abandon(fault: Fault, cause?: Cause): never {
    const statement = this.statements.current;
    const signal = statement?.signal ?? new Unwind(fault);
    if (statement && !statement.signal) {
      if (cause) this.note(cause);
      statement.signal = signal;
      statement.scope.hasAbandoned = true;
    }
    return this.exchange.interrupt(signal);
  }

  private note(cause: Cause): void {
    const { current } = this.statements;
    if (current?.scope.file.origin === 'student')
      this.tell({ abandoned: { file: current.scope.file.path, line: current.line, cause } });
  }

  private tell(notice: { abandoned: Abandoned } | { unguarded: true }): void {
    const key = 'abandoned' in notice ? `${notice.abandoned.file}:${notice.abandoned.line}` : '';
    if (!this.told.has(key)) this.exchange.notify(notice);
    this.told.add(key);
  }
}

/** What destructures into placeholders. */
function patternOf(placeholder: object): object {
  // Enough for any pattern, and finite for the sake of `[first, ...rest]`.
  const items = (): Iterator<unknown> => Array<unknown>(64).fill(placeholder).values();
  const get = (_: object, key: PropertyKey): unknown =>
    key === Symbol.iterator ? items : key === 'then' ? undefined : placeholder;
  return new Proxy({}, { get });
}
