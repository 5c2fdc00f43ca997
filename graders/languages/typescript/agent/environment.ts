import type crypto from 'node:crypto';
import type fs from 'node:fs';
import { join } from 'node:path';
import { Chance } from './chance';
import type { Channel } from './channel';
import type { Exchange } from './exchange';
import { Exits } from './exits';
import type { Failures } from './failures';
import { InputStreams } from './input-streams';
import { Keyboard } from './keyboard';
import { Output } from './output';
import { type Callable, listOf, provide, replace, world } from './realm';
import { Snapshot } from './snapshot';
import { redirectStandardFiles } from './standard-files';
import { Timers } from './timers';

/** Node as the student's code sees it: the globals and the built-in modules. */
export class Environment {
  readonly folder = process.cwd();
  readonly keyboard: Keyboard;
  readonly streams: InputStreams;
  readonly exits: Exits;
  readonly timers = new Timers();
  readonly chance = new Chance();
  /** Where the submission's files seem to be. They are not on the disk. */
  readonly virtualFiles = new Set<unknown>();
  /** Makes the `require` of the file at a path or URL. */
  createRequire?: (location: unknown) => unknown;
  private readonly output: Output;
  private readonly snapshot = new Snapshot();
  private readonly builtIns = new Map<string, object>();

  constructor(channel: Channel, exchange: Exchange, failures: Failures) {
    this.keyboard = new Keyboard(channel, exchange);
    this.streams = new InputStreams(this.keyboard, exchange);
    this.output = new Output(channel, exchange);
    this.exits = new Exits(exchange, failures);
    provide(world, 'crypto', () => (this.builtIn('crypto') as typeof crypto).webcrypto);
    replace(
      process,
      'getBuiltinModule',
      (get) => (name: string) => get(name) && this.builtIn(name),
    );
    // These describe the agent, not the student's program.
    Object.assign(process, { mainModule: undefined, execArgv: listOf([]) });
  }

  /** What `restore` goes back to. */
  remember(): void {
    this.snapshot.addGlobals();
  }

  /** False when something cannot be put back. */
  restore(): boolean {
    this.timers.reset();
    const isWhole = this.snapshot.restore();
    this.streams.reset();
    this.output.reset();
    this.exits.reset();
    process.removeAllListeners();
    process.setUncaughtExceptionCaptureCallback(null);
    process.chdir(this.folder);
    return isWhole;
  }

  /** With no program, `argv[1]` is a file that no guard for "am I the main program?" matches. */
  setArguments(path = 'katabook', args: string[] = []): void {
    process.argv = listOf([process.execPath, this.place(path), ...args]);
  }

  place(path: string): string {
    const place = join(this.folder, path);
    this.virtualFiles.add(place);
    return place;
  }

  builtIn(specifier: string): object {
    const name = specifier.replace(/^node:/, '');
    if (name === 'console') return this.output.console;
    let library = this.builtIns.get(name);
    if (!library) {
      library = require(`node:${name}`) as object;
      this.builtIns.set(name, library);
      this.adapt(name, library);
      this.snapshot.add(library);
    }
    return library;
  }

  private adapt(name: string, library: object): void {
    switch (name) {
      case 'fs':
        redirectStandardFiles(library as typeof fs, this.keyboard, this.streams, this.output);
        replace(
          library,
          'realpathSync',
          (original: Callable) => (path: unknown, options: unknown) =>
            this.virtualFiles.has(path) ? path : original(path, options),
        );
        return;
      case 'fs/promises':
        return void this.builtIn('fs');
      case 'readline':
        this.builtIn('readline/promises');
        return this.streams.watchReadline(library);
      case 'readline/promises':
        return this.streams.watchReadline(library);
      case 'timers/promises':
        return this.timers.watchPromises(library);
      case 'crypto':
        return this.chance.seedCrypto(library as typeof crypto);
      case 'module':
        return replace(library, 'createRequire', () => (at: unknown) => this.createRequire?.(at));
    }
  }
}
