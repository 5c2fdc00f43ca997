import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { openSandbox } from '../../graders/sandbox';
import { bubblewrapSandboxes } from '../../graders/sandbox/bubblewrap/bubblewrap';
import { landlockSandboxes } from '../../graders/sandbox/landlock/landlock';
import type { Command, Guest, ProcessLimits, Sandbox, Usage } from '../../graders/sandbox/sandbox';
import { findOnPath } from '../../graders/system/programs';

export const LIMITS: ProcessLimits = { memoryMB: 64, diskMB: 2, processes: 8 };
export const bwrap = findOnPath('bwrap')[0];

/** A sandbox to test. `abi` makes Landlock act as on an older kernel. */
export interface Kind {
  name: 'bubblewrap' | 'landlock' | 'none';
  title: string;
  abi?: number;
}

export const BUBBLEWRAP: Kind = { name: 'bubblewrap', title: 'bubblewrap' };
export const LANDLOCK: Kind = { name: 'landlock', title: 'Landlock' };
export const NONE: Kind = { name: 'none', title: 'no sandbox' };
export const landlockAt = (abi: number): Kind => ({
  ...LANDLOCK,
  title: `Landlock's ABI ${abi}`,
  abi,
});

export function needOf({ name }: Kind): string {
  return name === 'none' ? 'linux' : name;
}

/** The environment in which Katabook chooses this sandbox. */
export function choosing({ name, abi }: Kind): Record<string, string> {
  return name === 'landlock' ? { PATH: '/nonexistent', KATABOOK_LANDLOCK_ABI: `${abi ?? ''}` } : {};
}

async function withEnvironment<T>(added: Record<string, string>, work: () => Promise<T>) {
  const { env } = process;
  process.env = { ...env, ...added };
  try {
    return await work();
  } finally {
    process.env = env;
  }
}

export async function open(kind: Kind, hide: string[] = []): Promise<Sandbox> {
  const isolate = kind.name !== 'none';
  const sandbox = await withEnvironment(choosing(kind), () => openSandbox({ isolate, hide }));
  if (sandbox.name !== kind.name) throw new Error(`Got ${sandbox.name}. ${sandbox.lacking}`);
  return sandbox;
}

/** As root there are two ways to run a guest, and each must keep the same promises. */
export async function waysOf(kind: Kind): Promise<Sandbox[]> {
  if (kind.name === 'bubblewrap') return bubblewrapSandboxes(bwrap!, []);
  return (await withEnvironment(choosing(kind), () => landlockSandboxes([]))) as Sandbox[];
}

export function command(executable: string, args: string[], readable: string[] = []): Command {
  const overhead = { memoryMB: 32, threads: 4 };
  return { executable: realpathSync(executable), args, readable, overhead };
}

export function shell(script: string, readable: string[] = []): Command {
  return command('/bin/sh', ['-c', script], readable);
}

let interpreter: string[] | undefined;

export function python(script: string): Command {
  const ask = 'import sys; print(sys.executable, sys.base_prefix, sep="\\n")';
  interpreter ??= execFileSync('python3', ['-c', ask], { encoding: 'utf8' }).split('\n');
  const source = `import os, sys, time\n${script}`;
  return command(interpreter[0]!, ['-S', '-u', '-c', source], [interpreter[1]!]);
}

export async function finish(guest: Guest) {
  const [stdout, stderr, exit] = await Promise.all([
    text(guest.stdout),
    text(guest.stderr),
    guest.exited,
  ]);
  return { stdout, stderr, ...exit };
}

export async function run(sandbox: Sandbox, what: Command, limits = LIMITS) {
  const guest = await sandbox.start(what, limits);
  try {
    return await finish(guest);
  } finally {
    await guest.close();
  }
}

/** The next thing that a guest prints. */
export function said(guest: Pick<Guest, 'stdout'>): Promise<string> {
  return new Promise((resolve) => guest.stdout.once('data', (chunk) => resolve(`${chunk}`.trim())));
}

export async function until(condition: () => unknown): Promise<void> {
  for (let tries = 0; !(await condition()); tries++) {
    if (tries > 3000) throw new Error(`Never came true: ${condition}`);
    await sleep(10);
  }
}

export async function usageWhen(guest: Guest, condition: (usage: Usage) => unknown) {
  let usage: Usage | undefined;
  await until(async () => (usage = await guest.usage()) && condition(usage));
  return usage!;
}

/** A sleep that ends by itself, with a length that tells it from every other process. */
export function markedSleep(): { line: string; running: () => number } {
  const seconds = `60.${process.pid}${process.hrtime.bigint()}`;
  const isIt = (pid: string) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'latin1') === `sleep\0${seconds}\0`;
    } catch {
      return false;
    }
  };
  const pids = () => readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  return { line: `sleep ${seconds}`, running: () => pids().filter(isIt).length };
}

/** Gives guests, folders and settings that are undone after each test. */
export function scope() {
  const undo: (() => unknown)[] = [];
  afterEach(async () => {
    for (const step of undo.splice(0).reverse()) await step();
  });
  return {
    later: (step: () => unknown) => void undo.push(step),
    async start(sandbox: Sandbox, what: Command, limits = LIMITS): Promise<Guest> {
      const guest = await sandbox.start(what, limits);
      undo.push(() => guest.close());
      return guest;
    },
    /** Open to every user, so that only a sandbox can keep a guest out. */
    folder(files: Record<string, string> = {}): string {
      const folder = realpathSync(mkdtempSync(join(tmpdir(), 'katabook-test-')));
      undo.push(() => rmSync(folder, { recursive: true, force: true }));
      for (const [path, content] of Object.entries(files)) {
        mkdirSync(dirname(join(folder, path)), { recursive: true });
        writeFileSync(join(folder, path), content);
      }
      for (const path of ['', ...readdirSync(folder, { recursive: true, encoding: 'utf8' })]) {
        chmodSync(join(folder, path), 0o777);
      }
      return folder;
    },
    setEnv(name: string, value: string): void {
      const old = process.env[name];
      undo.push(() => (old === undefined ? delete process.env[name] : (process.env[name] = old)));
      process.env[name] = value;
    },
  };
}
