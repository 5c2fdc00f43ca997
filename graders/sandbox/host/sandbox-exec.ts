import type { Sandbox } from '../sandbox';
import { ancestors, contains, viewOf, type View } from '../view';
import { startOnHost } from './guest';

export const SANDBOX_EXEC = '/usr/bin/sandbox-exec';

// Not the whole of /System, under which the users' own volume is mounted.
const SYSTEM_PATHS = [
  ...[
    '/usr',
    '/bin',
    '/sbin',
    '/System/Library',
    '/System/iOSSupport',
    '/System/Cryptexes',
    '/System/Volumes/Preboot/Cryptexes',
  ],
  ...['/Library/Apple', '/private/var/db/dyld', '/private/var/db/timezone', '/private/var/select'],
  ...['/private/etc/protocols', '/private/etc/services'],
  // /usr/bin/cc and /usr/bin/make only start the real ones.
  ...['/Library/Developer/CommandLineTools', '/Applications/Xcode.app/Contents'],
  // Runtimes from Homebrew and MacPorts load libraries from their other packages.
  ...['/opt/homebrew/Cellar', '/opt/homebrew/opt', '/opt/homebrew/lib', '/opt/local/lib'],
  '/opt/homebrew/etc/openssl@3',
];
const DEVICES = ['/dev/null', '/dev/zero', '/dev/random', '/dev/urandom', '/dev/autofs_nowait'];
const WRITABLE_DEVICES = ['/dev/null', '/dev/zero', '/dev/dtracehelper'];
// Links that ordinary paths lead through.
const LINKS = [
  ...['/etc', '/tmp', '/var', '/private/etc/localtime', '/private/var/db/xcode_select_link'],
  ...['/dev/stdin', '/dev/stdout', '/dev/stderr', '/System/Volumes/Data/private'],
];

const PROCESSES = [
  // Denying by default leaves these open. The first gives away other programs' environments.
  '(deny process-info* nvram*)',
  '(allow process-fork process-exec)',
  '(allow signal process-info* mach-priv-task-port (target same-sandbox))',
  // That part of the table lists every process, and holds their arguments and environments.
  '(allow sysctl-read (require-not (sysctl-name-prefix "kern.proc")))',
  // The JDK reads the start time of its own process and of each child there.
  '(allow sysctl-read (sysctl-name-prefix "kern.proc.pid.") (sysctl-name-prefix "kern.proc.pgrp."))',
  // Java and V8 ask about the processor with calls that count as writes.
  '(allow sysctl-write (sysctl-name "kern.grade_cputype") (sysctl-name "kern.tcsm_enable"))',
  // Python's multiprocessing, and the shared memory that it names at random.
  '(allow ipc-posix-sem)',
  '(allow ipc-posix-shm* (ipc-posix-name-prefix "/psm_"))',
];

// What the system's libraries ask for: the user's name, the temporary folder, the time zone and
// the state of the power. None of these can start a program, or read preferences or the keychain.
const SERVICES = [
  ...[
    'system.opendirectoryd.libinfo',
    'bsd.dirhelper',
    'system.notification_center',
    'PowerManagement.control',
  ].map((name) => `(allow mach-lookup (global-name "com.apple.${name}"))`),
  '(allow ipc-posix-shm-read* (ipc-posix-name "apple.shm.notification_center"))',
  '(allow iokit-open (iokit-registry-entry-class "RootDomainUserClient"))',
];

// The extension marks the terminals that were opened in this sandbox.
const TERMINALS = [
  '(allow pseudo-tty)',
  '(allow file-read* file-write* file-ioctl (literal "/dev/ptmx") (literal "/dev/tty"))',
  '(allow file-read* file-write* file-ioctl (require-all (regex #"^/dev/ttys[0-9]+") (extension "com.apple.sandbox.pty")))',
];

// An older macOS refuses a whole profile that has one of these.
const RECENT_RULES = [
  '(allow file-test-existence)',
  // A process that stays in the guest's group dies with it.
  '(deny syscall-unix (syscall-number SYS_setsid SYS_setpgid))',
];

/** The macOS sandboxes, best first. */
export function sandboxExecSandboxes(hide: string[], program = SANDBOX_EXEC): Sandbox[] {
  return [true, false].map((isRecent) => ({
    name: 'sandbox-exec',
    detail: isRecent ? undefined : 'the profile for older systems',
    start(command, limits) {
      const view = viewOf([...SYSTEM_PATHS, ...command.readable, command.executable], hide);
      const confine = (path: string): string[] => [
        program,
        '-p',
        profile(view, path, isRecent, command.terminals),
      ];
      return startOnHost(command, limits, confine);
    },
  }));
}

/** The sandbox-exec profile. It denies by default, which includes the network. */
export function profile(
  { rules, links }: View,
  folder: string,
  isRecent: boolean,
  terminals = false,
): string {
  const shown = rules.filter((rule) => rule.shown).map(({ path }) => path);
  const hidden = rules.filter((rule) => !rule.shown).map(({ path }) => path);
  const withoutHidden = (path: string): string => {
    const holes = hidden.filter((hole) => contains(path, hole));
    const exceptions = holes.map((hole) => ` (require-not ${under(hole)})`).join('');
    return holes.length === 0 ? under(path) : `(require-all ${under(path)}${exceptions})`;
  };
  const linkPaths = [...LINKS, ...links.map(({ path }) => path)];
  const onTheWay = new Set([...shown, ...linkPaths, ...DEVICES, folder].flatMap(ancestors));

  return [
    '(version 1)',
    '(deny default)',
    ...PROCESSES,
    ...SERVICES,
    `(allow file-read-metadata ${[...onTheWay, ...linkPaths].map(exactly).join(' ')})`,
    `(allow file-read* ${['/', ...DEVICES].map(exactly).join(' ')} ${under('/dev/fd')})`,
    ...shown.map((path) => `(allow file-read* file-map-executable ${withoutHidden(path)})`),
    `(allow file-read* file-write-data file-ioctl ${WRITABLE_DEVICES.map(exactly).join(' ')} ${under('/dev/fd')})`,
    ...(terminals ? TERMINALS : []),
    // A compiled program runs from the working folder.
    `(allow file-map-executable file-read* ${under(folder)})`,
    // Sockets that are files of that folder, as Python's managers use.
    '(allow system-socket (socket-domain AF_UNIX))',
    `(allow network-bind network-inbound (local unix-socket ${under(folder)}))`,
    `(allow network-outbound (remote unix-socket ${under(folder)}))`,
    `(allow file-write* (require-all ${under(folder)} (require-not ${exactly(folder)})))`,
    // The grader reads and empties the folder by name, so nothing in it may lead elsewhere.
    '(deny file-write-create (vnode-type SYMLINK))',
    '(deny file-link)',
    ...(isRecent ? RECENT_RULES : []),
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
