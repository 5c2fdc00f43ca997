import { statSync } from 'node:fs';
import { ancestors, contains, DEVICES, isShown, type View } from '../view';

export const WORK_FOLDER = '/katabook-work';

const DEVICE_LINKS = {
  fd: '/proc/self/fd',
  stdin: '/proc/self/fd/0',
  stdout: '/proc/self/fd/1',
  stderr: '/proc/self/fd/2',
  shm: WORK_FOLDER,
};

const OWN_DEVICES = '/katabook-dev';

/** Bubblewrap makes a new set of pseudo-terminals only as part of a whole /dev. These go before `mounts`. */
export const TERMINAL_MOUNTS = [
  ...['--dev', OWN_DEVICES, '--remount-ro', OWN_DEVICES, '--dir', '/dev'],
  ...['--symlink', `${OWN_DEVICES}/pts`, '/dev/pts'],
  ...['--symlink', `${OWN_DEVICES}/pts/ptmx`, '/dev/ptmx'],
  ...['--symlink', `${OWN_DEVICES}/tty`, '/dev/tty'],
];

/**
 * The arguments that build a guest's file system, in which only the working folder is writable.
 * `madeFiles` gives the descriptor that each file of our own making is read from.
 */
export function mounts(
  view: View,
  madeFiles: Record<string, number>,
  folderBytes: number | undefined,
): string[] {
  const { rules, links } = view;
  const paths = [...rules, ...links].map(({ path }) => path);
  const made = new Set<string>();
  // Make the parent folders ourselves: bubblewrap's would be closed to a guest of another user.
  const parentsOf = (path: string): string[] =>
    ancestors(path)
      .filter((folder) => !isShown(rules, folder) && !made.has(folder) && made.add(folder))
      .flatMap((folder) => ['--dir', folder]);
  const isFree = (folder: string): boolean => !paths.some((path) => contains(folder, path));
  const link = (path: string, target: string): string[] =>
    isFree(path) ? [...parentsOf(path), '--symlink', target, path] : [];
  const masks = rules.filter(({ path, shown }) => !shown && statSync(path).isDirectory());

  return [
    ...rules.flatMap((rule) => [
      ...parentsOf(rule.path),
      ...(masks.includes(rule)
        ? ['--tmpfs', rule.path]
        : ['--ro-bind', rule.shown ? rule.path : '/dev/null', rule.path]),
    ]),
    ...links.flatMap(({ path, target }) => [...parentsOf(path), '--symlink', target, path]),
    ...Object.entries(madeFiles)
      .filter(([path]) => !isShown(rules, path))
      .flatMap(([path, descriptor]) => [...parentsOf(path), '--file', String(descriptor), path]),
    ...DEVICES.flatMap((path) => [...parentsOf(path), ...['--dev-bind-try', path, path]]),
    ...Object.entries(DEVICE_LINKS).flatMap(([name, target]) => link(`/dev/${name}`, target)),
    // Where a runtime lies under /tmp, it stays a read-only folder, and TMPDIR still works.
    ...link('/tmp', WORK_FOLDER),
    ...['--proc', '/proc'],
    ...(folderBytes === undefined ? [] : ['--size', String(folderBytes)]),
    ...['--tmpfs', WORK_FOLDER, '--chdir', WORK_FOLDER],
    ...[...masks.map(({ path }) => path), '/'].flatMap((path) => ['--remount-ro', path]),
  ];
}
