// Turns a program's exit into the reply to `run`.

import { spawnSync } from 'node:child_process';
import { constants } from 'node:os';
import type { Frame } from '../../../model/result';
import type { Reply } from '../../../runtime/protocol/messages';
import { placeFinder } from '../places';
import { type AgentSettings, failedToStart, type Runnable, sourceAt } from '../program';
import { describeCrash } from './crashes';
import { isSimple } from './launch';

/** The memory that a runtime uses before the student's code starts. */
const RUNTIME_MB = { native: 8, other: 64 };
const OUTSIDE_SIGNALS = ['SIGKILL', 'SIGTERM', 'SIGINT', 'SIGHUP', 'SIGQUIT'];
const UNCAUGHT =
  /terminate called after throwing an instance of '(.+)'\n(?: {2}what\(\): {2}([^]*))?|uncaught exception of type (\S+?)(?:: ([^]*))?\n/;
const MAX_FRAMES = 200;

export interface ProgramExit {
  code: number | null;
  signal: string | null;
  /** The end of its standard error. */
  stderr: string;
  /** From `startup.c`. */
  report: string;
  peakMemoryMB: number;
}

type RunContext = AgentSettings & Pick<Runnable, 'start'> & { sources: string[] };

export function isOverMemory(peakMB: number, { memoryMB, start }: RunContext): boolean {
  return peakMB > memoryMB + RUNTIME_MB['native' in start ? 'native' : 'other'];
}

export function exitReply(exit: ProgramExit, context: RunContext): Reply {
  const { code, stderr, report } = exit;
  const { start, sources } = context;
  const isNative = 'native' in start;
  const signal = signalOf(exit, start);
  const uncaught =
    signal === 'SIGABRT' ? UNCAUGHT.exec(stderr)?.slice(1).filter(Boolean) : undefined;

  const peakMB = parseInt(/^peak (\w+)/m.exec(report)?.[1] ?? '0', 16) / 1024;
  // The system gives up on loading a program whose global variables do not fit.
  const neverLoaded =
    isNative && signal === 'SIGSEGV' && process.platform === 'linux' && report === '';
  if (
    isOverMemory(Math.max(peakMB, exit.peakMemoryMB), context) ||
    neverLoaded ||
    uncaught?.[0] === 'std::bad_alloc'
  ) {
    const message = `Your code needed more than its ${context.memoryMB} MB of memory. Look for a huge array, or for memory that is taken again and again.`;
    return { fault: { status: 'memory', message } };
  }
  if (
    code !== null &&
    (isNative && process.platform === 'linux' ? report === '' : failedToStart(code, stderr))
  )
    return notStarted(stderr.trim());
  if (!signal) return exited(code ?? 0, isNative ? '' : stderr, sources);

  if (OUTSIDE_SIGNALS.includes(signal))
    return { broken: `The program was killed from outside (${signal}).` };
  if (signal === 'SIGXFSZ') {
    const message = `Your code reached the disk limit: its files may take up ${context.diskMB} MB in all.`;
    return { fault: { status: 'limit', message } };
  }
  const trace = isNative ? traceOfCrash(start.native, report, sources) : placesIn(stderr, sources);
  if (uncaught) {
    const [type = '', message = ''] = uncaught;
    return {
      exited: 128 + constants.signals.SIGABRT,
      thrown: { types: [type], message: message.trim(), trace },
    };
  }
  const where = /^signal \w+ (\w+)/m.exec(report)?.[1];
  return { fault: { status: 'error', message: describeCrash(signal, where, stderr), trace } };
}

function signalOf(
  { code, signal, report }: ProgramExit,
  start: Runnable['start'],
): string | undefined {
  // Unwinding a damaged stack can raise a second signal, so report the first.
  const first = /^signal (\w+)/m.exec(report)?.[1];
  if (signal && first) return signalNumbered(parseInt(first, 16)) ?? signal;
  const isFromShell = 'shell' in start && !isSimple(start.shell) && code !== null;
  return signal ?? (isFromShell ? signalNumbered(code - 128) : undefined);
}

function signalNumbered(wanted: number): string | undefined {
  return Object.entries(constants.signals).find(([, number]) => number === wanted)?.[0];
}

/** Most runtimes end an uncaught error with a message that names a line of the source. */
function exited(code: number, stderr: string, sources: string[]): Reply {
  const trace = code === 0 ? [] : placesIn(stderr, sources);
  if (trace.length === 0) return { exited: code };
  const message = stderr.replaceAll(`${process.cwd()}/`, '').trim();
  return { exited: code, thrown: { types: ['an error'], message, trace } };
}

function placesIn(stderr: string, sources: string[]): Frame[] {
  const findPlace = placeFinder(sources);
  return stderr
    .split('\n')
    .flatMap((text) => findPlace(text) ?? [])
    .map(({ file, line }) => ({ file, line }))
    .slice(0, MAX_FRAMES);
}

/** Turns a crash's addresses into source lines. Empty where the system has no addr2line. */
function traceOfCrash(executable: string, report: string, sources: string[]): Frame[] {
  const addresses = [...report.matchAll(/^frame ([\da-f]+)/gm)].map(
    ([, address]) => `0x${address}`,
  );
  if (addresses.length === 0) return [];
  const { stdout } = spawnSync('addr2line', ['-Cfi', '-e', `./${executable}`, ...addresses], {
    encoding: 'utf8',
    timeout: 5000,
    killSignal: 'SIGKILL',
  });
  return [...(stdout ?? '').matchAll(/^(.*)\n(.*):(\d+|\?).*\n/gm)]
    .flatMap(([, name = '', path = '', line]) => {
      const file = sourceAt(path.replace(`${process.cwd()}/`, ''), sources);
      return file && Number(line) > 0
        ? { file, line: Number(line), name: name.replace(/\(.*/, '') }
        : [];
    })
    .slice(0, MAX_FRAMES);
}

export function notStarted(cause: string): Reply {
  return {
    broken: `The program could not be started. Install what it lacks, or check the language in exercise.yaml. ${cause}`,
  };
}
