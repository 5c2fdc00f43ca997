import { isDeepStrictEqual } from 'node:util';
import type { Notation } from '../../languages/language';
import { messageOf } from '../../model/errors';
import type { Explanation } from '../../model/result';
import { Comparables } from './comparables';
import { Conversation, Stopped, StudentError } from './conversation';
import { shorten } from '../protocol/faults';
import type { Link, Remarks } from '../protocol/link';
import { writeValue } from './literals';
import { keptOf } from '../protocol/printed';
import { type ProgramOptions, RunningProgram } from './program';
import type { Reply, Request, Shape, Target, Wire, WireHandle } from '../protocol/messages';
import { SHAPES } from '../protocol/messages';
import { type Declarations, retell } from './retell';
import { classStandIn, handleStandIn, type Remote, type StandIn } from './stand-ins';
import { type Action, type Step, Steps } from './steps';
import { copyBack, decode, encode, Forced } from './values';

const SHOWN_LENGTH = 2000;
const DECIDES_PART = ['Stopped', 'AssertionError', 'ReferenceError'];
const USE_SUITE = 'Test this in a suite, which runs beside the code.';

type Callback = (...args: unknown[]) => unknown;

interface Identity {
  target: Target;
  type: string;
  record?: true;
  shape?: Shape;
}

/** What a part had run and printed when it failed. */
export interface Scene {
  steps: Steps;
  /** The step that the failure is about, where that is known. */
  blamed?: Step;
  tell(declarations: Declarations): Explanation;
}

/** Stops a set-up at a statement that must not reach the student's code. */
export class Secret extends Error {}

/** A live submission, as one part sees it: stand-ins for its classes, and its programs. */
export class Session {
  readonly conversation: Conversation;
  steps = new Steps();
  readonly comparables = new Comparables({
    identityOf: (value) => this.identityOf(value),
    isLive: (value) => [...this.handles.values()].includes(value),
    read: (op, standIn) => this.request({ op, handle: this.handleOf(standIn) }),
    unexpected: () => this.conversation.unexpected(),
  });
  /** Any class, by name. */
  readonly student: Record<string, StandIn>;
  /** What a call reads from standard input, before the end of input. */
  input = '';
  /** While it is set, nothing is asked of the student's code: a `Secret` is thrown instead. */
  isSecret = false;
  /** See Remarks. */
  trials: Remarks['trials'];

  private readonly identities = new WeakMap<object, Identity>();
  private readonly classes = new Map<string, StandIn>();
  /** The members known to be methods, which saves a round trip for each call. */
  private readonly methods = new Set<string>();
  private handles = new Map<number, StandIn>();
  /** The check's functions that were passed, by their numbers on the wire. */
  private readonly functions: Callback[] = [];
  private openCallbacks = 0;
  /** The latest call's answer as it came, which tells `undefined` from null and 2.0 from 2. */
  private latest?: { value?: unknown; wire?: Wire; args?: Wire[] };
  /** What the latest request wrote to standard output. */
  private lastPrinted = '';
  private program?: RunningProgram;

  constructor(
    link: Link,
    private readonly notation: Notation,
  ) {
    this.conversation = new Conversation((question) => link({ ...question, trials: this.trials }));
    this.student = new Proxy(Object.create(null), {
      get: (_, name) =>
        typeof name === 'string' && name !== 'then' ? this.classNamed(name) : undefined,
      has: (_, name) => typeof name === 'string' && this.exists('class', name),
    });
  }

  fresh(): void {
    this.conversation.freshen();
    this.handles = new Map();
    this.steps = new Steps();
    if (this.program) this.program.abandoned = true;
    this.program = undefined;
  }

  exists(what: 'class' | 'program', name: string): boolean {
    return this.request({ op: 'has', what, name }) === true;
  }

  start(name: string, options: ProgramOptions): RunningProgram {
    this.fresh();
    this.program = new RunningProgram(this.conversation, name, options);
    this.program.start();
    return this.program;
  }

  /** Takes what is printed meanwhile out of the part's output. */
  capture(action: () => unknown): string {
    const { output } = this.conversation;
    const start = output.stdout.length;
    try {
      action();
      return output.stdout.slice(start);
    } finally {
      output.stdout = output.stdout.slice(0, start);
    }
  }

  /** A value as the student's language writes it. It runs none of their code. */
  write(value: unknown): string {
    try {
      const wire = encode(
        value,
        (object) => object && (this.identities.get(object)?.target ?? this.numbered(object)),
      );
      return this.literal(wire);
    } catch {
      return `a ${typeof value}`;
    }
  }

  /** As `write`, for what the latest call may have returned, or left in the argument at this index. */
  writeActual(value: unknown, argument?: number): string {
    const { value: returned, wire, args } = this.latest ?? {};
    const given =
      argument === undefined ? (Object.is(returned, value) ? wire : null) : args?.[argument];
    return given ? this.literal(given) : this.write(value);
  }

  /** The part as it stands, for a failure that is about this step, or about no one step. */
  scene(blamed?: Step): Scene {
    const { steps, program, notation, functions } = this;
    const printed = keptOf(this.conversation.printed);
    const typed = program?.typed ? { input: shorten(program.typed, SHOWN_LENGTH) } : {};
    const tell: Scene['tell'] = (declarations) => ({
      ...(program
        ? { call: notation.run(program.name, program.options.args), ...typed }
        : retell(steps, blamed, declarations, { notation, functions })),
      ...(printed && { printed }),
    });
    return { steps, blamed, tell };
  }

  private literal(wire: Wire): string {
    const { notation, functions } = this;
    const nameOf = (handle: number): string => {
      const variable = this.steps.variables.get(handle);
      return variable ? Object.assign(variable, { isMentioned: true }).name : 'an object';
    };
    return writeValue(wire, SHOWN_LENGTH, { notation, functions, nameOf });
  }

  private readonly remote: Remote = {
    construct: (className, args) =>
      this.act({ op: 'new', class: className, args: args.map(this.toWire) }, args),
    apply: (self, args) =>
      this.act({ op: 'apply', handle: this.handleOf(self), args: args.map(this.toWire) }, args),
    get: (self, name) => this.member(self, name),
    set: (self, name, value) =>
      this.act({ op: 'set', target: this.targetOf(self), name, value: this.toWire(value) }),
    has: (self, name) =>
      this.request({ op: 'has', what: 'member', target: this.targetOf(self), name }) === true,
    isInstance: (value, className) =>
      'handle' in (this.identityOf(value)?.target ?? {}) &&
      this.request({ op: 'is', handle: this.handleOf(value), class: className }) === true,
    show: (self) => String(this.act({ op: 'show', handle: this.handleOf(self) })),
    label: (self) => this.write(self),
    iterate: (self) => this.iterate(self),
  };

  private classNamed(name: string): StandIn {
    if (!this.classes.has(name)) {
      const standIn = classStandIn(name, this.remote);
      this.identities.set(standIn, { target: { class: name }, type: name });
      this.classes.set(name, standIn);
    }
    return this.classes.get(name);
  }

  private readonly resolve = (wire: WireHandle | { function: number }): StandIn => {
    if ('function' in wire) return this.functions[wire.function] ?? this.conversation.unexpected();
    if (!this.handles.has(wire.handle)) {
      const standIn = handleStandIn(wire, this.remote);
      const { handle, type = 'Object', record, shape } = wire;
      this.identities.set(standIn, { target: { handle }, type, record, shape });
      this.handles.set(handle, standIn);
      this.steps.name(wire);
    }
    return this.handles.get(wire.handle);
  };

  private identityOf(value: unknown): Identity | undefined {
    return this.identities.get(value as object);
  }

  private targetOf(standIn: object): Target {
    const { target } = this.identities.get(standIn) as Identity;
    if ('handle' in target && this.handles.get(target.handle) !== standIn) {
      this.conversation.misuse(
        'A check used an object from before fresh() or start(). Make it again.',
      );
    }
    return target;
  }

  private handleOf(standIn: unknown): number {
    return (this.targetOf(standIn as object) as { handle: number }).handle;
  }

  private member(self: object, name: string): unknown {
    const { target, type, record } = this.identities.get(self) as Identity;
    const key = `${'class' in target ? 'static' : 'instance'} ${type}.${name}`;
    const method = (...args: unknown[]): unknown =>
      this.act(
        { op: 'call', target: this.targetOf(self), name, args: args.map(this.toWire) },
        args,
      );
    if (this.methods.has(key)) return method;

    const action = { op: 'get', target: this.targetOf(self), name } as const;
    const offset = this.conversation.output.stdout.length;
    let reply: Reply | undefined;
    let step: Step | undefined;
    try {
      reply = this.exchange(action);
    } finally {
      // Finding out that a name is a method is no step of its own.
      if (!reply || !('method' in reply)) step = this.record(action, offset);
    }
    if (!('method' in reply)) return this.resultOf(reply, step);
    // Object literals share a type's name and nothing else.
    if (!record) this.methods.add(key);
    return method;
  }

  private *iterate(self: object): Iterator<unknown> {
    const action = { op: 'iterate', handle: this.handleOf(self) } as const;
    const step = this.record(action);
    const iterator = this.resultOf(this.exchange(action));
    if (!this.identityOf(iterator)) this.conversation.unexpected();
    for (let index = 0; ; index++) {
      if (step) this.steps.current = Object.assign(step, { gaveValue: true });
      const reply = this.exchange({ op: 'next', handle: this.handleOf(iterator) });
      if ('done' in reply) return;
      const item = this.resultOf(reply);
      if (step && 'value' in reply) this.steps.locate(reply.value, step, [index]);
      yield item;
    }
  }

  private readonly toWire = (argument: unknown): Wire => {
    const reference = (value?: object): Wire | undefined => {
      if (!value) return this.notation.hasUndefined && { undefined: true };
      if (this.identities.has(value)) return this.targetOf(value);
      const isShaped = value instanceof Forced && SHAPES.includes(value.type as Shape);
      return isShaped && !this.notation.makers ? this.toWire(value.value) : this.numbered(value);
    };
    try {
      return encode(argument, reference);
    } catch (error) {
      if (error instanceof Stopped) throw error;
      return this.conversation.misuse(messageOf(error));
    }
  };

  private numbered(value: object): Wire | undefined {
    if (typeof value !== 'function') return undefined;
    if (!this.functions.includes(value as Callback)) this.functions.push(value as Callback);
    return { function: this.functions.indexOf(value as Callback), arity: value.length };
  }

  /** What a function of the check's asks meanwhile belongs to the call that was given it. */
  private record(
    action: Action,
    offset = this.conversation.output.stdout.length,
  ): Step | undefined {
    return this.openCallbacks === 0 ? this.steps.add(action, offset) : undefined;
  }

  /** Sends a request, and records it as a step to show in a failure. */
  private act(action: Action, args: unknown[] = []): unknown {
    this.leaveProgram();
    this.conversation.checkOpen();
    const step = this.record(action);
    const reply = this.exchange(action);
    if ('args' in reply) {
      const isStandIn = (value: unknown): boolean => this.identityOf(value) !== undefined;
      reply.args?.forEach((wire, index) =>
        copyBack(args[index], decode(wire, this.resolve, false), isStandIn),
      );
    }
    return this.resultOf(reply, step);
  }

  private request(request: Request): unknown {
    return this.resultOf(this.exchange(request));
  }

  private exchange(request: Request): Reply {
    if (this.isSecret) throw new Secret();
    this.leaveProgram();
    let reply = this.conversation.ask(request);
    let printed = '';
    for (;;) {
      printed += this.conversation.latestOutput;
      if ('callback' in reply) {
        reply = this.conversation.ask(this.callBack(reply.callback, reply.args));
      } else if ('waiting' in reply) {
        reply = this.conversation.ask({ op: 'input', text: this.input, end: true });
        this.input = '';
      } else {
        this.lastPrinted = printed;
        return reply;
      }
    }
  }

  /** Runs a function of the check's for the student's code, which may catch what it throws. */
  private callBack(number: number, args: Wire[]): Request {
    const callback: Callback = this.resolve({ function: number });
    const given = args.map((arg) => decode(arg, this.resolve, false));
    let result: unknown;
    this.openCallbacks++;
    try {
      result = callback(...given);
    } catch (error) {
      // The student's code must not be able to swallow a failed assertion or a misspelled name.
      const type = error instanceof Error ? error.name : 'Error';
      if (!(error instanceof StudentError) && DECIDES_PART.includes(type)) throw error;
      return { op: 'return', thrown: { type, message: messageOf(error) } };
    } finally {
      this.openCallbacks--;
    }
    if (result instanceof Promise) {
      result.catch(() => {});
      this.conversation.misuse(
        `A function that is passed cannot be async or return a promise. ${USE_SUITE}`,
      );
    }
    const isChanged = (arg: unknown, index: number): boolean =>
      arg !== result && !isDeepStrictEqual(arg, decode(args[index] as Wire, this.resolve, false));
    if (given.some(isChanged))
      this.conversation.misuse(
        `A function that is passed gets copies of collections, so it may change only one that it returns. ${USE_SUITE}`,
      );
    return { op: 'return', value: this.toWire(result) };
  }

  // A program owns the process while it runs, and its state is not for later calls to see.
  private leaveProgram(): void {
    if (this.program) this.fresh();
  }

  private resultOf(reply: Reply, step?: Step): unknown {
    if (step) {
      this.latest = { args: 'args' in reply ? reply.args : undefined };
      step.printed = this.lastPrinted;
    }
    if ('thrown' in reply && reply.thrown) {
      if (step) step.threw = true;
      throw new StudentError(reply.thrown, step ?? this.steps.current);
    }
    if (!('value' in reply)) return this.conversation.unexpected();
    const { value: wire } = reply;
    const value = decode(wire, this.resolve);
    if (!step) return value;
    step.result = { value, wire };
    this.steps.locate(wire, step);
    if (typeof wire === 'object' && wire !== null && 'handle' in wire) step.gave = wire.handle;
    else this.latest = { ...this.latest, value, wire };
    if (value !== null && step.action.op !== 'new') step.gaveValue = true;
    return value;
  }
}
