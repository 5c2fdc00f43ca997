import type { Reply, Request } from '../../../runtime/protocol/messages';
import type { Program } from '../program';
import { Calls } from './calls';
import type { Channel } from './channel';
import { Classes } from './classes';
import { Counters } from './counters';
import { Environment } from './environment';
import { EventLoop } from './event-loop';
import { Exchange, isSignal } from './exchange';
import { Failures } from './failures';
import { Guards } from './guards';
import { Libraries } from './libraries';
import { Modules } from './modules';
import { Suites } from './suites';
import { ProtocolError } from './values';

/** Holds one submission, and serves the requests that follow `load`. */
export class Agent {
  private readonly exchange: Exchange;
  private readonly failures = new Failures();
  private readonly environment: Environment;
  private readonly guards: Guards;
  private readonly loop: EventLoop;
  private readonly libraries: Libraries;
  private readonly modules: Modules;
  private readonly suites: Suites;
  private readonly classes: Classes;
  private readonly calls: Calls;
  /** The student's code may have run since the environment was last restored. */
  private isUsed = false;
  private isReusable = true;

  constructor(
    private readonly channel: Channel,
    program: Program,
  ) {
    const { failures } = this;
    const exchange = (this.exchange = new Exchange(channel));
    const environment = (this.environment = new Environment(channel, exchange, failures));
    this.guards = new Guards(exchange, failures);
    this.loop = new EventLoop(exchange, environment, this.guards, failures);
    const counters = new Counters(program.counters ?? 0, channel, exchange);
    this.libraries = new Libraries(program.framework, environment);
    this.modules = new Modules(
      program,
      exchange,
      environment,
      this.guards,
      failures,
      this.libraries,
      counters,
    );
    this.suites = new Suites(this.modules, this.libraries, this.guards, failures);
    this.classes = new Classes(this.modules);
    this.calls = new Calls(this.modules, this.classes, failures);
    environment.remember();
    environment.restore();
    environment.setArguments();
  }

  async serve(request: Request): Promise<void> {
    switch (request.op) {
      case 'load':
        throw new ProtocolError('A submission is already loaded.');
      case 'eval':
        throw new ProtocolError('TypeScript cells run in the grader.');
      case 'input':
        return this.environment.keyboard.type(request.text, request.end);
      case 'reset':
        await this.cleanUp();
        return this.reset(request.seed);
      case 'end': {
        await this.cleanUp();
        const { late } = this.exchange;
        this.exchange.late = undefined;
        return this.channel.send({ ended: true, reusable: this.isReusable, late });
      }
      case 'run':
        return this.run(request.name, request.args);
      case 'tests':
      case 'test':
        return this.call(() => this.suites.perform(request));
      default:
        return this.call(() => this.calls.perform(request));
    }
  }

  private reset(seed?: number): void {
    this.exchange.late = undefined;
    this.guards.reset();
    this.libraries.reset();
    this.modules.reset();
    this.calls.reset();
    this.environment.keyboard.reset();
    this.environment.chance.reset(seed);
    this.environment.setArguments();
  }

  private async cleanUp(): Promise<void> {
    if (!this.isUsed) return;
    this.isUsed = false;
    const isQuiet = await this.loop.windDown();
    const isRestored = this.environment.restore();
    this.isReusable &&= isQuiet && isRestored;
  }

  private async run(name: string, args: string[]): Promise<void> {
    const { exchange, loop } = this;
    this.isUsed = true;
    exchange.begin(true);
    const file = this.classes.program(name);
    if (!file) return exchange.answer({ fault: this.classes.missingProgram(name) });
    this.environment.setArguments(file.path, args);
    loop.isMainPending = true;
    void this.modules
      .runMain(file)
      .catch((error: unknown) => loop.crash(error))
      .then(() => (loop.isMainPending = false));
    await loop.untilAnswered();
  }

  private async call(perform: () => Reply | Promise<Reply>): Promise<void> {
    const { exchange } = this;
    this.isUsed = true;
    const answer = exchange.begin(false);
    const fail = (error: unknown): void => {
      if (!isSignal(error)) answer(this.replyFor(error));
    };
    try {
      const reply = perform();
      if (reply instanceof Promise) reply.then(answer).catch(fail);
      else answer(reply);
    } catch (error) {
      fail(error);
    }
    if (exchange.isOpen) await this.loop.untilAnswered();
  }

  private replyFor(error: unknown): Reply {
    if (error instanceof ProtocolError) return { broken: error.message };
    const fault = this.failures.faultOf(error);
    if (fault?.status === 'memory') this.isReusable = false;
    return fault ? { fault } : { thrown: this.failures.thrown(error) };
  }
}
