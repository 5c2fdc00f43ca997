// On Linux and macOS a guest starts as a shell, which sets the kernel's caps, reports on a control
// socket, waits until the grader has taken hold of it, and then becomes the program. The socket
// closes as the program starts, so that no exit of the program can be taken for a failed start.

import type { Readable } from 'node:stream';
import { GraderFault, messageOf } from '../model/errors';
import { isProgram } from '../system/programs';
import type { Child } from './child';
import type { Command } from './sandbox';

export const CONTROL_FD = 3;

// High enough that the supervisor gets to run, and low enough not to starve a guest.
const NICENESS = 5;
const START_SECONDS = 60;

/** The path of one of the system's own tools, which every sandbox can see. */
export function systemTool(name: string): string | undefined {
  return [`/usr/bin/${name}`, `/bin/${name}`].find(isProgram);
}

export function requireProgram({ executable }: Command): void {
  if (!isProgram(executable)) {
    throw new GraderFault(`Cannot start ${executable}: it is missing, or is not a program.`);
  }
}

interface LauncherOptions {
  env: Record<string, string>;
  /** Shell commands that set the kernel's caps, and may fail. */
  caps: string[];
  /** A command that takes rights away and then runs the rest. */
  confiner: string[];
}

/** The arguments that run `command`. */
export function launcher(command: Command, { env, caps, confiner }: LauncherOptions): string[] {
  const { startIn } = command;
  const script = [
    // A cap that the system refuses is already lower, or does not exist there.
    `{ ${caps.join('; ')}; } >/dev/null 2>&1`,
    `echo ready >&${CONTROL_FD}`,
    `read -r go <&${CONTROL_FD} || exit`,
    '[ -z "$BASH" ] || shopt -s execfail',
    `trap 'echo failed >&${CONTROL_FD}' EXIT`,
    ...(startIn
      ? [`(umask 022; mkdir -p ${startIn}) && cd ${startIn} && unset OLDPWD || exit`]
      : []),
    `{ exec "$@"; } ${CONTROL_FD}>&-`,
  ].join('\n');
  const nice = systemTool('nice');
  return [
    // Node and coverage tools add to the environment of every process that they start.
    ...['/usr/bin/env', '-i', ...Object.entries(env).map((setting) => setting.join('='))],
    ...(nice ? [nice, '-n', String(NICENESS)] : []),
    ...confiner,
    ...['/bin/sh', '-c', script, 'sh', command.executable, ...command.args],
  ];
}

/**
 * Waits for the launcher to report, calls `attach`, then lets it start the program. On failure, it
 * kills the child and rejects with a GraderFault.
 */
export async function launch(
  child: Child,
  command: Command,
  attach: () => void = () => undefined,
): Promise<void> {
  const control = child.pipe(CONTROL_FD);
  let late = false;
  const timer = setTimeout(() => {
    late = true;
    child.kill();
    control.destroy();
  }, START_SECONDS * 1000);
  try {
    const said = readToEnd(control);
    await Promise.race([said, new Promise((resolve) => control.once('data', resolve))]);
    if (control.bytesRead === 0) throw await earlyEnd(child);
    attach();
    control.write('go\n');
    if ((await said) !== 'ready\n' || late) throw await earlyEnd(child);
  } catch (error) {
    child.kill();
    await child.exited;
    const cause = late ? `nothing happened for ${START_SECONDS} seconds` : messageOf(error);
    throw new GraderFault(`Cannot start ${command.executable}: ${cause}`);
  } finally {
    clearTimeout(timer);
    control.destroy();
  }
}

/** Reads a stream until it ends or closes. */
export function readToEnd(stream: Readable): Promise<string> {
  let text = '';
  stream.setEncoding('utf8').on('data', (chunk: string) => (text += chunk));
  return new Promise((resolve) => {
    for (const event of ['end', 'close']) stream.once(event, () => resolve(text));
  });
}

async function earlyEnd(child: Child): Promise<Error> {
  const [stderr, exit] = await Promise.all([readToEnd(child.stderr), child.exited]);
  return new Error(stderr.trim() || `it ended with ${exit.signal ?? `status ${exit.code}`}`);
}
