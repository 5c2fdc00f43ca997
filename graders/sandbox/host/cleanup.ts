import { spawn } from 'node:child_process';
import { tmpdir } from 'node:os';

// Both scripts wait for their input to end, which happens when the grader closes it or dies.
const SHELL_SCRIPT = `
  PATH=/usr/bin:/bin:$PATH
  while read -r line; do group=$line; done
  if [ -n "$group" ]; then
    kill -s KILL -- "-$group"
    for process in /proc/[0-9]*; do
      [ "$process/cwd" -ef "$1" ] && kill -s KILL "\${process#/proc/}"
    done
  fi
  rm -rf -- "$1" || { chmod -R u+rwX "$1"; sleep 1; rm -rf -- "$1"; }`;
// On Windows a guest ends by itself, and holds its folder until then. `rmSync` would not wait for that.
const NODE_SCRIPT = `
  process.stdin.resume().on('close', () =>
    require('fs').promises.rm(process.argv[1], { recursive: true, force: true, maxRetries: 20 }));`;

export interface CleanupProcess {
  /** Names the process group to kill if the grader dies. */
  watch(group: number): void;
  /** Cancels `watch` once the group is dead, since its id may be reused. */
  forget(): void;
  /** Waits for the folder to be removed. */
  finish(): Promise<void>;
}

/**
 * A small process that outlives the grader to clear up after one guest. Unlike a signal handler,
 * it works after SIGKILL and from a worker thread, and leaves Ctrl-C to the program that uses us.
 */
export function startCleanupProcess(folder: string): CleanupProcess {
  const [program, ...args] =
    process.platform === 'win32'
      ? [process.execPath, '-e', NODE_SCRIPT, folder]
      : ['/bin/sh', '-c', SHELL_SCRIPT, 'katabook-cleanup', folder];
  const child = spawn(program, args, {
    cwd: tmpdir(),
    env: { PATH: process.env.PATH, ELECTRON_RUN_AS_NODE: '1' },
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    windowsHide: true,
  });
  const gone = new Promise<unknown>((resolve) => child.on('exit', resolve).on('error', resolve));
  // There is no stream when the machine is out of descriptors, and then no guest starts either.
  child.stdin?.on('error', () => undefined);
  child.unref();
  return {
    watch: (group) => void child.stdin?.write(`${group}\n`),
    forget: () => void child.stdin?.write('\n'),
    async finish() {
      child.ref();
      child.stdin?.end();
      await gone;
    },
  };
}
