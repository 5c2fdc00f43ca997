import type { Fault } from '../../../runtime/protocol/messages';
import type { Yield } from '../program';
import { Abandon, type Exchange, type Importing } from './exchange';
import type { Failures } from './failures';

const TRAPS = ['get', 'set', 'has', 'ownKeys', 'apply', 'construct', 'getPrototypeOf'];

/** Guards the top-level statements of imported files, so that one can be given up on its own. */
export class Guards {
  private waits: (() => void)[] = [];
  /** How many pieces of a suite are running, one within another. */
  private contained = 0;
  private readonly faults = new WeakMap<object, Fault>();

  constructor(
    private readonly exchange: Exchange,
    private readonly failures: Failures,
  ) {}

  reset(): void {
    this.waits = [];
  }

  excuse(error: unknown): void {
    if (!(error instanceof Abandon)) throw error;
    this.exchange.recover();
  }

  attempt(code: () => unknown, yields: Yield): unknown {
    try {
      return code();
    } catch (error) {
      this.excuse(error);
      return this.neverSet(yields);
    }
  }

  attemptLater(code: () => Promise<unknown>, yields: Yield): Promise<unknown> {
    if (this.exchange.importing.length === 0) return code();
    return new Promise((resolve, reject) => {
      const abandon = (): void => resolve(this.neverSet(yields));
      const fail = (error: unknown): void => (error instanceof Abandon ? abandon() : reject(error));
      this.waits.push(abandon);
      void Promise.resolve(code())
        .finally(() => (this.waits = this.waits.filter((wait) => wait !== abandon)))
        .then(resolve, fail);
    });
  }

  /** Gives up the statement that an import is waiting on, if there is one. */
  abandonWait(): boolean {
    const abandon = this.waits.pop();
    abandon?.();
    return abandon !== undefined;
  }

  /** Stands for something from a file that cannot be loaded. */
  unavailable(fault: Fault, yields: Yield, name = 'unavailable'): unknown {
    const wire = tripwire(
      'value',
      () => this.exchange.raise(fault),
      (key) =>
        // A test's title may quote it.
        key === 'name' && this.contained > 0 ? name : undefined,
    );
    this.faults.set(wire, fault);
    return yields === 'pattern' ? patternOf(wire) : wire;
  }

  /** Runs a piece of a suite, and gives what went wrong in it rather than charging the request. */
  contain(shownAs: string, code: () => unknown): Fault | undefined {
    const { importing } = this.exchange;
    const entry: Importing = { shownAs };
    const depth = importing.push(entry);
    this.contained++;
    try {
      code();
    } catch (error) {
      entry.failure ??= this.failures.uncaught(error, `Before its tests could run, ${shownAs} met`);
    }
    this.contained--;
    importing.length = depth - 1;
    if (entry.failure) this.exchange.recover();
    return entry.failure;
  }

  /** A value for a suite. If it cannot be had, that fails only the tests that go on to use it. */
  orUnavailable(shownAs: string, code: () => unknown, yields: Yield, name?: string): unknown {
    let value: unknown;
    const fault = this.contain(shownAs, () => (value = code()));
    return fault ? this.unavailable(fault, yields, name) : value;
  }

  /** While tests are only being declared, a stand-in may be passed around. */
  use(value: unknown): unknown {
    const fault = typeof value === 'function' && this.faults.get(value);
    return fault && this.exchange.importing.length === 0 ? this.exchange.raise(fault) : value;
  }

  /** Stands for what an abandoned statement would have made. Statements that use it go too. */
  private neverSet(yields: Yield): unknown {
    const file = this.exchange.importing.at(-1)?.shownAs ?? 'A file';
    return tripwire(yields, () => {
      this.exchange.abandonImport('reads input');
      const message = `${file} sets a variable from input at its top level, but there is no input when it is imported.`;
      return this.exchange.raise({ status: 'error', message });
    });
  }
}

/** A value that calls `trip` on any use, or one that destructures into such values. */
function tripwire(
  yields: Yield,
  trip: () => never,
  harmless?: (key: PropertyKey) => unknown,
): object {
  const traps = Object.fromEntries(TRAPS.map((name) => [name, trip]));
  const wire = new Proxy(class {}, {
    ...traps,
    // A promise asks this of whatever it is resolved with.
    get: (_, key) => (key === 'then' ? undefined : (harmless?.(key) ?? trip())),
  });
  return yields === 'pattern' ? patternOf(wire) : wire;
}

function patternOf(wire: object): object {
  // Enough for any pattern, and finite for the sake of `[first, ...rest]`.
  const items = (): Iterator<unknown> => Array<unknown>(64).fill(wire).values();
  const get = (_: object, key: PropertyKey): unknown =>
    key === Symbol.iterator ? items : key === 'then' ? undefined : wire;
  return new Proxy({}, { get });
}
