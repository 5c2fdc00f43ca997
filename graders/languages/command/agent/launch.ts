import { type ChildProcess, spawn } from 'node:child_process';
import { closeSync, constants, openSync, readSync } from 'node:fs';
import { Socket } from 'node:net';
import type { Readable, Writable } from 'node:stream';
import { type Runnable, SHELL_NAME } from '../program';
import type { MachineFeatures } from './machine';

const { O_RDONLY, O_WRONLY, O_NONBLOCK } = constants;

export interface LaunchOptions {
  start: Runnable['start'];
  args: string[];
  seed: number;
  /** More input may follow, once the program waits for it. */
  attended: boolean;
  machine: MachineFeatures;
}

export interface LaunchedProcess {
  child: ChildProcess;
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  /** The pipe on which `startup.c` reports a crash and the peak memory. */
  report?: Readable;
}

export function launch(options: LaunchOptions): LaunchedProcess {
  const { start, seed, machine } = options;
  const [command = '', ...args] = [...machine.noAslr, ...commandOf(options)];
  // The seed is padded to a fixed length, since the environment's size moves the stack.
  const env: NodeJS.ProcessEnv = { ...process.env, KATABOOK_SEED: String(seed).padStart(10, '0') };
  delete env.ELECTRON_RUN_AS_NODE;

  const ends = machine.pipes?.map(openEnds);
  const standard = ends?.map(({ theirs }) => theirs) ?? (['pipe', 'pipe', 'pipe'] as const);
  const stdio = [...standard, 'native' in start ? ('pipe' as const) : ('ignore' as const)];
  // In a group of its own, a program that signals its group does not hit the agent.
  const child = spawn(command, args, { env, stdio, detached: process.platform === 'linux' });
  for (const { theirs } of ends ?? []) closeSync(theirs);

  const [stdin, stdout, stderr] = (ends?.map(({ ours }) => ours) ?? child.stdio) as Socket[];
  return { child, stdin, stdout, stderr, report: child.stdio[3] ?? undefined } as LaunchedProcess;
}

/** Whether the shell can `exec` the command, so that signals and memory are the program's own. */
export function isSimple(command: string): boolean {
  return !/[;&|()\n]|^\w+=|^exec /.test(command.replace(/'[^']*'|"[^"]*"|[<>]&/g, ''));
}

function commandOf({ start, args, attended, machine }: LaunchOptions): string[] {
  if ('native' in start) return [`./${start.native}`, ...args];
  const script =
    (isSimple(start.shell) ? 'exec ' : '') +
    start.shell +
    (start.shell.includes('$@') || args.length === 0 ? '' : ' "$@"');
  return [...(attended ? machine.unbuffer : []), '/bin/sh', '-c', script, SHELL_NAME, ...args];
}

function openEnds(pipe: number, stream: number): { ours: Socket; theirs: number } {
  // Empties it of the previous program's data, such as input that it never read.
  const scrap = Buffer.alloc(65_536);
  while (readSync(pipe, scrap) > 0);
  const open = (flags: number): number => openSync(`/proc/self/fd/${pipe}`, flags | O_NONBLOCK);
  const [writing, reading] = [open(O_WRONLY), open(O_RDONLY)];
  return stream === 0
    ? { ours: new Socket({ fd: writing, readable: false }), theirs: reading }
    : { ours: new Socket({ fd: reading, writable: false }), theirs: writing };
}
