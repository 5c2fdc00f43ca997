import { randomInt } from 'node:crypto';
import { statSync } from 'node:fs';
import { release } from 'node:os';
import { ancestors, isShown, type View } from './view';

/** The user that a guest runs as. */
export interface GuestUser {
  uid: number;
  gid: number;
  /** The user again, where it is not the grader's, so that files need a `chown`. */
  owner?: number;
  /** Whether the kernel counts and caps this guest's processes on their own. */
  countsProcesses: boolean;
  bubblewrapArgs: string[];
  /** The command, if any, that changes to this user inside. */
  confiner: string[];
}

// A range of uids above those of accounts and containers, and below the signed 32-bit limit.
const SPARE_USERS = [0x70000000, 0x7ffe0000] as const;

/** A random unused user, for a grader that is root: the kernel's process limit exempts root. */
export function separateUser(setpriv: string): GuestUser {
  const id = randomInt(...SPARE_USERS);
  return {
    uid: id,
    gid: id,
    owner: id,
    countsProcesses: true,
    bubblewrapArgs: [
      ...['--cap-drop', 'ALL'],
      ...['CAP_SETUID', 'CAP_SETGID', 'CAP_SETPCAP'].flatMap((name) => ['--cap-add', name]),
    ],
    confiner: [
      ...[setpriv, `--reuid=${id}`, `--regid=${id}`, '--clear-groups'],
      ...['--inh-caps=-all', '--bounding-set=-all', '--'],
    ],
  };
}

/** The grader's own user, with no capabilities. */
export function sameUser(setuidBubblewrap: boolean): GuestUser {
  const [major = 0, minor = 0] = release().split('.').map(Number);
  // Before Linux 5.14, or with no user namespace, all of the user's processes count together.
  const countsByNamespace = (major > 5 || (major === 5 && minor >= 14)) && !setuidBubblewrap;
  const uid = process.getuid!();
  return {
    uid,
    gid: process.getgid!(),
    countsProcesses: countsByNamespace && uid !== 0,
    bubblewrapArgs: ['--unshare-user-try', ...(uid === 0 ? ['--cap-drop', 'ALL'] : [])],
    confiner: [],
  };
}

/** Whether a separate user could reach and read all of these paths inside a sandbox. */
export function openToOthers(paths: string[], { rules }: View): boolean {
  return paths
    .flatMap((path) => [...ancestors(path).filter((folder) => isShown(rules, folder)), path])
    .every(isOpenToAll);
}

/** Whether a separate user could pass through a folder. */
export function mayEnter(folder: string): boolean {
  const stats = statSync(folder, { throwIfNoEntry: false });
  return !stats || (stats.mode & 0o001) !== 0;
}

function isOpenToAll(path: string): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return true;
  const needed = stats.mode & 0o100 ? 0o005 : 0o004;
  return (stats.mode & needed) === needed;
}
