// The student's `console`, `process.stdout` and `process.stderr`, new after each reset.

import { Console } from 'node:console';
import { Writable } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import * as channel from './channel';
import * as exchange from './exchange';
import { pristine, provide, world } from './realm';
import * as statements from './statements';

export type OutputDescriptor = 1 | 2;

let made: { stdout?: Writable; stderr?: Writable; console?: Console } = {};
let errorDecoder = new StringDecoder();

const stdout = (): Writable => (made.stdout ??= open(1));
const stderr = (): Writable => (made.stderr ??= open(2));

export function install(): void {
  provide(process, 'stdout', stdout);
  provide(process, 'stderr', stderr);
  provide(world, 'console', currentConsole);
}

export function currentConsole(): Console {
  if (!made.console) {
    const options = { ignoreErrors: false, colorMode: false };
    const console = new Console({ stdout: stdout(), stderr: stderr(), ...options });
    made.console = Object.assign(console, { Console });
  }
  return made.console;
}

export function reset(): void {
  made = {};
  errorDecoder = new StringDecoder();
}

export function write(descriptor: OutputDescriptor, data: string | Uint8Array): void {
  if (exchange.isStopped || statements.isGuarded()) return;
  const bytes = Buffer.from(data);
  if (descriptor === 1) channel.print(bytes);
  else channel.send({ stderr: errorDecoder.write(bytes) });
}

export function open(descriptor: OutputDescriptor): Writable {
  const stream = new Writable({
    write: (bytes: Buffer, _encoding, done) => {
      write(descriptor, bytes);
      done();
    },
  });
  const writeBytes = stream.write.bind(stream) as (...args: unknown[]) => boolean;
  // Plain text skips the stream's bookkeeping, which a stack overflow would leave half done.
  const writeText = (data: unknown, ...rest: unknown[]): boolean => {
    if (typeof data !== 'string' || typeof rest[0] === 'string') return writeBytes(data, ...rest);
    write(descriptor, data);
    const done = rest.find((argument) => typeof argument === 'function');
    if (done) pristine.nextTick(done);
    return true;
  };
  return Object.assign(stream, { fd: descriptor, write: writeText });
}
