// A process or worker thread that the student's code started. It loads the sources as the agent
// does, and is otherwise plain Node.

import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Program, PROGRAM_FILE } from '../program';
import { resolveImport } from '../resolve';
import * as failures from './failures';
import { hooksFor } from './hooks';
import * as imports from './imports';
import * as libraries from './libraries';
import * as graph from './module-graph';
import * as modules from './modules';
import { loader } from './node-loader';
import { pristine } from './realm';
import { hold } from './submission';

/** False if the entry is none of the sources. */
export function runChild(entry: string): boolean {
  let folder = dirname(entry);
  for (; !existsSync(join(folder, PROGRAM_FILE)); folder = dirname(folder))
    if (folder === dirname(folder)) return false;
  const program = JSON.parse(readFileSync(join(folder, PROGRAM_FILE), 'utf8')) as Program;
  const root = { path: '.', shownAs: '.', fromCourse: true, aliases: [] };
  const found = resolveImport(program.files, root, `.${entry.slice(folder.length)}`);
  if (!found || (found.repaired && existsSync(entry))) return false;

  hold(program, { folder, isChild: true });
  libraries.install(loader.load);
  for (const part of [failures, graph, imports]) part.install();
  modules.install(hooksFor);
  let isPending = true;
  // Node's exit code for a top-level await that never finished.
  process.once('beforeExit', () => isPending && (process.exitCode ??= 13));
  void modules
    .runMain(found.file)
    .catch((error: unknown) =>
      pristine.nextTick(() => {
        throw error;
      }),
    )
    .then(() => (isPending = false));
  return true;
}
