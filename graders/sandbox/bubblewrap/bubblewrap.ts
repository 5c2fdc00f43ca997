import { execFile } from 'node:child_process';
import { statSync } from 'node:fs';
import { backstops, MB } from '../backstops';
import { Child } from '../child';
import { GUEST_NAME, guestEnvironment } from '../environment';
import { CONTROL_FD, launch, launcher, readToEnd, requireProgram, systemTool } from '../launcher';
import { probe } from '../probe';
import type { Command, Guest, ProcessLimits, Sandbox } from '../sandbox';
import { viewOf, type View } from '../view';
import { BubblewrapGuest } from './guest';
import { openToOthers, sameUser, separateUser, type Identity } from './identity';
import { mounts, SYSTEM_PATHS, WORK_FOLDER } from './mounts';
import { seccompFilter } from './seccomp';

const INFO_FD = CONTROL_FD + 1;
const SECCOMP_FD = CONTROL_FD + 2;
const PASSWD_FD = CONTROL_FD + 3;
const HOSTS_FD = CONTROL_FD + 4;
const SETUID = 0o4000;

interface Plan {
  program: string;
  /** Whether this bubblewrap can cap the working folder. */
  capped: boolean;
  view: View;
  identity: Identity;
}

/** The ways in which one `bwrap` may isolate a guest, best first. None has been probed. */
export async function bubblewrapWays(program: string, hide: string[]): Promise<Sandbox[]> {
  const setuid = (statSync(program).mode & SETUID) !== 0;
  const capped = !setuid && (await helpOf(program)).includes('--size');
  const way = (identify: (paths: string[], view: View) => Promise<Identity>): Sandbox => ({
    name: 'bubblewrap',
    async start(command, limits) {
      requireProgram(command);
      const paths = [...command.readable, command.executable];
      const view = viewOf([...SYSTEM_PATHS, ...paths], hide);
      const identity = await identify(paths, view);
      return start({ program, capped, view, identity }, command, limits);
    },
  });
  const plain = way(async () => sameUser(setuid));
  const setpriv = process.getuid!() === 0 ? systemTool('setpriv') : undefined;
  if (!setpriv) return [plain];

  let plainFails: Promise<string | undefined> | undefined;
  const separate = way(async (paths, view) => {
    // A runtime that only root may read can only be run as root.
    const asRoot = !openToOthers(paths, view) && !(await (plainFails ??= probe(plain)));
    return asRoot ? sameUser(setuid) : separateUser(setpriv);
  });
  return [separate, plain];
}

async function start(plan: Plan, command: Command, limits: ProcessLimits): Promise<Guest> {
  const { program, capped, view, identity } = plan;
  const madeFiles = { '/etc/passwd': PASSWD_FD, '/etc/hosts': HOSTS_FD };
  const filter = seccompFilter();
  const env = guestEnvironment(WORK_FOLDER, command.env);
  const caps = backstops(limits, command.overhead, identity.countsProcesses);
  const args = [
    ...['--unshare-pid', '--unshare-net', '--unshare-ipc', '--unshare-uts', '--unshare-cgroup-try'],
    ...['--hostname', GUEST_NAME, '--die-with-parent', '--new-session'],
    ...identity.bubblewrapArgs,
    ...mounts(view, madeFiles, capped ? Math.ceil(limits.diskMB * MB) : undefined),
    ...Object.entries(env).flatMap((setting) => ['--setenv', ...setting]),
    ...(filter ? ['--seccomp', String(SECCOMP_FD)] : []),
    ...['--info-fd', String(INFO_FD), '--'],
    ...launcher(command, caps, identity.confiner),
  ];
  const child = await Child.spawn([program, ...args], { cwd: '/', env: {}, pipes: HOSTS_FD + 1 });
  const feed = (descriptor: number, content: string | Buffer): void => {
    const pipe = child.pipe(descriptor);
    pipe.end(content, () => pipe.destroy());
  };
  feed(SECCOMP_FD, filter ?? '');
  feed(PASSWD_FD, `${GUEST_NAME}:x:${identity.uid}:${identity.gid}::${WORK_FOLDER}:/bin/sh\n`);
  feed(HOSTS_FD, `127.0.0.1 localhost ${GUEST_NAME}\n`);

  const initPid = readInitPid(child);
  let guest: BubblewrapGuest | undefined;
  try {
    await launch(child, command, async () => {
      const owner = identity.separate ? identity.uid : undefined;
      guest = new BubblewrapGuest(child, { initPid: await initPid, limits, capped, owner });
    });
    return guest!;
  } catch (error) {
    await guest?.close();
    throw error;
  }
}

// A script around bubblewrap would hold the pipe open, so this does not wait for its end.
function readInitPid(child: Child): Promise<number> {
  const info = child.pipe(INFO_FD);
  let text = '';
  return new Promise((resolve) => {
    void readToEnd(info).then(() => resolve(NaN));
    info.on('data', (chunk: string) => {
      const pid = /"child-pid":\s*(\d+)\D/.exec((text += chunk))?.[1];
      if (pid) resolve(Number(pid));
    });
  });
}

function helpOf(program: string): Promise<string> {
  return new Promise((resolve) => {
    execFile(program, ['--help'], { env: {}, timeout: 10_000 }, (_, help) => resolve(help));
  });
}
