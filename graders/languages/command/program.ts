// What a build hands to the agent.

import type { CompileError } from '../../model/result';
import type { Fault } from '../../runtime/protocol/messages';

export interface ProgramTable {
  /** By the path of the source that each starts from. One that cannot run has the reason. */
  entries: Record<string, Runnable | { fault: Fault }>;
  /** What runs under any name, where the commands do not ask which program is meant. */
  sole?: Runnable | { fault: Fault };
  /** The paths of the sources, by which a crash is placed. */
  sources: string[];
}

export interface BuiltProgram {
  program: ProgramTable;
  notes: string[];
  errors: CompileError[];
}

export interface Runnable {
  /** Laid in the working folder before each run. */
  files: ProgramFile[];
  /** One of the files, linked with `native/startup.c`, or else a command for the shell. */
  start: { native: string } | { shell: string };
}

export interface ProgramFile {
  path: string;
  base64: string;
  executable: boolean;
}

/** The agent's one argument, as JSON. */
export interface AgentSettings {
  memoryMB: number;
  diskMB: number;
  /** A person is typing, and no grade depends on when the program is taken to be waiting. */
  atKeyboard: boolean;
}

/** The shell's `$0`, which starts its own complaints. */
export const SHELL_NAME = 'katabook-shell';

/** Whether the machine could not start a command, which is no fault of the submission's. */
export function failedToStart(exitCode: number, output: string): boolean {
  return (
    (exitCode === 126 || exitCode === 127) &&
    (output.includes(`${SHELL_NAME}: `) || output.includes('error while loading shared libraries'))
  );
}

/** Of `paths`, the one that a case means by `name`: a path, or a file's name with no extension. */
export function pathNamed(name: string, paths: string[]): string | undefined {
  const bare = (path: string): string => path.replace(/\.[^./]+$/, '');
  const stem = (path: string): string => bare(path).replace(/^.*\//, '').toLowerCase();
  return (
    paths.find((path) => path === name) ??
    paths.find((path) => bare(path) === name || bare(path) === bare(name)) ??
    paths.find((path) => stem(path) === stem(name))
  );
}

/** Of `paths`, the one that a tool means by a name that may start with `./` or the folder's path. */
export function sourceAt(named: string, paths: string[]): string | undefined {
  const plain = named.replace(/^(\.\/)+/, '').replace(/\/(\.\/)+/g, '/');
  if (paths.includes(plain)) return plain;
  const inFolder = /\/katabook-[^/]*\/(.*)$/.exec(plain)?.[1];
  const resolved = (inFolder ?? plain).replace(/[^/]+\/\.\.\//g, '');
  return paths.includes(resolved) ? resolved : undefined;
}
