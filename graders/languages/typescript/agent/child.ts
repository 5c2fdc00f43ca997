// A process or worker thread that the student's code started. It loads the sources as the agent
// does, and is otherwise plain Node.

import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Program, PROGRAM_FILE } from '../program';
import { resolveImport } from '../resolve';
import { Failures } from './failures';
import { Guards } from './guards';
import { Libraries } from './libraries';
import { Modules } from './modules';
import { loader } from './node-loader';
import { pristine } from './realm';
import { Statements } from './statements';

/** False if the entry is none of the sources. */
export function runChild(entry: string): boolean {
  let folder = dirname(entry);
  for (; !existsSync(join(folder, PROGRAM_FILE)); folder = dirname(folder))
    if (folder === dirname(folder)) return false;
  const program = JSON.parse(readFileSync(join(folder, PROGRAM_FILE), 'utf8')) as Program;
  const root = { path: '.', shownAs: '.', fromCourse: true, aliases: [] };
  const found = resolveImport(program.files, root, `.${entry.slice(folder.length)}`);
  if (!found || (found.repaired && existsSync(entry))) return false;

  const raise = ({ message }: { message: string }): never => {
    throw new pristine.Error(message);
  };
  const exchange = { raise, interrupt: raise, recover() {}, notify() {}, isStopped: false };
  const failures = new Failures(folder);
  const statements = new Statements(false);
  const guards = new Guards(exchange, statements, failures);
  const libraries = new Libraries(undefined, loader.load);
  let isPending = true;
  // Node's exit code for a top-level await that never finished.
  process.once('beforeExit', () => isPending && (process.exitCode ??= 13));
  void new Modules(program, folder, statements, guards, failures, libraries)
    .runMain(found.file)
    .catch((error: unknown) =>
      pristine.nextTick(() => {
        throw error;
      }),
    )
    .then(() => (isPending = false));
  return true;
}
