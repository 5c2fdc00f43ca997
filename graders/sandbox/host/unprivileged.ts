// For containers, which often give root but refuse namespaces. Each guest is a user of its own with
// no account, so the files' own permissions are the only wall: it keeps the network, and shares /tmp.

import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { GraderFault } from '../../model/errors';
import { separateUser } from '../bubblewrap/identity';
import { GuardedFolder } from '../folder/guarded-folder';
import { PinnedPath } from '../folder/pinned-path';
import { systemTool } from '../launcher';
import type { Command, Guest, ProcessLimits, Sandbox } from '../sandbox';
import { numbersIn, readProc, readStat } from '../usage/proc';
import { startOnHost } from './guest';
import { killAll } from './process-tree';

// Each script prints `ran`, then those of its arguments that are readable, or unreadable.
const LIST_OPEN = 'echo ran; for p; do [ -r "$p" ] || [ -d "$p" -a -x "$p" ] && echo "$p"; done';
const LIST_CLOSED = 'echo ran; for p; do [ -r "$p" ] || echo "$p"; done';

interface PrivilegeTools {
  setpriv: string;
  prlimit: string;
}

/** The `unprivileged` sandbox. If that is unavailable too, `refused` with the reason added. */
export function orUnprivileged(refused: Sandbox, hide: string[]): Sandbox {
  const lacking = (why: string): Sandbox => ({
    ...refused,
    lacking: `${refused.lacking} Nor can the code run as an unprivileged user: ${why}`,
  });
  const [setpriv, prlimit] = [systemTool('setpriv'), systemTool('prlimit')];
  if (process.getuid?.() !== 0) return lacking('that takes root.');
  if (!setpriv || !prlimit) return lacking('install util-linux, for setpriv and prlimit.');

  const open = askAsGuest(setpriv, LIST_OPEN, hide);
  if (!open) return lacking('this machine does not let root become one.');
  if (open[0]) return lacking(`any user can read ${open[0]}. Close it with chmod 700.`);

  const reachable = new Set<string>();
  return {
    name: 'unprivileged',
    async start(command, limits) {
      const needed = [command.executable, ...command.readable];
      const untried = needed.filter((path) => !reachable.has(path) && existsSync(path));
      const [closed] = untried.length > 0 ? (askAsGuest(setpriv, LIST_CLOSED, untried) ?? []) : [];
      // Otherwise a runtime that cannot load its own files could pass for a student's mistake.
      if (closed) {
        throw new GraderFault(
          `An unprivileged user cannot read ${closed}. Install runtimes, and point KATABOOK_CACHE, where every user can read.`,
        );
      }
      for (const path of untried) reachable.add(path);
      return startAsOtherUser(command, limits, { setpriv, prlimit });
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

async function startAsOtherUser(
  command: Command,
  limits: ProcessLimits,
  { setpriv, prlimit }: PrivilegeTools,
): Promise<Guest> {
  const { uid, confiner } = separateUser(setpriv);
  const tasks = 2 * (limits.processes + command.overhead.threads) + 16;
  let folder: GuardedFolder | undefined;
  const confine = (guestPath: string): string[] => {
    const options = { guestPath, diskMB: limits.diskMB, ownFileSystem: false, owner: uid };
    folder = new GuardedFolder(PinnedPath.hold(guestPath), options);
    return [prlimit, `--nproc=${tasks}`, setpriv, '--no-new-privs', ...confiner.slice(1)];
  };
  const guest = await startOnHost(command, limits, confine).catch((error: unknown) => {
    folder?.release();
    throw error;
  });

  let closed: Promise<void> | undefined;
  const close = async (): Promise<void> => {
    await Promise.all([guest.close(), killProcessesOf(uid)]);
    folder?.release();
  };
  return { ...guest, folder: folder ?? guest.folder, close: () => (closed ??= close()) };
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
