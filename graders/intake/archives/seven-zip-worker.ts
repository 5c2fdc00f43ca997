// Runs 7-Zip, as WebAssembly, on one archive. It sees only a file system in memory.

import { parentPort, workerData } from 'node:worker_threads';
import sevenZip from '7z-wasm';

export interface SevenZipTask {
  archive: Uint8Array;
  args: string[];
  /** The thread ends once it has printed more than this. */
  mostBytes: number;
}

/** What 7-Zip prints, in chunks, and then how it ended. */
export type SevenZipMessage = Uint8Array | { status: unknown; errors: string };

/** Emscripten's open file, which its types leave out. */
interface OpenFile {
  stream_ops: { write(file: unknown, heap: Int8Array, offset: number, length: number): number };
}

async function run({ archive, args, mostBytes }: SevenZipTask): Promise<void> {
  const post = (message: SevenZipMessage): void => parentPort?.postMessage(message);
  let [errors, printed] = ['', 0];
  const program = await sevenZip({
    stdin: () => 0,
    printErr: (line) => (errors = `${errors}${line}\n`.slice(-2000)),
  });
  program.FS.writeFile('/archive', archive);
  // The documented hook for standard output is called once for each byte.
  const stdout = (program.FS as unknown as { getStream(fd: number): OpenFile }).getStream(1);
  stdout.stream_ops = {
    ...stdout.stream_ops,
    write(_, heap, offset, length) {
      post(new Uint8Array(heap.subarray(offset, offset + length)));
      if ((printed += length) > mostBytes) process.exit();
      return length;
    },
  };
  const status: unknown = program.callMain([...args, '/archive']);
  post({ status, errors });
}

void run(workerData as SevenZipTask);
