import type fs from 'node:fs';
import * as streams from './input-streams';
import * as keyboard from './keyboard';
import * as output from './output';
import { type Callable, pristine, replace } from './realm';
import * as statements from './statements';

const DEVICE_NAMES = ['/dev/stdin', '/dev/stdout', '/dev/stderr'];
const DESCRIPTORS = new Map<unknown, 0 | 1 | 2>(
  ([0, 1, 2] as const).flatMap((fd) =>
    [fd, DEVICE_NAMES[fd], `/dev/fd/${fd}`, `/proc/self/fd/${fd}`].map(
      (name) => [name, fd] as const,
    ),
  ),
);

interface Options {
  encoding?: BufferEncoding;
  fd?: number;
  offset?: number;
  length?: number;
}

/** Does the work of a synchronous `fs` function, given its arguments after the first. */
type Operation = (fd: 0 | 1 | 2, ...args: unknown[]) => unknown;

/** Points `fs` at the student's standard streams, since the real ones carry the protocol. */
export function redirectStandardFiles(files: typeof fs): void {
  const redirect = (name: string, descriptors: number[], operation: Operation): void => {
    const divert = (owner: object, key: string, perform: Operation): void =>
      replace(owner, key, (original) => (file: unknown, ...args: unknown[]) => {
        const fd = DESCRIPTORS.get(file);
        const isOurs = fd !== undefined && descriptors.includes(fd);
        if (typeof args.at(-1) === 'function') args.push(statements.bind(args.pop() as Callable));
        return isOurs ? perform(fd, ...args) : original(file, ...args);
      });
    divert(files, `${name}Sync`, operation);
    divert(files, name, (fd, ...args) => {
      const done = args.pop() as Callable;
      pristine.nextTick(done, null, operation(fd, ...args), args[0]);
    });
    if (!name.endsWith('File')) return;
    divert(files.promises, name, (...args) => new pristine.Promise((ok) => ok(operation(...args))));
  };

  const write: Operation = (fd, data, ...rest) => {
    const bytes = typeof data === 'string' ? Buffer.from(data) : windowOf(data, rest);
    output.write(fd as 1 | 2, bytes);
    return bytes.length;
  };
  redirect('open', [0, 1, 2], (fd) => fd);
  redirect('close', [0, 1, 2], () => undefined);
  redirect('write', [1, 2], write);
  redirect('writeFile', [1, 2], (fd, data) => void write(fd, data));
  redirect('appendFile', [1, 2], (fd, data) => void write(fd, data));
  redirect('read', [0], (_fd, buffer, ...rest) => {
    const window = windowOf(buffer, rest);
    return window.length === 0 ? 0 : keyboard.read(window.length).copy(window);
  });
  redirect('readFile', [0], (_fd, options) => {
    const { encoding } = optionsOf(options);
    return encoding ? keyboard.readAll().toString(encoding) : keyboard.readAll();
  });

  replace(files, 'createReadStream', (original) => (file: unknown, options: unknown) => {
    const { fd, encoding } = optionsOf(options);
    return DESCRIPTORS.get(fd ?? file) === 0 ? streams.open(encoding) : original(file, options);
  });
  replace(files, 'createWriteStream', (original) => (file: unknown, options: unknown) => {
    const fd = DESCRIPTORS.get(optionsOf(options).fd ?? file);
    return fd ? output.open(fd) : original(file, options);
  });
}

function optionsOf(options: unknown): Options {
  if (typeof options === 'string') return { encoding: options as BufferEncoding };
  return (options as Options | null | undefined) ?? {};
}

/** The part of a buffer that `offset, length` or `{ offset, length }` selects. */
function windowOf(buffer: unknown, [first, second]: unknown[]): Uint8Array {
  const view = buffer as ArrayBufferView;
  const { offset, length } =
    typeof first === 'object' && first
      ? (first as Options)
      : ({ offset: first, length: second } as Options);
  const rest = new Uint8Array(view.buffer, view.byteOffset, view.byteLength).subarray(offset ?? 0);
  return rest.subarray(0, length ?? rest.length);
}
