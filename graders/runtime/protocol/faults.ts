// The sentences for what the grader itself finds when it stops student code.

import type { Limits, PartLimits } from '../../model/exercise';
import type { Frame } from '../../model/result';
import { type Fault, MAX_REPLY_BYTES, type Thrown } from './messages';

const MAX_MESSAGE = 1000;

/** A relative limit's seconds differ from run to run, so they stay out of the result. */
export function tooSlow({ seconds, relative }: PartLimits): Fault {
  const used = relative
    ? `over ${relative.times} times the processor time that a good solution needs`
    : `its ${seconds} s of processor time`;
  const message = `Your code was stopped after using ${used}. Look for a loop that never ends, or for a faster way.`;
  return { status: 'timeout', message };
}

export const asleep = (seconds: number): Fault => ({
  status: 'timeout',
  message: `Your code was stopped after waiting for ${seconds} s. Look for a long sleep, or a wait for something that never comes.`,
});

export const outOfMemory = ({ memoryMB }: Limits): Fault => ({
  status: 'memory',
  message: `Your code needed more than its ${memoryMB} MB of memory. Look for a list or a text that grows without end.`,
});

export const tooMuchOutput = ({ outputKB }: Limits): Fault => ({
  status: 'output-limit',
  message: `Your code was stopped after printing more than ${outputKB} KB. Look for a print inside a loop that never ends.`,
});

export const tooManyProcesses = ({ processes }: Limits): Fault => ({
  status: 'limit',
  message: `Your code was stopped at the process limit: it started more than ${processes} processes or threads.`,
});

export const diskFull = ({ diskMB }: Limits): Fault => ({
  status: 'limit',
  message: `Your code reached the disk limit: its files may take up ${diskMB} MB in all.`,
});

export const valueTooLarge = (): Fault => ({
  status: 'limit',
  message: `Your code returned a value over the size limit of ${MAX_REPLY_BYTES / 1024 / 1024} MB.`,
});

export const exitedEarly = (code: number, trace?: Frame[]): Fault => ({
  status: 'exited',
  message: `Your code ended the whole program (exit code ${code}) where it should have returned.`,
  trace,
});

export const crashed = (signal: string): Fault => ({
  status: 'exited',
  message: `Your code crashed the program (${signal}).`,
});

export const threw = (thrown: Thrown): Fault => ({
  status: 'error',
  message: `Your code threw ${describeThrown(thrown)}`,
  trace: thrown.trace,
});

/** For an exception that was thrown once the input had ended. */
export const outOfInput = (message: string): string =>
  `${message.replace(/\.?$/, '.')} It had asked for more input than there was.`;

export function describeThrown({ types, message }: Thrown): string {
  const type = types[0] ?? 'an exception';
  return message === '' ? type : `${type}: ${shorten(message, MAX_MESSAGE)}`;
}

/** Cuts a long text without splitting a character. */
export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…`;
}
