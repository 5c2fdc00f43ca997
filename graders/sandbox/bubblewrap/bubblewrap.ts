import { execFile } from 'node:child_process';
import { statSync } from 'node:fs';
import { rlimitCommands, MB } from '../rlimits';
import { Child } from '../child';
import { GUEST_NAME, guestEnvironment } from '../environment';
import { CONTROL_FD, launch, launcher, requireProgram, systemTool } from '../launcher';
import { probe } from '../probe';
import type { Command, Guest, ProcessLimits, Sandbox } from '../sandbox';
import { seccompFilter, socketsOf } from '../seccomp';
import { processorOf } from '../syscalls';
import { SYSTEM_PATHS, viewOf, type View } from '../view';
import { bubblewrapGuest } from './guest';
import { openToOthers, sameUser, separateUser, type GuestUser } from '../identity';
import { InfoFile } from './info-file';
import { mounts, TERMINAL_MOUNTS, WORK_FOLDER } from './mounts';

const SECCOMP_FD = CONTROL_FD + 1;
const PASSWD_FD = CONTROL_FD + 2;
const HOSTS_FD = CONTROL_FD + 3;
const INFO_FD = CONTROL_FD + 4;
const SETUID = 0o4000;
// Unix, IPv4, IPv6 and netlink stay inside the sandbox. Others, such as a virtual machine's
// sockets to its host, need not.
const SOCKETS = socketsOf(1, 2, 10, 16);

interface BubblewrapSetup {
  program: string;
  /** Whether this bubblewrap can cap the working folder. */
  capped: boolean;
  view: View;
  identity: GuestUser;
}

/** The sandboxes that one `bwrap` offers, best first. The caller must probe them. */
export async function bubblewrapSandboxes(program: string, hide: string[]): Promise<Sandbox[]> {
  const setuid = (statSync(program).mode & SETUID) !== 0;
  const capped = !setuid && (await helpOf(program)).includes('--size');
  const sandboxWith = (identify: (paths: string[], view: View) => Promise<GuestUser>): Sandbox => ({
    name: 'bubblewrap',
    async start(command, limits) {
      requireProgram(command);
      const paths = [...command.readable, command.executable];
      const view = viewOf([...SYSTEM_PATHS, ...paths], hide);
      const identity = await identify(paths, view);
      return start({ program, capped, view, identity }, command, limits);
    },
  });
  const plain = sandboxWith(async () => sameUser(setuid));
  const setpriv = process.getuid!() === 0 ? systemTool('setpriv') : undefined;
  if (!setpriv) return [plain];

  let plainFails: Promise<string | undefined> | undefined;
  const separate = sandboxWith(async (paths, view) => {
    // A runtime that only root may read can only be run as root.
    const asRoot = !openToOthers(paths, view) && !(await (plainFails ??= probe(plain)));
    return asRoot ? sameUser(setuid) : separateUser(setpriv);
  });
  return [separate, plain];
}

async function start(
  { program, capped, view, identity }: BubblewrapSetup,
  command: Command,
  limits: ProcessLimits,
): Promise<Guest> {
  const processor = processorOf();
  const filter = processor && seccompFilter(processor, { socket: SOCKETS });
  const madeFiles = { '/etc/passwd': PASSWD_FD, '/etc/hosts': HOSTS_FD };
  const env = guestEnvironment(WORK_FOLDER, command.env);
  const caps = rlimitCommands(limits, command.overhead, identity.countsProcesses ? 0 : undefined);
  const args = [
    program,
    ...['--unshare-pid', '--unshare-net', '--unshare-ipc', '--unshare-uts', '--unshare-cgroup-try'],
    ...['--hostname', GUEST_NAME, '--die-with-parent', '--new-session'],
    ...identity.bubblewrapArgs,
    ...(command.terminals ? TERMINAL_MOUNTS : []),
    ...mounts(view, madeFiles, capped ? Math.ceil(limits.diskMB * MB) : undefined),
    // Root may change the kernel's settings there even with no capabilities.
    ...(identity.uid === 0 ? ['--remount-ro', '/proc'] : []),
    ...(filter ? ['--seccomp', String(SECCOMP_FD)] : []),
    ...['--info-fd', String(INFO_FD), '--'],
    ...launcher(command, { env, caps, confiner: identity.confiner }),
  ];

  const info = new InfoFile();
  let guest: Guest | undefined;
  try {
    const options = { cwd: '/', env: {}, pipes: INFO_FD, files: [info.descriptor] };
    const child = await Child.spawn(args, options);
    const feed = (descriptor: number, content: string | Buffer): void => {
      const pipe = child.pipe(descriptor);
      pipe.end(content, () => pipe.destroy());
    };
    feed(SECCOMP_FD, filter ?? '');
    feed(PASSWD_FD, `${GUEST_NAME}:x:${identity.uid}:${identity.gid}::${WORK_FOLDER}:/bin/sh\n`);
    feed(HOSTS_FD, `127.0.0.1 localhost ${GUEST_NAME}\n`);
    await launch(child, command, () => {
      const { owner } = identity;
      guest = bubblewrapGuest(child, { initPid: info.initPid(), limits, capped, owner });
    });
    return guest!;
  } catch (error) {
    await guest?.close();
    throw error;
  } finally {
    info.close();
  }
}

function helpOf(program: string): Promise<string> {
  return new Promise((resolve) => {
    execFile(program, ['--help'], { env: {}, timeout: 10_000 }, (_, help) => resolve(help));
  });
}
