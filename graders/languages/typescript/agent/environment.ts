import type crypto from 'node:crypto';
import type fs from 'node:fs';
import { isBuiltin } from 'node:module';
import { Chance } from './chance';
import type { Channel } from './channel';
import { shieldInput } from './child-input';
import type { Exchange } from './exchange';
import { Exits } from './exits';
import type { Failures } from './failures';
import type { Guards } from './guards';
import { InputStreams } from './input-streams';
import { Keyboard } from './keyboard';
import { loader } from './node-loader';
import { Output } from './output';
import { type Callable, launcher, listOf, provide, replace, world } from './realm';
import type { SharedState } from './shared-state';
import { redirectStandardFiles } from './standard-files';
import type { Statements } from './statements';
import { Timers } from './timers';

/** Node as the student's code sees it: the globals and the built-in modules. */
export class Environment {
  readonly keyboard: Keyboard;
  readonly streams: InputStreams;
  readonly exits: Exits;
  readonly timers: Timers;
  readonly chance = new Chance();
  private readonly output: Output;
  private readonly builtIns = new Map<string, object>();
  private argv: string[] = [];

  constructor(
    private readonly channel: Channel,
    exchange: Exchange,
    private readonly statements: Statements,
    guards: Guards,
    failures: Failures,
    private readonly shared: SharedState,
  ) {
    this.keyboard = new Keyboard(channel, exchange, guards);
    this.streams = new InputStreams(this.keyboard, statements, guards);
    this.output = new Output(channel, () => exchange.isStopped || statements.isGuarded);
    this.exits = new Exits(exchange, guards, failures);
    this.timers = new Timers(statements);
    provide(world, 'crypto', () => (this.load('crypto') as typeof crypto).webcrypto);
    provide(process, 'argv', () => this.argv);
    replace(process, 'getBuiltinModule', (get) => (name: string) => get(name) && this.load(name));
    const bound =
      (schedule: Callable) =>
      (callback: Callable, ...args: unknown[]) =>
        schedule(statements.bind(callback), ...args);
    replace(process, 'nextTick', bound);
    replace(world, 'queueMicrotask', bound);
    // The other flags are V8's, which a worker thread would refuse.
    process.execArgv = listOf(['--require', launcher]);
  }

  reset(seed?: number): void {
    this.keyboard.reset();
    this.streams.reset();
    this.output.reset();
    this.exits.reset();
    this.chance.reset(seed);
    this.setArguments();
  }

  /** With no program, `argv[1]` is a file that no guard for "am I the main program?" matches. */
  setArguments(program = launcher, args: string[] = []): void {
    this.argv = listOf([process.execPath, program, ...args]);
  }

  /** One of Node's modules, or a file that is no source. */
  load(specifier: string): object {
    if (!isBuiltin(specifier)) {
      // The build has not seen this code, and Node never unloads an ES module.
      if (!specifier.endsWith('.json')) this.shared.doubt();
      return loader.load(specifier);
    }
    const name = specifier.replace(/^node:/, '');
    if (name === 'console') return this.output.console;
    let library = this.builtIns.get(name);
    if (!library) {
      library = loader.load(`node:${name}`);
      this.builtIns.set(name, library);
      this.adapt(name, library);
      this.shared.watchModule(name, library);
    }
    return library;
  }

  private adapt(name: string, library: object): void {
    const { keyboard, streams, output, statements } = this;
    switch (name) {
      case 'fs':
        return redirectStandardFiles(library as typeof fs, keyboard, streams, output, statements);
      case 'fs/promises':
        return void this.load('fs');
      case 'readline':
        this.load('readline/promises');
        return streams.watchReadline(library);
      case 'readline/promises':
        return streams.watchReadline(library);
      case 'timers':
        return void this.load('timers/promises');
      case 'timers/promises':
        return this.timers.watchPromises(library);
      case 'crypto':
        return this.chance.seedCrypto(library as typeof crypto);
      case 'cluster':
        return void this.load('child_process');
      case 'child_process':
        this.channel.isShared = true;
        return shieldInput(library, keyboard);
    }
  }
}
