import { join } from 'node:path';
import type { Reply, Request, Wire } from '../../../runtime/protocol/messages';
import type { Program } from '../program';
import { type Call, Calls, type Return } from './calls';
import type { Channel } from './channel';
import { Classes } from './classes';
import { Counters } from './counters';
import { Environment } from './environment';
import { EventLoop } from './event-loop';
import { Exchange, Unwind } from './exchange';
import { Failures } from './failures';
import { Guards } from './guards';
import { Libraries } from './libraries';
import { Modules } from './modules';
import { pristine } from './realm';
import { SharedState } from './shared-state';
import { Statements } from './statements';
import { Suites } from './suites';
import { ProtocolError } from './values';

/** Holds one submission, and serves the requests that follow `load`. */
export class Agent {
  private readonly exchange: Exchange;
  private readonly folder = process.cwd();
  private readonly failures = new Failures(this.folder);
  private readonly statements: Statements;
  private readonly shared: SharedState;
  private readonly environment: Environment;
  private readonly guards: Guards;
  private readonly loop: EventLoop;
  private readonly libraries: Libraries;
  private readonly modules: Modules;
  private readonly suites: Suites;
  private readonly classes: Classes;
  private readonly calls: Calls;

  constructor(
    private readonly channel: Channel,
    program: Program,
  ) {
    const { folder, failures } = this;
    const exchange = (this.exchange = new Exchange(channel));
    const statements = (this.statements = new Statements(program.usesPromises));
    const guards = (this.guards = new Guards(exchange, statements, failures));
    const shared = (this.shared = new SharedState(program));
    const environment = new Environment(channel, exchange, statements, guards, failures, shared);
    const libraries = new Libraries(program.framework, (name) => environment.load(name));
    const counters = new Counters(program.counters ?? 0, channel, exchange);
    const modules = new Modules(program, folder, statements, guards, failures, libraries, counters);
    this.environment = environment;
    this.libraries = libraries;
    this.modules = modules;
    this.loop = new EventLoop(exchange, environment, statements, failures);
    this.suites = new Suites(modules, libraries, guards, failures);
    this.classes = new Classes(modules);
    this.calls = new Calls(modules, this.classes, failures, guards, this.callBack.bind(this));
    this.reset();
    shared.watchGlobals(['console', ...program.shared.map(([name]) => name)]);
  }

  async serve(request: Request): Promise<void> {
    switch (request.op) {
      case 'load':
        throw new ProtocolError('A submission is already loaded.');
      case 'eval':
        throw new ProtocolError('TypeScript cells run in the grader.');
      case 'input':
        return this.environment.keyboard.type(request.text, request.end);
      case 'return':
        throw new ProtocolError('No callback is open.');
      case 'reset':
        return this.reset(request.seed);
      case 'end': {
        if (!(await this.loop.windDown())) this.shared.doubt();
        const { late } = this.exchange;
        this.exchange.late = undefined;
        return this.channel.send({ ended: true, reusable: this.shared.isUnchanged, late });
      }
      case 'run':
        return this.run(request);
      case 'tests':
      case 'test':
        return this.call(() => this.suites.perform(request));
      default:
        return this.call(() => this.calls.perform(request));
    }
  }

  private reset(seed?: number): void {
    this.exchange.late = undefined;
    for (const part of [this.statements, this.guards, this.libraries, this.modules, this.calls])
      part.reset();
    this.environment.reset(seed);
  }

  private async run(request: Extract<Request, { op: 'run' }>): Promise<void> {
    const { exchange, loop } = this;
    exchange.begin(true);
    const file = this.classes.program(request.name);
    if (!file) return exchange.answer({ fault: this.classes.missingProgram(request.name) });
    this.guards.runAs(request, file.origin === 'course');
    this.environment.setArguments(join(this.folder, file.path), request.args);
    loop.isMainPending = true;
    void this.modules
      .runMain(file)
      .catch((error: unknown) => loop.crash(error))
      .then(() => (loop.isMainPending = false));
    await loop.untilAnswered();
  }

  private async call(perform: () => Reply | Promise<Reply>): Promise<void> {
    const { exchange } = this;
    const answer = exchange.begin(false);
    // A promise may still call back, which it can do only while the request is open.
    const settle = (reply: Reply): void => {
      if (!this.calls.mayCallBack) return answer(reply);
      void Promise.resolve().then(() => pristine.nextTick(answer, reply));
    };
    const fail = (error: unknown): void => {
      if (!(error instanceof Unwind) || error.fault) settle(this.replyFor(error));
    };
    this.guards.guardAll();
    try {
      const reply = perform();
      if (reply instanceof Promise) reply.then(settle).catch(fail);
      else settle(reply);
    } catch (error) {
      fail(error);
    }
    if (exchange.isOpen) await this.loop.untilAnswered();
  }

  /** Blocks until the grader's function returns, and serves what that function asks meanwhile. */
  private callBack(callback: number, args: Wire[]): Return {
    const { exchange } = this;
    if (!exchange.isOpen) exchange.unwind();
    exchange.send({ callback, args });
    for (;;) {
      const request = this.channel.read();
      if (request.op === 'return') return request;
      if (request.op === 'end') exchange.withdraw(request);
      if (request.op === 'input') this.environment.keyboard.type(request.text, request.end);
      else exchange.send(this.callWithin(request as Call));
    }
  }

  private callWithin(call: Call): Reply {
    let reply: Reply | Promise<Reply>;
    try {
      reply = this.calls.dispatch(call) ?? { broken: `A callback cannot ask for ${call.op}.` };
    } catch (error) {
      reply = this.replyFor(error);
    }
    if (reply instanceof Promise) reply.catch(() => undefined);
    // The code has exited or reached broken code, and that was the reply.
    if (!this.exchange.isOpen) this.exchange.unwind();
    if (!(reply instanceof Promise)) return reply;
    const message =
      'The code gave a promise to a function that it was calling, which cannot wait for it.';
    return { fault: { status: 'error', message } };
  }

  private replyFor(error: unknown): Reply {
    if (error instanceof ProtocolError) return { broken: error.message };
    const fault = this.failures.faultOf(error);
    if (fault?.status === 'memory') this.shared.doubt();
    return fault ? { fault } : { thrown: this.failures.thrown(error) };
  }
}
