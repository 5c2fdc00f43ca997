// What a build hands to the agent.

import type { CompileError } from '../../model/result';
import type { Fault } from '../../runtime/protocol/messages';

export interface ProgramTable {
  /** The programs, by the path of their main source. One that cannot run has a fault. */
  entries: Record<string, Runnable | { fault: Fault }>;
  /** The only program, where the language's commands have no `{main}`. It runs under any name. */
  sole?: Runnable | { fault: Fault };
  /** The sources' paths, for locating a crash. */
  sources: string[];
}

export interface BuiltProgram {
  program: ProgramTable;
  notes: string[];
  errors: CompileError[];
}

export interface Runnable {
  /** Written to the working folder before each run. */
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
  /** The run is interactive, so no grade depends on detecting when the program waits for input. */
  atKeyboard: boolean;
}

/** The shell's `$0`, with which its own error messages begin. */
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
