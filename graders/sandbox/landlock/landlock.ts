// A sandbox for Linux that needs no namespace and no privilege. Node cannot make the system calls,
// so a guest starts under broker.pl: every Debian and Ubuntu has Perl.

import { execFile } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { constants, readFileSync, realpathSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Child } from '../child';
import { GUEST_NAME, guestEnvironment } from '../environment';
import { guestOf } from '../guest';
import { makeFolder } from '../host/guest';
import { mayEnter, openToOthers, separateUser, type GuestUser } from '../identity';
import { CONTROL_FD, launch, launcher, requireProgram, systemTool } from '../launcher';
import { rlimitCommands } from '../rlimits';
import type { Command, Guest, ProcessLimits, Sandbox } from '../sandbox';
import { processorOf, type Processor } from '../syscalls';
import { readProc } from '../usage/proc';
import { ancestors, DEVICES, SYSTEM_PATHS, viewOf, type View } from '../view';
import { BrokerTree } from './broker-tree';
import { landlockFilter } from './filter';
import { grantsOf } from './grants';

const SCRIPT_FD = CONTROL_FD + 1;
/** Room for what the user's other programs start while a guest lives. */
const SPARE_TASKS = 2048;
/** From 127.128.0.0 up, clear of the loopback addresses that services use. */
const OWN_ADDRESSES = [0x7f800000, 0x7fffffff] as const;

interface LandlockSetup {
  perl: string;
  script: string;
  processor: Processor;
  abi: number;
  filter: Buffer;
}

let script: string | undefined;

/** The Landlock sandboxes, best first, or why there is none. The caller must probe them. */
export async function landlockSandboxes(hide: string[]): Promise<Sandbox[] | string> {
  const [perl, processor] = [systemTool('perl'), processorOf()];
  if (!processor) return `Katabook does not know the system calls of ${process.arch}`;
  if (!perl) return 'it needs /usr/bin/perl';
  const abi = Math.min(
    await kernelAbi(perl),
    Number(process.env.KATABOOK_LANDLOCK_ABI || Infinity),
  );
  if (!(abi >= 1)) return 'this kernel lacks it, or has it turned off';

  script ??= readFileSync(join(__dirname, 'broker.pl'), 'utf8');
  const setup = { perl, script, processor, abi, filter: landlockFilter(processor, abi) };
  const sandboxWith = (setpriv?: string): Sandbox => ({
    name: 'landlock',
    detail: `ABI ${abi}`,
    async start(command, limits) {
      requireProgram(command);
      const paths = [...command.readable, command.executable];
      const view = viewOf([...SYSTEM_PATHS, ...paths], hide);
      // A runtime that only root can reach can only be run as root.
      const user = setpriv && othersReach(paths, view) ? separateUser(setpriv) : undefined;
      return start(setup, view, user, command, limits);
    },
  });
  const setpriv = process.getuid!() === 0 ? systemTool('setpriv') : undefined;
  return [...(setpriv ? [sandboxWith(setpriv)] : []), sandboxWith()];
}

function kernelAbi(perl: string): Promise<number> {
  const args = ['-e', `print syscall ${processorOf()!.numbers.landlock_create_ruleset}, 0, 0, 1`];
  return new Promise((resolve) => {
    execFile(perl, args, { env: {} }, (_, version) => resolve(Number(version)));
  });
}

function othersReach(paths: string[], view: View): boolean {
  const shown = view.rules.filter((rule) => rule.shown).map(({ path }) => path);
  const folders = [...paths, ...shown, join(realpathSync(tmpdir()), 'work')].flatMap(ancestors);
  return folders.every(mayEnter) && openToOthers(paths, view);
}

async function start(
  setup: LandlockSetup,
  view: View,
  user: GuestUser | undefined,
  command: Command,
  limits: ProcessLimits,
): Promise<Guest> {
  let tree: BrokerTree | undefined;
  const { folder, cleanup } = makeFolder(limits, {
    owner: user?.owner,
    removedBytes: () => tree?.removedBytes() ?? 0,
  });
  try {
    const cwd = folder.guestPath;
    // The kernel counts all of a user's tasks together, and the machine's count is a bound on them.
    const otherTasks = user
      ? 0
      : Number(/\/(\d+)/.exec(readProc('/proc/loadavg'))?.[1]) + SPARE_TASKS;
    const caps = rlimitCommands(limits, command.overhead, otherTasks);
    const args = [
      ...(user?.confiner ?? []),
      ...[setup.perl, `/dev/fd/${SCRIPT_FD}`],
      ...launcher(command, { env: guestEnvironment(cwd, command.env), caps, confiner: [] }),
    ];
    const settings = settingsOf(setup, view, cwd, user, command);
    const child = await Child.spawn(args, { cwd, env: {}, pipes: SCRIPT_FD + 1 });
    const pipe = child.pipe(SCRIPT_FD);
    pipe.end(setup.script + settings, () => pipe.destroy());
    tree = new BrokerTree(child, cwd, limits.memoryMB);
    await launch(child, command, () => tree?.refresh());
    return guestOf(child, tree, folder, { free: cleanup.finish });
  } catch (error) {
    await tree?.kill();
    folder.release();
    await cleanup.finish();
    throw error;
  }
}

/** What broker.pl reads after its own text: names and values, each ended by a zero byte. */
function settingsOf(
  { processor, abi, filter }: LandlockSetup,
  view: View,
  folder: string,
  user: GuestUser | undefined,
  { terminals }: Command,
): string {
  const { uid, gid } = user ?? { uid: process.getuid!(), gid: process.getgid!() };
  const settings = {
    abi,
    folder,
    ...grantsOf(view),
    devices: [...DEVICES, ...(terminals ? ['/dev/ptmx', '/dev/tty'] : [])],
    grader: process.pid,
    address: randomInt(...OWN_ADDRESSES),
    filter: filter.toString('hex'),
    numbers: Object.entries(processor.numbers).flat(),
    // These two differ between processors.
    flags: [constants.O_DIRECTORY, constants.O_NOFOLLOW],
    madeFiles: [
      ...['/etc/passwd', `${GUEST_NAME}:x:${uid}:${gid}::${folder}:/bin/sh\n`],
      ...['/etc/hosts', `127.0.0.1 localhost ${GUEST_NAME} ${hostname()}\n`],
    ],
  };
  return Object.entries(settings)
    .flatMap(([name, values]) => [values].flat().map((value) => `${name}\0${value}\0`))
    .join('');
}
