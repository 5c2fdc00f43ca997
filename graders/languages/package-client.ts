// What a language's package manager must do for `packages.ts`, and how one is run.

import { type ChildProcess, spawn } from 'node:child_process';
import type { InstalledPackages, PackageLock } from '../model/exercise';

const INSTALL_MINUTES = 30;

export interface PackageClient {
  /** Such as `pip`. */
  name: string;
  /** What its manifest is usually called. */
  manifestName: string;
  /** A sentence. */
  howToInstall(): string;
  /** Why this cannot stand in the list in `exercise.yaml`, if it cannot. */
  refuse(item: string): string | undefined;
  manifestOf(items: string[]): string;
  /** The part of a project's own file that names packages. It throws where it cannot be used. */
  manifestIn(text: string, readBeside: (path: string) => string): string;
  /** Finds the runtime. Rejects with RuntimeMissing. */
  open(): Promise<Installer>;
}

export type Resolved = Omit<PackageLock, 'manifest'>;

/** Both ways to fill the empty `folder` reject with an InstallFailure, or with RuntimeMissing. */
export interface Installer {
  /** What an installation depends on, besides the lock and the kind of machine. */
  target: unknown;
  /** Chooses versions, and installs them. It keeps those of `earlier` where it can. */
  resolve(folder: string, manifest: string, earlier?: PackageLock): Promise<Resolved>;
  install(folder: string, manifest: string, lock: PackageLock): Promise<void>;
  describe(folder: string, lock: PackageLock): InstalledPackages;
}

/** The message is what the client said of the cause. */
export class InstallFailure extends Error {}

export interface ClientRun {
  succeeded: boolean;
  /** Both streams, with no passwords of registries. */
  output: string;
}

/**
 * Runs a client outside the sandbox, with the user's own settings. A text is for the shell, which
 * Windows needs for npm and mvn, and so must hold nothing from a course.
 */
export function runClient(
  command: string | [executable: string, ...args: string[]],
  folder: string,
  env: Record<string, string> = {},
): Promise<ClientRun> {
  const options = {
    cwd: folder,
    env: { ...process.env, ...env },
    timeout: INSTALL_MINUTES * 60_000,
    windowsHide: true,
  };
  const child: ChildProcess =
    typeof command === 'string'
      ? spawn(command, { ...options, shell: true })
      : spawn(command[0], command.slice(1), options);
  child.stdin?.end();
  let text = '';
  for (const stream of [child.stdout, child.stderr])
    stream?.setEncoding('utf8').on('data', (chunk: string) => (text += chunk));
  return new Promise((resolve) => {
    child.on('error', ({ message }) => resolve({ succeeded: false, output: message }));
    child.on('close', (code) =>
      resolve({ succeeded: code === 0, output: text.replace(/\/\/[^\s/@]+@/g, '//') }),
    );
  });
}

/** With the first lines that `complaint` captures, or else the end of the output. */
export function failureOf({ output }: ClientRun, complaint: RegExp): InstallFailure {
  const lines = output.trim().split(/\s*\n\s*/);
  const said = lines.flatMap((line) => complaint.exec(line)?.[1] ?? []).slice(0, 6);
  const shown = said.length > 0 ? said : lines.slice(-3);
  return new InstallFailure(shown.map((line) => line.slice(0, 600)).join('\n  '));
}
