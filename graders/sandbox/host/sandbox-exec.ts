import type { Sandbox } from '../sandbox';
import { ancestors, contains, viewOf, type View } from '../view';
import { startOnHost } from './guest';

export const SANDBOX_EXEC = '/usr/bin/sandbox-exec';

// Not the whole of /System, under which the users' own volume is mounted.
const SYSTEM_PATHS = [
  ...['/usr', '/bin', '/System/Library', '/System/Cryptexes', '/System/Volumes/Preboot/Cryptexes'],
  ...['/Library/Apple', '/private/var/db/dyld', '/private/var/db/timezone', '/private/var/select'],
  // Runtimes from Homebrew and MacPorts load libraries from their other packages.
  ...['/opt/homebrew/Cellar', '/opt/homebrew/opt', '/opt/homebrew/lib', '/opt/local/lib'],
  '/opt/homebrew/etc/openssl@3',
];
const DEVICES = ['/dev/null', '/dev/zero', '/dev/random', '/dev/urandom'];
// Links at the top that ordinary paths lead through.
const TOP_LINKS = ['/etc', '/tmp', '/var', '/private/etc/localtime'];

/** The macOS sandboxes, best first. Older versions cannot deny single system calls. */
export function sandboxExecSandboxes(hide: string[], program = SANDBOX_EXEC): Sandbox[] {
  return [true, false].map((refusesCalls) => ({
    name: 'sandbox-exec',
    start(command, limits) {
      const view = viewOf([...SYSTEM_PATHS, ...command.readable, command.executable], hide);
      const confine = (path: string): string[] => [
        program,
        '-p',
        profile(view, path, refusesCalls),
      ];
      return startOnHost(command, limits, confine);
    },
  }));
}

/** The sandbox-exec profile. It denies by default, which includes the network. */
export function profile({ rules, links }: View, folder: string, refusesCalls: boolean): string {
  const shown = rules.filter((rule) => rule.shown).map(({ path }) => path);
  const hidden = rules.filter((rule) => !rule.shown).map(({ path }) => path);
  const withoutHidden = (path: string): string => {
    const holes = hidden.filter((hole) => contains(path, hole));
    const exceptions = holes.map((hole) => ` (require-not ${under(hole)})`).join('');
    return holes.length === 0 ? under(path) : `(require-all ${under(path)}${exceptions})`;
  };
  const linkPaths = [...TOP_LINKS, ...links.map(({ path }) => path)];
  const onTheWay = new Set([...shown, ...linkPaths, ...DEVICES, folder].flatMap(ancestors));

  return [
    '(version 1)',
    '(deny default)',
    '(allow process-fork process-exec)',
    '(allow signal process-info* (target same-sandbox))',
    // That part of the table holds the arguments and environment of other processes.
    '(allow sysctl-read (require-not (sysctl-name-prefix "kern.proc")))',
    // Java and Python look up the name of their user.
    '(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))',
    '(allow ipc-posix-sem)',
    `(allow file-read-metadata ${[...onTheWay, ...linkPaths].map(exactly).join(' ')})`,
    `(allow file-read* ${['/', ...DEVICES].map(exactly).join(' ')} ${under('/dev/fd')})`,
    ...shown.map((path) => `(allow file-read* file-map-executable ${withoutHidden(path)})`),
    `(allow file-write-data ${exactly('/dev/null')} ${under('/dev/fd')})`,
    `(allow file-read* ${under(folder)})`,
    `(allow file-write* (require-all ${under(folder)} (require-not ${exactly(folder)})))`,
    // The grader reads and empties the folder by name, so nothing in it may lead elsewhere.
    '(deny file-write-create (vnode-type SYMLINK))',
    '(deny file-link)',
    // A process that stays in the guest's group dies with it.
    ...(refusesCalls ? ['(deny syscall-unix (syscall-number SYS_setsid SYS_setpgid))'] : []),
  ].join('\n');
}

function under(path: string): string {
  return `(subpath ${quoted(path)})`;
}

function exactly(path: string): string {
  return `(literal ${quoted(path)})`;
}

function quoted(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&')}"`;
}
