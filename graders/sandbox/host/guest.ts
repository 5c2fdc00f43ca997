import { randomUUID } from 'node:crypto';
import { mkdirSync, realpathSync } from 'node:fs';
import { constants, setPriority, tmpdir } from 'node:os';
import { join } from 'node:path';
import { GraderFault, messageOf } from '../../model/errors';
import { backstops } from '../backstops';
import { Child } from '../child';
import { guestEnvironment } from '../environment';
import { GuardedFolder, OVERFLOWED } from '../folder/guarded-folder';
import { Place } from '../folder/place';
import { CONTROL_FD, launch, launcher, requireProgram } from '../launcher';
import type { Command, Guest, ProcessLimits } from '../sandbox';
import type { Family } from './family';
import { startJanitor, type Janitor } from './janitor';
import { ProcFamily } from './proc-family';
import { PsFamily } from './ps-family';
import { WindowsFamily } from './windows-family';

/**
 * Starts a guest as one of the machine's own processes, in a temporary folder. `confiner` gives the
 * command, if any, that keeps it to that folder.
 */
export async function startOnHost(
  command: Command,
  limits: ProcessLimits,
  confiner: (folder: string) => string[] = () => [],
): Promise<Guest> {
  requireProgram(command);
  const { folder, janitor } = makeFolder(limits);
  const cwd = folder.guestPath;
  const env = guestEnvironment(cwd, command.env);
  try {
    if (process.platform === 'win32') {
      const child = await Child.spawn([command.executable, ...command.args], {
        cwd,
        env,
        pipes: 3,
      });
      lowerPriority(child.pid);
      return guestOf(child, new WindowsFamily(child), folder, janitor);
    }
    const caps = backstops(limits, command.overhead, false);
    const args = launcher(command, { env, caps, confiner: confiner(cwd) });
    const child = await Child.spawn(args, { cwd, env: {}, pipes: CONTROL_FD + 1 });
    janitor.watch(child.pid);
    const family =
      process.platform === 'linux'
        ? new ProcFamily(child.pid, cwd, limits.memoryMB)
        : new PsFamily(child.pid);
    await launch(child, command);
    return guestOf(child, family, folder, janitor);
  } catch (error) {
    janitor.forget();
    await free(folder, janitor);
    throw error;
  }
}

function free(folder: GuardedFolder, janitor: Janitor): Promise<void> {
  folder.release();
  return janitor.finish();
}

function makeFolder({ diskMB }: ProcessLimits): { folder: GuardedFolder; janitor: Janitor } {
  let janitor: Janitor | undefined;
  try {
    const guestPath = join(realpathSync(tmpdir()), `katabook-work-${randomUUID()}`);
    // The janitor comes first, so that the folder never exists without it.
    janitor = startJanitor(guestPath);
    mkdirSync(guestPath, 0o700);
    const options = { guestPath, diskMB, ownFileSystem: false };
    return { folder: new GuardedFolder(Place.hold(guestPath), options), janitor };
  } catch (error) {
    void janitor?.finish();
    throw new GraderFault(`Cannot make a working folder in ${tmpdir()}: ${messageOf(error)}`);
  }
}

function lowerPriority(pid: number): void {
  try {
    setPriority(pid, constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {
    // It has ended already.
  }
}

function guestOf(child: Child, family: Family, folder: GuardedFolder, janitor: Janitor): Guest {
  let overflowed = false;
  let killed: Promise<void> | undefined;
  let closed: Promise<void> | undefined;
  const kill = (): Promise<void> => (killed ??= family.kill().then(janitor.forget));
  // Descendants end with the guest, as they do in a namespace.
  const exited = child.died.then(kill).then(async () => {
    const exit = await child.exited;
    return overflowed ? OVERFLOWED : exit;
  });
  return {
    stdin: child.stdin,
    stdout: child.stdout,
    stderr: child.stderr,
    folder,
    exited,
    async usage() {
      if (killed || !child.alive) return undefined;
      const usage = await family.usage();
      if (folder.isOverflowing()) {
        overflowed = true;
        await kill();
      }
      return usage;
    },
    close: () => (closed ??= Promise.all([kill(), exited]).then(() => free(folder, janitor))),
  };
}
