// Runs a `tool` case's command. It has no agent: a shell in the sandbox starts it, and is held to the limits.

import { randomBytes } from 'node:crypto';
import { constants } from 'node:os';
import { posix } from 'node:path';
import type { ToolJob, ToolRun } from '../cases/suite-context';
import { type CommandAccess, commandAccess, shellPath } from '../languages/command-access';
import type { Limits } from '../model/exercise';
import { Budget, type Sharing } from '../runtime/host/budget';
import { Ticker } from '../runtime/host/ticker';
import * as faults from '../runtime/protocol/faults';
import type { Breach } from '../runtime/protocol/link';
import { diskUsageOf } from '../sandbox/folder/guarded-folder';
import type { Guest } from '../sandbox/sandbox';
import type { LanguageContext } from './language-context';

/** The shell, its subshells and the two copies of `cat`. */
const OVERHEAD = { memoryMB: 16, threads: 8, processes: 8 };
const PROGRAMS = '.katabook-bin';
const KILLED = 128 + constants.signals.SIGKILL;
/** Real-time signals aside, so that a tool's own status such as 254 is not taken for one. */
const LAST_SIGNAL = 31;

type Attempt = ToolRun & { doubtful?: boolean };

export async function runTool(
  context: LanguageContext,
  job: ToolJob,
  limits: Limits,
): Promise<ToolRun> {
  const { gate, isShared } = context;
  const access = await commandAccess(job.command, context);
  const run = (setting: Sharing): Promise<Attempt> =>
    attempt(context, job, access, limits, setting);
  const first = await gate.together(() => run(isShared() ? 'shared' : 'single'));
  return first.doubtful ? gate.alone(() => run('final')) : first;
}

async function attempt(
  { sandbox, signal }: LanguageContext,
  job: ToolJob,
  access: CommandAccess,
  limits: Limits,
  setting: Sharing,
): Promise<Attempt> {
  signal?.throwIfAborted();
  const { env, readable } = access;
  const diskMB = limits.diskMB + Math.ceil(diskUsageOf(job.files) / 2 ** 20);
  const shell = { executable: shellPath(), args: ['-s'], env, readable, terminals: true };
  const guest = await sandbox.start({ ...shell, overhead: OVERHEAD }, { ...limits, diskMB });
  try {
    guest.folder.write(job.files);
    const marker = randomBytes(12).toString('hex');
    const budget = new Budget(limits, setting);
    budget.startFrom(await guest.usage());
    const watching = watch(guest, marker, budget, limits, signal);
    guest.stdin.write(scriptOf(job, access, marker));
    const { status, breach, stdout, stderr } = await watching;
    signal?.throwIfAborted();

    // A file that was left by a run that never ended is no report.
    const written = job.from === undefined || breach ? undefined : guest.folder.read(job.from);
    // The folder's path may differ from run to run.
    const plain = (bytes: Uint8Array): string =>
      new TextDecoder().decode(bytes).replaceAll(`${guest.folder.guestPath}/`, '');
    return {
      status,
      signal: signalOf(status),
      stdout: plain(stdout),
      stderr: plain(stderr),
      written: written && plain(written),
      fault: breach && { status: breach.fault.status, message: breach.fault.message },
      cpuSeconds: budget.cpuSeconds,
      // A machine that is short of memory kills in the same way as the code can.
      doubtful: breach ? breach.doubtful : status === KILLED,
    };
  } finally {
    await guest.close();
  }
}

/**
 * The command writes to pipes, since our sockets cannot be opened as /dev/stdout. The marker ends both
 * streams, so that a process which the command left running holds nothing up.
 */
function scriptOf(
  { command, files, from }: ToolJob,
  access: CommandAccess,
  marker: string,
): string {
  const quote = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;
  const call = (...words: string[]): string => words.map(quote).join(' ');
  const scripts = files.filter(
    ({ bytes }) => Buffer.from(bytes.subarray(0, 2)).toString() === '#!',
  );
  // The sandbox of macOS allows no links.
  const provide = (program: string, place: string): string => {
    const launcher = call('printf', '%s\\n', '#!/bin/sh', `exec ${quote(program)} "$@"`);
    return `${call('ln', '-s', program, place)} 2>/dev/null || { ${launcher} >${quote(place)}; ${call('chmod', '+x', place)}; }`;
  };
  const preparations = [
    call('mkdir', '-p', PROGRAMS, `./${posix.dirname(from ?? '.')}`, ...Object.keys(access.links)),
    ...Object.entries(access.programs).map(([name, path]) => provide(path, `${PROGRAMS}/${name}`)),
    ...Object.entries(access.links).map(([folder, paths]) => call('ln', '-s', ...paths, folder)),
    ...scripts.map(({ path }) => call('chmod', '+x', `./${path}`)),
    `PATH="$PWD/${PROGRAMS}:$PATH"`,
  ];
  const run = `${call(shellPath(), '-c', command, 'tool')} </dev/null 3>&-`;
  const end = `echo "${marker} $? "; echo "${marker} 0 " >&2`;
  return `${preparations.join('\n')}\n{ { ${run}; ${end}; } 2>&1 1>&3 | cat >&2; } 3>&1 | cat\n`;
}

interface Watched {
  status: number;
  breach?: Breach;
  stdout: Buffer;
  stderr: Buffer;
}

async function watch(
  guest: Guest,
  marker: string,
  budget: Budget,
  limits: Limits,
  signal?: AbortSignal,
): Promise<Watched> {
  let stop: (breach?: Breach) => void = () => {};
  const stopped = new Promise<Breach | undefined>((resolve) => (stop = resolve));
  const measure = async (seconds: number, isOver: boolean): Promise<Breach | undefined> => {
    const usage = await guest.usage().catch(() => undefined);
    if (usage) budget.record(usage, seconds);
    else budget.recordWaiting(seconds);
    if (guest.folder.isFull()) return { fault: faults.diskFull(limits) };
    return budget.breach(OVERHEAD, isOver);
  };
  const ticker = new Ticker(async (seconds) => {
    const breach = await measure(seconds, false);
    if (breach || signal?.aborted) stop(breach);
  });

  let room = limits.outputKB * 1024;
  const streams = [guest.stdout, guest.stderr].map((stream) => {
    const seen = { chunks: [] as Buffer[], tail: '', status: undefined as string | undefined };
    stream.on('data', (chunk: Buffer) => {
      if (seen.status !== undefined || room < 0) return;
      seen.chunks.push(chunk.subarray(0, room));
      seen.tail = seen.tail.slice(-2 * marker.length) + chunk.toString('latin1');
      seen.status = new RegExp(`${marker} (\\d+) `).exec(seen.tail)?.[1];
      room -= chunk.length;
      if (room < 0) stop({ fault: faults.tooMuchOutput(limits) });
      else if (streams.every(({ status }) => status !== undefined)) stop();
    });
    return seen;
  });
  // The code can kill the shell, or the subshell that writes the marker.
  let death: NodeJS.Signals | undefined;
  void guest.exited.then((exit) => {
    death = exit.signal;
    stop(death === 'SIGXFSZ' ? { fault: faults.diskFull(limits) } : undefined);
  });

  ticker.start();
  const early = await stopped;
  ticker.stop();
  const breach = early ?? (await measure(0, true));
  const [stdout, stderr] = streams.map(({ chunks }) => {
    const bytes = Buffer.concat(chunks);
    const end = bytes.indexOf(marker);
    return end === -1 ? bytes : bytes.subarray(0, end);
  }) as [Buffer, Buffer];
  const status = Number(streams[0]?.status ?? 128 + constants.signals[death ?? 'SIGKILL']);
  return { status, breach, stdout, stderr };
}

function signalOf(status: number): string | undefined {
  if (status > 128 + LAST_SIGNAL) return undefined;
  return Object.entries(constants.signals).find(([, number]) => number === status - 128)?.[0];
}
