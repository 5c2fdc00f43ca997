import { isDeepStrictEqual } from 'node:util';
import type { Notation } from '../../languages/language';
import { messageOf } from '../../model/errors';
import type { Explanation } from '../../model/result';
import { asTuple, isTuple } from '../../model/tuple';
import { Conversation, Stopped, StudentError } from './conversation';
import { shorten } from '../protocol/faults';
import type { Link } from '../protocol/link';
import { type ProgramOptions, RunningProgram } from './program';
import type { Reply, Request, Shape, Target, Wire, WireHandle } from '../protocol/messages';
import { SHAPES } from '../protocol/messages';
import { classStandIn, handleStandIn, type Remote, type StandIn } from './stand-ins';
import { type Step, Steps } from './steps';
import { isTable, type ShapedTable, shapeTable, type Table } from './tables';
import { copyBack, decode, encode, Forced, isPlainObject } from './values';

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

/** A live submission, as one part sees it: stand-ins for its classes, and its programs. */
export class Session {
  readonly conversation: Conversation;
  steps: Steps;
  /** Any class, by name. */
  readonly student: Record<string, StandIn>;
  /** What a call reads from standard input, before the end of input. */
  input = '';
  /** While it is set, no failure tells what is asked of the student's code. */
  isSecret = false;

  private readonly identities = new WeakMap<object, Identity>();
  private readonly contents = new WeakMap<object, ShapedTable['placeOf']>();
  private readonly classes = new Map<string, StandIn>();
  /** The members known to be methods, which saves a round trip for each call. */
  private readonly methods = new Set<string>();
  private handles = new Map<number, StandIn>();
  /** The check's functions that were passed, by their numbers on the wire. */
  private readonly functions: Callback[] = [];
  private openCallbacks = 0;
  /** The latest call's answer as it came, which tells `undefined` from null and 2.0 from 2. */
  private latest?: { value?: unknown; wire?: Wire; args?: Wire[] };
  private program?: RunningProgram;

  constructor(
    link: Link,
    private readonly notation: Notation,
  ) {
    this.conversation = new Conversation(link);
    this.steps = new Steps(notation, this.functions);
    this.student = new Proxy(Object.create(null), {
      get: (_, name) =>
        typeof name === 'string' && name !== 'then' ? this.classNamed(name) : undefined,
      has: (_, name) => typeof name === 'string' && this.exists('class', name),
    });
  }

  fresh(): void {
    this.conversation.freshen();
    this.handles = new Map();
    this.steps = new Steps(this.notation, this.functions);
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
      return this.steps.write(wire, SHOWN_LENGTH);
    } catch {
      return `a ${typeof value}`;
    }
  }

  /** As `write`, for what the latest call may have returned, or left in the argument at this index. */
  writeActual(value: unknown, argument?: number): string {
    const { value: returned, wire, args } = this.latest ?? {};
    const given =
      argument === undefined ? (Object.is(returned, value) ? wire : null) : args?.[argument];
    return given ? this.steps.write(given, SHOWN_LENGTH) : this.write(value);
  }

  /** What was being run at a step, by default the latest. */
  whatRan(step: Step | undefined = this.steps.latest()): Explanation {
    const { program } = this;
    if (!program) return this.steps.retell(step);
    const call = this.notation.run(program.name, program.options.args);
    return { call, ...(program.typed !== '' && { input: shorten(program.typed, SHOWN_LENGTH) }) };
  }

  /**
   * A value in the form that `compareValues` takes: with no forced types, with arrays and tables
   * read, and with an object literal of the student's read as a map wherever `like` has one.
   */
  comparable(value: unknown, like?: unknown): unknown {
    const identity = this.identityOf(value);
    if (identity?.record && like instanceof Map) {
      const entries = this.request({ op: 'entries', handle: this.handleOf(value) });
      return this.comparable(entries, like);
    }
    if (identity?.shape) return this.contentsOf(value, identity.shape, like);
    if (identity) return value;
    if (value instanceof Forced) return this.comparable(this.latestOf(value), like);
    if (isPlainObject(value)) return this.comparable(new Map(Object.entries(value)), like);
    if (Array.isArray(value)) {
      const items: unknown[] = Array.isArray(like) ? like : [];
      const copy = value.map((item, index) => this.comparable(item, items[index] ?? items[0]));
      return isTuple(value) ? asTuple(copy) : copy;
    }
    if (!(value instanceof Map)) return value ?? null;
    const likeOf = (key: unknown): unknown => (like instanceof Map ? like.get(key) : undefined);
    return new Map([...value].map(([key, item]) => [key, this.comparable(item, likeOf(key))]));
  }

  /** Whether a comparable value is, or holds, what an array or a table was read as. */
  holdsContents(value: unknown): boolean {
    if (this.identityOf(value)) return false;
    const items = value instanceof Map || Array.isArray(value) ? [...value.values()] : [];
    return this.contents.has(value as object) || items.some((item) => this.holdsContents(item));
  }

  /** The cell that indexes and keys lead to, if a comparable value was read from a table. */
  placeIn(value: unknown, path: unknown[]): string | undefined {
    return this.contents.get(value as object)?.(path);
  }

  private contentsOf(standIn: unknown, shape: Shape, like: unknown): unknown {
    const read = this.request({ op: 'contents', handle: this.handleOf(standIn) });
    if (!Array.isArray(read) || (shape !== 'array' && !isTable(read)))
      this.conversation.unexpected();
    const { value, placeOf } =
      shape === 'array'
        ? { value: read, placeOf: () => undefined }
        : shapeTable(read as Table, shape === 'series', like);
    this.contents.set(value as object, placeOf);
    return value;
  }

  private latestOf({ value, passedAs }: Forced): unknown {
    return [...this.handles.values()].includes(passedAs) ? passedAs : value;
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
    const printed = this.conversation.output.stdout.length;
    let reply: Reply | undefined;
    let step: Step | undefined;
    try {
      reply = this.exchange(action);
    } finally {
      // Finding out that a name is a method is no step of its own.
      if (!reply || !('method' in reply)) step = this.record(action, printed);
    }
    if (!('method' in reply)) return this.resultOf(reply, step);
    // Object literals share a type's name and nothing else.
    if (!record) this.methods.add(key);
    return method;
  }

  private *iterate(self: object): Iterator<unknown> {
    const iterator = this.request({ op: 'iterate', handle: this.handleOf(self) });
    if (!this.identityOf(iterator)) this.conversation.unexpected();
    for (;;) {
      const reply = this.exchange({ op: 'next', handle: this.handleOf(iterator) });
      if ('done' in reply) return;
      yield this.resultOf(reply);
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
  private record(action: Step['action'], printed: number): Step | undefined {
    return this.openCallbacks === 0 ? this.steps.add(action, printed, this.isSecret) : undefined;
  }

  /** Sends a request, and records it as a step to show in a failure. */
  private act(action: Step['action'], args: unknown[] = []): unknown {
    this.leaveProgram();
    this.conversation.checkOpen();
    const step = this.record(action, this.conversation.output.stdout.length);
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
    this.leaveProgram();
    let reply = this.conversation.ask(request);
    for (;;) {
      if ('callback' in reply) {
        reply = this.conversation.ask(this.callBack(reply.callback, reply.args));
      } else if ('waiting' in reply) {
        reply = this.conversation.ask({ op: 'input', text: this.input, end: true });
        this.input = '';
      } else {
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
    if (step) this.latest = { args: 'args' in reply ? reply.args : undefined };
    if ('thrown' in reply && reply.thrown) throw new StudentError(reply.thrown);
    if (!('value' in reply)) return this.conversation.unexpected();
    const { value } = reply;
    const isHandle = typeof value === 'object' && value !== null && 'handle' in value;
    if (step && isHandle && !this.handles.has(value.handle)) step.declares = value.handle;
    const result = decode(value, this.resolve);
    if (step && !isHandle) this.latest = { ...this.latest, value: result, wire: value };
    return result;
  }
}
