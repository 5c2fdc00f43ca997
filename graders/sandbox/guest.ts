import { type Child, killIfThere } from './child';
import type { GuardedFolder } from './folder/guarded-folder';
import type { Exit, Guest, Usage } from './sandbox';

const KILL_ROUNDS = 200;
/** The exit of a guest that was killed for overfilling its folder. */
const OVERFLOWED: Exit = { code: 153, signal: 'SIGXFSZ' };

/** A guest's process and its descendants. */
export interface ProcessTree {
  usage(depth?: 'brief'): Promise<Usage | undefined>;
  /** Kills all of them that can be found. */
  kill(): Promise<void>;
}

interface GuestOptions {
  /** Whether the kernel caps the working folder. */
  capped?: boolean;
  /** Called once all its processes are dead. */
  onKilled?(): void;
  /** Frees what the sandbox holds for it. */
  free(): void | Promise<void>;
}

/** A guest in any sandbox, from its first process, the means to find the others, and its folder. */
export function guestOf(
  child: Child,
  tree: ProcessTree,
  folder: GuardedFolder,
  { capped, onKilled, free }: GuestOptions,
): Guest {
  let overflowed = false;
  let killed: Promise<void> | undefined;
  let closed: Promise<void> | undefined;
  const kill = (): Promise<void> => (killed ??= tree.kill().then(onKilled));
  // Descendants end with the guest.
  const exited = child.died.then(kill).then(async () => {
    const exit = await child.exited;
    return overflowed ? OVERFLOWED : exit;
  });
  const close = async (): Promise<void> => {
    await Promise.all([kill(), exited]);
    folder.release();
    await free();
  };
  return {
    stdin: child.stdin,
    stdout: child.stdout,
    stderr: child.stderr,
    folder,
    exited,
    async usage(depth) {
      if (killed || !child.alive) return undefined;
      const usage = await tree.usage(depth);
      if (!capped && folder.isOverflowing()) {
        overflowed = true;
        await kill();
      }
      return usage;
    },
    close: () => (closed ??= close()),
  };
}

/** Kills what `findLiving` lists until it lists nothing, and the process `group` if one is given. */
export async function killAll(
  findLiving: () => number[] | Promise<number[]>,
  group?: number,
): Promise<void> {
  for (let round = 0; round < KILL_ROUNDS; round++) {
    // List before killing: once a parent dies, its children can no longer be traced to it.
    const living = await findLiving();
    if (round === 0 && group !== undefined) killIfThere(-group);
    if (living.length === 0) return;
    living.forEach(killIfThere);
    await new Promise((resolve) => setTimeout(resolve, 2));
  }
}
