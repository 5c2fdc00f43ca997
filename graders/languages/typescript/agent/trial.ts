// One run of a test file on jest or vitest, seen from where its tests run: what the compiled code
// asks for, which test is to run, and what the grader is told.

import { performance } from 'node:perf_hooks';
import type { Fault, Reply } from '../../../runtime/protocol/messages';
import {
  type Compiled,
  type ModuleFile,
  NO_TIMEOUT,
  type RunnerHooks,
  type Yield,
} from '../program';
import type { Probes } from '../probes';
import * as chance from './chance';
import { patternOf } from './guards';
import { missingMethod } from './members';
import * as probes from './probes';
import { type Callable, isObject } from './realm';
import type { Job, Progress } from './runner';
import { type Failure, failureOf, framesOf, thrownOf } from './runner-failures';
import { type Assertions, setUpLoadsSources, watchAssertions } from './runner-tampering';
import { program } from './submission';
import { type Declared, findTest, listingOf, undeclared } from './test-ids';

const TRAPS = ['get', 'set', 'has', 'ownKeys', 'apply', 'construct'];
/** Below this, noise would decide whether a test keeps its own time limit. */
const LEAST_MS = 100;
const { cpuUsage } = process;
const { eventLoopUtilization } = performance;

export interface Ending {
  hasRun: boolean;
  failure?: Failure;
}

export class Trial {
  /** Undefined until the run is over. */
  reply?: Reply;
  hasBegun = false;
  private isSettingUp = true;
  private isDeclaring = true;
  /** No `catch` excuses the first fault that the test or its hooks reach. */
  private fault?: Fault;
  /** By message, since a runner may hand back only a copy of an error. */
  private readonly raised = new Map<string, Fault>();
  private readonly placeholders = new WeakMap<object, Fault>();
  /** The first `describe` whose own code failed, which may have left tests undeclared. */
  private brokenBlock?: Fault;
  private readonly probed: Record<string, Probes> = {};
  private isIntact = (): boolean => true;

  constructor(
    private readonly job: Job,
    private readonly tell: (progress: Progress) => void,
  ) {}

  /** The runner is ready, and this file is about to load. */
  begin(file: ModuleFile | undefined, assertions: Assertions): void {
    const tests = this.fileAt(this.job.file);
    // A package that a set-up file loads may replace matchers, as jest-extended does.
    const isAfterSetUp =
      file === tests && this.isSettingUp && this.hasBegun && !setUpLoadsSources();
    if (file === tests) this.isSettingUp = false;
    if (tests.origin === 'course' && (!this.hasBegun || isAfterSetUp))
      this.isIntact = watchAssertions(assertions);
    if (this.hasBegun) return;
    this.hasBegun = true;
    const { reset, recorded } = this.job;
    chance.reset(reset.seed);
    probes.follow({ ...reset, recorded });
    this.tell({ runnerWorks: false });
  }

  failToLoad(failure: Failure): void {
    this.end({ fault: this.faultOf(failure) });
  }

  /** Given all that the file declares, the test to run, if any. */
  choose<Test extends Declared>(tests: Test[]): Test | undefined {
    const { brokenBlock, job } = this;
    this.isDeclaring = false;
    if (!job.test)
      return this.end(brokenBlock ? { fault: brokenBlock } : { value: listingOf(tests) });
    const test = findTest(tests, job.test);
    if (!test) return this.end({ fault: brokenBlock ?? undeclared(job.test) });
    return this.isIntact() ? test : this.end({ tampered: true });
  }

  /** Times the test's body. Time spent waiting for a busy machine does not count. */
  startClock(limit: number, counts: 'waits' | 'waits and work'): () => void {
    const [loop, cpu] = [eventLoopUtilization(), cpuUsage()];
    return () => {
      const { idle, active } = eventLoopUtilization(loop);
      const { user, system } = cpuUsage(cpu);
      const work = counts === 'waits' ? 0 : Math.min(active, (user + system) / 1000);
      const message = `The code went over the test's own time limit: ${limit} ms.`;
      if (limit > 0 && idle + work > Math.max(limit, LEAST_MS))
        this.fault ??= { status: 'timeout', message };
    };
  }

  finish({ hasRun, failure }: Ending): void {
    if (this.fault) return this.end({ fault: this.fault });
    if (failure) return this.end({ thrown: thrownOf(failure) });
    if (hasRun) return this.end(this.isIntact() ? { value: null } : { tampered: true });
    const message = 'The test skipped itself.';
    this.end({ thrown: { types: ['Pending'], message, trace: [], outcome: 'skipped' } });
  }

  readonly hooks: RunnerHooks = {
    reached: new Uint8Array(program.counters),
    reach: (counter) => {
      this.tell({ reached: [counter] });
      this.hooks.reached[counter] = 1;
    },
    broken: (path, index) =>
      this.raise((this.fileAt(path).compiled as Compiled).faults[index] as Fault),
    probesOf: (path) => (this.probed[path] ??= probes.probesFor(path)),
    unavailable: (fault) => {
      const member = this.placeholder(fault, 'value');
      const get = (_: object, key: PropertyKey): unknown =>
        key === '__esModule' || (key === 'then' || typeof key === 'symbol' ? undefined : member);
      const fail = (): never => this.raise(fault);
      return new Proxy(function () {}, { get, apply: fail, construct: fail });
    },
    use: (value) => {
      const fault = typeof value === 'function' && this.placeholders.get(value);
      return fault && !this.isDeclaring ? this.raise(fault) : value;
    },
    having: (object, method) => {
      const fault = missingMethod(object, method);
      return fault ? this.raise(fault) : object;
    },
    defined: (value, name, from) => {
      if (value !== undefined) return value;
      const message = `The test imports ${name} from '${from}', which does not export it.`;
      return this.raise({ status: 'not-found', message, wanted: name });
    },
    attempt: (code, yields) => {
      try {
        return code();
      } catch (error) {
        return this.placeholder(this.faultOf(failureOf(error)), yields);
      }
    },
    block: (body) => {
      const contain = (error: unknown): void =>
        void (this.brokenBlock ??= this.faultOf(failureOf(error)));
      return (...args) => {
        try {
          const result = (body as Callable)(...args);
          return isObject(result) && 'catch' in result
            ? (result as Promise<void>).catch(contain)
            : result;
        } catch (error) {
          return contain(error);
        }
      };
    },
    timeout: (limit) =>
      typeof limit === 'number' && limit > 0 && limit < NO_TIMEOUT ? NO_TIMEOUT + limit : limit,
  };

  private end(reply: Reply): undefined {
    this.reply ??= reply;
    const counted = probes.counted();
    if (counted) this.tell(counted);
    this.tell({ runnerWorks: true });
  }

  private raise(found: Fault): never {
    const error = new Error(found.message);
    const fault = { ...found, trace: found.trace ?? framesOf(error.stack) };
    this.raised.set(fault.message, fault);
    if (!this.isDeclaring) this.fault ??= fault;
    throw error;
  }

  private faultOf(failure: Failure): Fault {
    const { types, message, trace } = thrownOf(failure);
    const lead = `Before its tests could run, ${this.fileAt(this.job.file).shownAs} met`;
    return (
      this.raised.get(failure.message) ?? {
        status: 'error',
        message: `${lead} ${types[0]}: ${message}`,
        trace,
      }
    );
  }

  /** Stands for a value that could not be computed or imported, and raises the fault on any use. */
  private placeholder(fault: Fault, yields: Yield): unknown {
    const fail = (): never => this.raise(fault);
    const value = new Proxy(class {}, {
      ...Object.fromEntries(TRAPS.map((trap) => [trap, fail])),
      // A promise asks for `then` of whatever it is resolved with, and a title may quote `name`.
      get: (_, key) =>
        key === 'then' ? undefined : key === 'name' && this.isDeclaring ? 'unavailable' : fail(),
    });
    this.placeholders.set(value, fault);
    return yields === 'pattern' ? patternOf(value) : value;
  }

  private fileAt(path: string): ModuleFile {
    return program.files.find((file) => file.path === path) as ModuleFile;
  }
}
