// The interface of a test runner that loads the code itself, and what its adapters share.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import type { Notice, Reply, Request } from '../../../runtime/protocol/messages';
import { baseName, type ModuleFile, SETUP_FILE, snapshotOf } from '../program';
import { resolveImport, targetsOf } from '../resolve';
import * as packages from './packages';
import { folder, program } from './submission';
import type { Identity } from './test-ids';

/** One run of one test file. */
export interface Job {
  file: string;
  /** The one test to run. With none, the tests are listed. */
  test?: Identity;
  reset: Extract<Request, { op: 'reset' }>;
  /** Whether its steps count, in a build that has probes for them. */
  recorded?: boolean;
}

/** What a run says as it goes. `runnerWorks` tells the runner's time from the student's. */
export type Progress = Notice | { runnerWorks: boolean };

export interface Runner {
  /** Runs before the agent is ready, so that its time and memory are not the student's. */
  start(): Promise<void>;
  /** With fresh state. Undefined if the run ended before its tests did. */
  run(job: Job, tell: (progress: Progress) => void): Promise<Reply | undefined>;
  /** Whether the last run left nothing behind that could affect the next. */
  isReusable(): Promise<boolean>;
}

/** In the working folder, for what a runner must find on the disk. */
export const SCRATCH = '.katabook';

/** Leaves a file that is there as it is. */
export function lay(path: string, text: string): string {
  const filename = join(folder, path);
  mkdirSync(dirname(filename), { recursive: true });
  try {
    writeFileSync(filename, text, { flag: 'wx' });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
  return filename;
}

/** A runner looks for tests and mocks on the disk, and reads their pragmas there. Their code stays off it. */
export function laySuite(): void {
  for (const file of program.files.filter(({ isSuite }) => isSuite)) {
    lay(placeOf(file), file.pragmas ?? '');
    const snapshot = join(folder, snapshotOf(posix.basename(file.path)));
    if (existsSync(snapshot)) lay(snapshotOf(file.path), readFileSync(snapshot, 'utf8'));
  }
}

export function setUpFiles(): string[] {
  const files = program.files.filter(({ isSuite, path }) => isSuite && SETUP_FILE.test(path));
  return files.map(({ path }) => join(folder, path));
}

export function fileAt(filename: string): ModuleFile | undefined {
  const isAt = (path: string): boolean => join(folder, path) === join(filename);
  const isMock = filename.includes('__mocks__');
  return program.files.find((file) => isAt(file.path) || (isMock && isAt(placeOf(file))));
}

/** A mock must lie beside the source that it stands for, or at the top if it stands for a package. */
function placeOf({ path }: ModuleFile): string {
  const name = /(?:^|\/)__mocks__\/(.+)/.exec(path)?.[1];
  if (!name) return path;
  const source = program.files.find(
    (file) => !file.isSuite && baseName(file.path) === baseName(name),
  );
  return source ? source.path.replace(/[^/]*$/, '__mocks__/$&') : `__mocks__/${name}`;
}

/** The package or the file of data that an alias puts in an import's place, or else the import. */
export function unaliased({ aliases }: ModuleFile, specifier: string): string {
  if (program.packages && specifier.includes(program.packages)) return specifier;
  for (const target of targetsOf(aliases, specifier)) {
    if (!target.startsWith('./')) return target;
    if (target.endsWith('.json') && existsSync(join(folder, target))) return join(folder, target);
  }
  return specifier;
}

/** The source that an import means. As elsewhere, a package wins over a repair. */
export function sourceOf(importer: ModuleFile, specifier: string): ModuleFile | undefined {
  // jest asks for its own files by their paths, also after a prefix. Its index.js is not the student's.
  if (program.packages && specifier.includes(program.packages)) return undefined;
  const isMock = ({ path }: ModuleFile): boolean => path.includes('__mocks__/');
  const files = program.files.filter((file) => isMock(file) === specifier.includes('__mocks__/'));
  const found = resolveImport(files, importer, specifier);
  return (
    fileAt(specifier) ?? (found?.repaired && packages.resolve(specifier) ? undefined : found?.file)
  );
}
