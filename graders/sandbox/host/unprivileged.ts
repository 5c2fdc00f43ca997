// For containers, which often give root but refuse namespaces. Each guest is a user of its own with
// no account, so the files' own permissions are the only wall: it keeps the network, and shares /tmp.

import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { GraderFault } from '../../model/errors';
import { separateUser } from '../bubblewrap/identity';
import { killAll } from '../guest';
import { systemTool } from '../launcher';
import type { Sandbox } from '../sandbox';
import { numbersIn, readProc, readStat } from '../usage/proc';
import { startOnHost } from './guest';

// Each script prints `ran`, then those of its arguments that are readable, or unreadable.
const LIST_OPEN = 'echo ran; for p; do [ -r "$p" ] || [ -d "$p" -a -x "$p" ] && echo "$p"; done';
const LIST_CLOSED = 'echo ran; for p; do [ -r "$p" ] || echo "$p"; done';

/** The `unprivileged` sandbox. If that is unavailable too, `refused` with the reason added. */
export function orUnprivileged(refused: Sandbox, hide: string[]): Sandbox {
  const lacking = (why: string): Sandbox => ({
    ...refused,
    lacking: `${refused.lacking} Nor can the code run as an unprivileged user: ${why}`,
  });
  const setpriv = systemTool('setpriv');
  if (process.getuid?.() !== 0) return lacking('that takes root.');
  if (!setpriv) return lacking('install util-linux, for setpriv.');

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
      const confine = (): string[] => confiner.toSpliced(1, 0, '--no-new-privs');
      const guest = await startOnHost(command, limits, confine, uid);
      let closed: Promise<unknown> | undefined;
      const close = async (): Promise<void> =>
        void (await (closed ??= Promise.all([guest.close(), killProcessesOf(uid)])));
      return { ...guest, close };
    },
  };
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
