// On Windows, measures this process for the grader (see windows/meter.ts), and ends its descendants
// with it. The readings come from a worker thread, since the student's code may never yield.

import type { ChildProcess, spawnSync } from 'node:child_process';
import type { EventEmitter } from 'node:events';
import { type Callable, isRecord, pristine, replace } from './realm';

const [CONNECTED, WORKERS, CHILDREN, MAY_HAVE_CHILDREN] = [0, 1, 2, 3];
const CONNECT_MS = 60_000;

const WORKER = `
  const { pipe, counts, systemRoot } = require('node:worker_threads').workerData;
  const socket = require('node:net').connect(pipe, () => {
    Atomics.store(counts, ${CONNECTED}, 1);
    Atomics.notify(counts, ${CONNECTED});
  });
  socket.on('error', () => {}).on('data', () => {
    const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
    const cpuMs = Math.round((userCPUTime + systemCPUTime) / 1000);
    const processes = 1 + counts[${CHILDREN}];
    const threads = processes + counts[${WORKERS}];
    socket.write([cpuMs, process.memoryUsage.rss(), maxRSS * 1024, processes, threads].join(' ') + '\\n');
  }).on('close', () => {
    // A child ends with this process, in Node's job object. What a child starts escapes from that.
    if (counts[${MAY_HAVE_CHILDREN}]) {
      const args = ['/f', '/t', '/pid', String(process.pid)];
      const options = { stdio: 'ignore', windowsHide: true };
      require('node:child_process').spawnSync(systemRoot + '/System32/taskkill.exe', args, options);
    }
    process.kill(process.pid, 'SIGKILL');
  });`;

let counts: Int32Array | undefined;

export function start(): void {
  const { KATABOOK_METER: pipe, SystemRoot: systemRoot } = process.env;
  if (!pipe) return;
  delete process.env.KATABOOK_METER;
  const shared = (counts = new Int32Array(new SharedArrayBuffer(16)));
  const { Worker } = require('node:worker_threads') as typeof import('node:worker_threads');
  const workerData = { pipe, counts, systemRoot };
  new Worker(WORKER, { eval: true, execArgv: [], workerData, stdout: true, stderr: true }).unref();
  Atomics.wait(shared, CONNECTED, 0, CONNECT_MS);

  const channels = require('node:diagnostics_channel') as typeof import('node:diagnostics_channel');
  channels.subscribe('worker_threads', (message) =>
    count(WORKERS, (message as { worker: EventEmitter }).worker),
  );
  // The end of input means that the grader has gone, which the worker is about to hear too.
  replace(pristine, 'exit', (exit) => (code: number) => {
    if (shared[MAY_HAVE_CHILDREN]) Atomics.wait(shared, CONNECTED, 1, CONNECT_MS);
    exit(code);
  });
}

/** Keeps children in Node's job object, and keeps a console window from opening for each. */
export function watchChildren(library: object): void {
  if (!counts) return;
  counts[MAY_HAVE_CHILDREN] = 1;
  const settings = { detached: false, windowsHide: true };
  for (const name of ['spawnSync', 'execSync', 'execFileSync']) {
    replace(library, name, (original) => (...args: Parameters<typeof spawnSync>) => {
      const others = args.filter((arg) => arg !== undefined && !isRecord(arg));
      return original(...others, { ...(args.find(isRecord) as object), ...settings });
    });
  }
  const { prototype } = Reflect.get(library, 'ChildProcess') as Callable;
  replace(
    prototype as object,
    'spawn',
    (spawn) =>
      function (this: ChildProcess, options: object) {
        const result = spawn.call(this, { ...options, ...settings });
        if (this.pid !== undefined) count(CHILDREN, this);
        return result;
      },
  );
}

function count(kind: number, running: EventEmitter): void {
  Atomics.add(counts!, kind, 1);
  running.once('exit', () => Atomics.sub(counts!, kind, 1));
}
