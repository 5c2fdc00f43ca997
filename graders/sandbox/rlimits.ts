import type { Command, ProcessLimits } from './sandbox';

export const MB = 1024 * 1024;

const STACK_MB = 8;
// The kernel counts a thread's stack in full, used or not, and deep recursion asks for a big one.
const BIG_STACKS_MB = 2048;
const OPEN_FILES = 4096;

/**
 * Shell commands that set the kernel's caps. They lie well above the limits, so that the supervisor
 * gives the verdict, and only keep the machine safe between two of its readings.
 *
 * `otherTasks` is how many tasks of other programs the kernel may count with the guest's. Without
 * it, processes have no cap.
 */
export function rlimitCommands(
  limits: ProcessLimits,
  overhead: Command['overhead'],
  otherTasks?: number,
): string[] {
  const tasks = Math.ceil(2 * (limits.processes + overhead.threads)) + 16;
  const dataMB = 2 * (limits.memoryMB + overhead.memoryMB) + tasks * STACK_MB + BIG_STACKS_MB;
  const commands = [
    'ulimit -c 0',
    `ulimit -f ${Math.ceil(((limits.diskMB + 1) * MB) / 512)}`,
    // The stack size and the open files are pinned, so that every machine has the same limits.
    `ulimit -S -s ${STACK_MB * 1024}`,
    `ulimit -n ${OPEN_FILES}`,
    'umask 022',
  ];
  if (process.platform === 'linux') {
    commands.push(
      `ulimit -d ${Math.ceil(dataMB * 1024)}`,
      // A crash reporter that is fed through a pipe ignores the size limit on core dumps.
      'echo 0 >/proc/self/coredump_filter',
      // A machine that runs out of memory kills a guest, not the grader.
      'echo 1000 >/proc/self/oom_score_adj',
    );
  }
  if (otherTasks !== undefined) {
    // dash spells this option differently from other shells.
    commands.push(`ulimit -u ${tasks + otherTasks} || ulimit -p ${tasks + otherTasks}`);
  }
  return commands;
}
