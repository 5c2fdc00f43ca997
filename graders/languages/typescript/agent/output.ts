import { Console } from 'node:console';
import { Writable } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import type { Channel } from './channel';
import { pristine, provide, world } from './realm';

export type OutputDescriptor = 1 | 2;

/** The student's `console`, `process.stdout` and `process.stderr`, new after each reset. */
export class Output {
  private made: { stdout?: Writable; stderr?: Writable; console?: Console } = {};
  private errorDecoder = new StringDecoder();

  constructor(
    private readonly channel: Channel,
    private readonly isMuted: () => boolean,
  ) {
    provide(process, 'stdout', () => this.stdout);
    provide(process, 'stderr', () => this.stderr);
    provide(world, 'console', () => this.console);
  }

  get console(): Console {
    if (!this.made.console) {
      const { stdout, stderr } = this;
      const console = new Console({ stdout, stderr, ignoreErrors: false, colorMode: false });
      this.made.console = Object.assign(console, { Console });
    }
    return this.made.console;
  }

  private get stdout(): Writable {
    return (this.made.stdout ??= this.open(1));
  }

  private get stderr(): Writable {
    return (this.made.stderr ??= this.open(2));
  }

  reset(): void {
    this.made = {};
    this.errorDecoder = new StringDecoder();
  }

  write(descriptor: OutputDescriptor, data: string | Uint8Array, encoding?: BufferEncoding): void {
    if (this.isMuted()) return;
    const bytes = typeof data === 'string' ? Buffer.from(data, encoding) : Buffer.from(data);
    if (descriptor === 1) this.channel.print(bytes);
    else this.channel.send({ stderr: this.errorDecoder.write(bytes) });
  }

  open(descriptor: OutputDescriptor): Writable {
    const stream = new Writable({
      write: (bytes: Buffer, _encoding, done) => {
        this.write(descriptor, bytes);
        done();
      },
    });
    const writeBytes = stream.write.bind(stream) as (...args: unknown[]) => boolean;
    // Plain text skips the stream's bookkeeping, which a stack overflow would leave half done.
    const write = (data: unknown, ...rest: unknown[]): boolean => {
      if (typeof data !== 'string' || typeof rest[0] === 'string') return writeBytes(data, ...rest);
      this.write(descriptor, data);
      const done = rest.find((argument) => typeof argument === 'function');
      if (done) pristine.nextTick(done);
      return true;
    };
    return Object.assign(stream, { fd: descriptor, write });
  }
}
