// Whether a program waits for input, told from the system call in which each of its threads sleeps.

import { readlinkSync } from 'node:fs';
import { numbersIn, readProc, readStat } from '../../../sandbox/usage/proc';

interface SyscallNumbers {
  /** `read`, `readv` and `splice`, whose first argument is the descriptor. */
  reads: number[];
  /** The kinds of `epoll_wait`, whose first argument lists the descriptors in /proc. */
  epolls: number[];
  /** `poll` and `select`, each with the argument that is 0 when it is only a way to sleep. */
  polls: Record<number, number>;
}

const CALLS: Partial<Record<string, SyscallNumbers>> = {
  x64: { reads: [0, 19, 275], epolls: [232, 281, 441], polls: { 7: 1, 271: 1, 23: 0, 270: 0 } },
  arm64: { reads: [63, 65, 76], epolls: [22, 441], polls: { 73: 1, 72: 0 } },
};
const calls = CALLS[process.arch];

export const knowsSystemCalls = calls !== undefined;

/**
 * Describes the sleeping threads if one of them is reading the pipe, or else gives undefined.
 * Threads are read one by one, so the caller trusts only two equal snapshots in a row.
 */
export function waitSnapshot(pid: number, inputPipe: number): string | undefined {
  const input = linkOf(`/proc/self/fd/${inputPipe}`);
  let waits = false;
  let snapshot = '';
  for (const member of processTreeOf(pid)) {
    for (const id of numbersIn(`/proc/${member}/task`)) {
      const thread = `/proc/${member}/task/${id}`;
      const status = readProc(`${thread}/status`);
      if (/^State:\s*[RD]/m.test(status)) return undefined;
      const call = readProc(`${thread}/syscall`);
      const reads = readsInput(member, call, input);
      waits ||= reads;
      // A runtime's housekeeping threads wake all the time, but always to the same call.
      snapshot += `${thread} ${call.split(' ')[0]} ${reads ? /^voluntary.*/m.exec(status) : ''}\n`;
    }
  }
  return waits ? snapshot : undefined;
}

/** A process and its descendants. Not every kernel lists a process's children, so all are read. */
function processTreeOf(root: number): number[] {
  const all = numbersIn('/proc').map((pid) => ({ pid, parent: readStat(`/proc/${pid}`)?.parent }));
  const tree = new Set([root]);
  for (const member of tree) {
    for (const { pid, parent } of all) if (parent === member) tree.add(pid);
  }
  return [...tree];
}

function readsInput(pid: number, call: string, input: string | undefined): boolean {
  const [number = NaN, ...args] = call.split(' ').map((word) => parseInt(word));
  const isInput = (descriptor: unknown): boolean =>
    linkOf(`/proc/${pid}/fd/${descriptor}`) === input;
  if (calls?.reads.includes(number)) return isInput(args[0]);
  if (calls?.epolls.includes(number)) {
    const watched = readProc(`/proc/${pid}/fdinfo/${args[0]}`).matchAll(/^tfd:\s*(\d+)/gm);
    return [...watched].some(([, descriptor]) => isInput(descriptor));
  }
  // Which descriptors these watch is not shown, so any is taken to be the input.
  const count = calls?.polls[number];
  return count !== undefined && args[count] !== 0 && isInput(0);
}

function linkOf(path: string): string | undefined {
  try {
    return readlinkSync(path);
  } catch {
    return undefined;
  }
}
