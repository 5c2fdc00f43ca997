// For containers that give root, but neither namespaces nor Landlock. Each guest is a user of its own
// with no account, so the files' own permissions are the only wall. A filter closes the network.

import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { GraderFault } from '../../model/errors';
import { separateUser } from '../identity';
import { killAll } from '../guest';
import { systemTool } from '../launcher';
import type { Sandbox } from '../sandbox';
import { seccompFilter, socketsOf } from '../seccomp';
import { processorOf } from '../syscalls';
import { numbersIn, readProc, readStat } from '../usage/proc';
import { startOnHost } from './guest';

// Each script prints `ran`, then those of its arguments that are readable, or unreadable.
const LIST_OPEN = 'echo ran; for p; do [ -r "$p" ] || [ -d "$p" -a -x "$p" ] && echo "$p"; done';
const LIST_CLOSED = 'echo ran; for p; do [ -r "$p" ] || echo "$p"; done';

const AF_UNIX = 1;
/** Perl that takes the number of `prctl`, a filter and a command. It sets NO_NEW_PRIVS, then SECCOMP. */
export const INSTALL_FILTER = `
  my ($prctl, $code) = (shift, pack 'H*', shift);
  syscall($prctl, 38, 1, 0, 0, 0) == 0 and syscall($prctl, 22, 2, pack 'S x6 P', length($code) / 8, $code) == 0
    and exec { $ARGV[0] } @ARGV;
  die "$!\\n"`;

/** The `unprivileged` sandbox. If that is unavailable too, `refused` with the reason added. */
export function orUnprivileged(refused: Sandbox, hide: string[]): Sandbox {
  const lacking = (why: string): Sandbox => ({
    ...refused,
    lacking: `${refused.lacking} Nor can the code run as an unprivileged user: ${why}`,
  });
  const setpriv = systemTool('setpriv');
  if (process.getuid?.() !== 0) return lacking('that takes root.');
  if (!setpriv) return lacking('install util-linux, for setpriv.');

  const offline = withoutNetwork();
  if (!offline) return lacking('its network cannot be closed here.');

  const open = askAsGuest(setpriv, LIST_OPEN, hide);
  if (!open) return lacking('this machine does not let root become one.');
  if (open[0]) return lacking(`any user can read ${open[0]}. Close it with chmod 700.`);

  const reachable = new Set<string>();
  return {
    name: 'unprivileged',
    async start(command, limits) {
      const needed = [command.executable, ...command.readable];
      const untried = needed.filter((path) => !reachable.has(path) && existsSync(path));
      const [unreadable] =
        untried.length > 0 ? (askAsGuest(setpriv, LIST_CLOSED, untried) ?? []) : [];
      // Otherwise a runtime that cannot load its own files could pass for a student's mistake.
      if (unreadable) {
        throw new GraderFault(
          `An unprivileged user cannot read ${unreadable}. Install runtimes, and point KATABOOK_CACHE, where every user can read.`,
        );
      }
      for (const path of untried) reachable.add(path);

      const { uid, confiner } = separateUser(setpriv);
      const confine = (): string[] => [...confiner, ...offline];
      const guest = await startOnHost(command, limits, confine, uid);
      let closed: Promise<unknown> | undefined;
      const close = async (): Promise<void> =>
        void (await (closed ??= Promise.all([guest.close(), killProcessesOf(uid)])));
      return { ...guest, close };
    },
  };
}

/** A command that runs the rest with no new privileges and with Unix sockets alone, if that works here. */
function withoutNetwork(): string[] | undefined {
  const [perl, processor] = [systemTool('perl'), processorOf()];
  if (!perl || !processor) return undefined;
  const filter = seccompFilter(processor, { socket: socketsOf(AF_UNIX) }).toString('hex');
  const args = ['-e', INSTALL_FILTER, String(processor.numbers.prctl), filter];
  const works = spawnSync(perl, [...args, '/bin/sh', '-c', ':'], { env: {} }).status === 0;
  return works ? [perl, ...args] : undefined;
}

/** Undefined if the script did not run. */
function askAsGuest(setpriv: string, script: string, paths: string[]): string[] | undefined {
  const [, ...drop] = separateUser(setpriv).confiner;
  const { stdout } = spawnSync(setpriv, [...drop, '/bin/sh', '-c', script, 'sh', ...paths], {
    encoding: 'utf8',
  });
  const [proof, ...lines] = (stdout ?? '').trimEnd().split('\n');
  return proof === 'ran' ? lines : undefined;
}

/** Kills by user, since a process can leave its process tree but not its user. */
function killProcessesOf(uid: number): Promise<void> {
  return killAll(() =>
    numbersIn('/proc').filter(
      (pid) =>
        readProc(`/proc/${pid}/status`).includes(`\nUid:\t${uid}\t`) &&
        readStat(`/proc/${pid}`)?.state !== 'Z',
    ),
  );
}
