// Detects the optional Linux features that the agent uses to run a program.

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { constants, existsSync, openSync } from 'node:fs';
import { readProc } from '../../../sandbox/usage/proc';
import { knowsSystemCalls } from './waiting';

/** A shell script that opens three pipes as descriptors 3 to 5, prints its pid, and waits. */
const HOLD_PIPES = `exec 9<&0; : | { exec 3<&0; : | { exec 4<&0; : | { exec 5<&0
  exec /bin/sh -c 'echo $$; read _ <&9'; }; }; }`;

export interface MachineFeatures {
  /**
   * Real pipes for the three streams, each of which can be opened anew through /proc. Node makes
   * only sockets, and a program that has those cannot open /dev/stdin or /dev/stderr.
   */
  pipes?: number[];
  seesWaiting: boolean;
  /** The command prefix that turns off address randomization, so that memory bugs repeat. */
  noAslr: string[];
  /** The command prefix that unbuffers C's standard output, so that prompts appear at once. */
  unbuffer: string[];
}

export async function detectFeatures(): Promise<MachineFeatures> {
  if (process.platform !== 'linux') return { seesWaiting: false, noAslr: [], unbuffer: [] };
  const noAslr = ['/usr/bin/setarch', '-R'];
  const canDisableAslr = spawnSync('/usr/bin/setarch', ['-R', '/bin/sh', '-c', ':']).status === 0;
  return {
    ...(await createPipes().catch(() => ({ seesWaiting: false }))),
    noAslr: canDisableAslr ? noAslr : [],
    unbuffer: existsSync('/usr/bin/stdbuf') ? ['/usr/bin/stdbuf', '-o0'] : [],
  };
}

async function createPipes(): Promise<Pick<MachineFeatures, 'pipes' | 'seesWaiting'>> {
  const shell = spawn('/bin/sh', ['-c', HOLD_PIPES], { stdio: ['pipe', 'pipe', 'ignore'] });
  const ended = once(shell, 'exit');
  try {
    const holder = Number(String(await Promise.race([once(shell.stdout, 'data'), ended])));
    const flags = constants.O_RDONLY | constants.O_NONBLOCK;
    return {
      pipes: [3, 4, 5].map((number) => openSync(`/proc/${holder}/fd/${number}`, flags)),
      seesWaiting: knowsSystemCalls && readProc(`/proc/${holder}/syscall`) !== '',
    };
  } finally {
    shell.stdin.end();
    await ended;
  }
}
