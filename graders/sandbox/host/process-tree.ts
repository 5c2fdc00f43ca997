import { killIfThere } from '../child';
import type { Usage } from '../sandbox';

/** A guest and its descendants, among the host's own processes. */
export interface ProcessTree {
  usage(): Promise<Usage | undefined>;
  /** Kills all of them that can be found. */
  kill(): Promise<void>;
}

const KILL_ROUNDS = 200;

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
