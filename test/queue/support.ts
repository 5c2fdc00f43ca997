// A real Redis on loopback, and real workers, which end with the tests at the latest.

import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { folderWith, REPOSITORY } from '../support/files';

const KATABOOK = [
  ...['--require', join(REPOSITORY, 'scripts', 'register.js')],
  join(REPOSITORY, 'graders', 'cli', 'main.ts'),
];
const running = new Set<ChildProcess>();
process.once('exit', () => running.forEach((child) => child.kill('SIGKILL')));

function start(command: string, args: string[], options = {}) {
  const child = spawn(command, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options });
  running.add(child);
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (log += chunk));
  const ended = once(child, 'close').then(([status]) => (running.delete(child), status));
  return {
    child,
    ended,
    log: () => log,
    says: (text: string) =>
      until(() => {
        if (!log.includes(text) && !running.has(child)) throw new Error(`It ended:\n${log}`);
        return log.includes(text);
      }),
    stop: (signal: NodeJS.Signals = 'SIGKILL') => (child.kill(signal), ended),
  };
}

export async function until(holds: () => boolean | Promise<boolean>) {
  for (const deadline = Date.now() + 100_000; !(await holds()); await sleep(25))
    if (Date.now() > deadline) throw new Error(`This never came true: ${holds}`);
}

export async function stopAll() {
  await Promise.all([...running].map((child) => (child.kill('SIGKILL'), once(child, 'close'))));
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as { port: number };
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** It saves nothing, so a restart loses everything. */
export async function startRedis(port: number, ...args: string[]) {
  const settings = ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '', ...args];
  const server = start('redis-server', settings, { cwd: folderWith() });
  await server.says('Ready to accept');
  return server;
}

export async function withClient<T>(url: string, use: (redis: Redis) => Promise<T>) {
  const redis = new Redis(url);
  return use(redis).finally(() => redis.disconnect());
}

export function startKatabook(args: string[], cwd = folderWith(), env = {}) {
  return start(process.execPath, [...KATABOOK, ...args], { cwd, env: { ...process.env, ...env } });
}

/** In an empty folder, since a worker has no course. */
export async function startWorker(url: string, env = {}) {
  const worker = startKatabook(['worker', '--queue', url, '--jobs', '1'], folderWith(), env);
  await worker.says('Ready for jobs');
  return worker;
}
