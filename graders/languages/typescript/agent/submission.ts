// What this process runs. A process holds one submission for life and patches Node for it, so the
// agent's modules keep their state in plain variables. Each changes Node only in its `install`.

import type { Program } from '../program';

export let program: Program;
export let folder: string;
/** The student's code started this process or thread, so it has no grader to talk to. */
export let isChild: boolean;

export function hold(built: Program, where: { folder: string; isChild: boolean }): void {
  program = built;
  ({ folder, isChild } = where);
}
