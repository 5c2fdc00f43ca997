// The `packages` of a language in exercise.yaml, and the lock file beside it.

import { dirname, join } from 'node:path';
import * as z from 'zod';
import { languageOf } from '../languages';
import type { Language } from '../languages/language';
import { digestOf, LOCK_FILE, lockPackages } from '../languages/packages';
import { messageOf, RuntimeMissing } from '../model/errors';
import type { Exercise, PackageLock, Packages } from '../model/exercise';
import { decodeText } from '../system/decode';
import { isFile, unwritable } from '../system/files';
import { writeAtomically } from '../system/write-atomically';
import type { Field } from '../system/yaml';
import type { CourseFiles } from './course-files';

const word = z.string().regex(/^[\w@][\w@/:.!+~-]*$/);
const lockFile = z.object({
  format: z.literal(1),
  languages: z.record(
    z.string(),
    z.object({
      manifest: z.string(),
      chosenWith: z.string(),
      versions: z.record(word, word),
      tree: z.unknown().optional(),
    }),
  ),
});

/** `path` is where the file that it names is, if it names one. */
export function readPackages(
  field: Field,
  path: string,
  language: Language,
  id: string,
  files: CourseFiles,
): Packages | undefined {
  const client = field.present ? language.packages?.() : undefined;
  if (!client || (field.isList && field.items().length === 0)) return undefined;
  let manifest = '';
  if (field.isList) {
    const items = field.items().filter((item) => {
      const refusal = client.refuse(item.source());
      if (refusal) item.problem(refusal);
      return !refusal;
    });
    manifest = client.manifestOf(items.map((item) => item.source()));
  } else {
    const read = (file: string): string | undefined => {
      const bytes = files.read(file, field.get('file'));
      return bytes && files.textOf(file, decodeText(bytes));
    };
    const text = read(path);
    try {
      if (text !== undefined)
        manifest = client.manifestIn(text, (name) => read(join(dirname(path), name)) ?? '');
    } catch (error) {
      field.problem(
        `${files.show(path)} cannot be used as a ${client.manifestName}. ${messageOf(error)}`,
      );
    }
  }
  const lock = readLocks(files, id)[language.id];
  return { manifest, ...(lock?.manifest === digestOf(manifest) && { lock }) };
}

/** Locks each list that is new or has changed. One whose language this machine lacks stays unlocked. */
export async function lockNewPackages(
  files: CourseFiles,
  { id, languages }: Pick<Exercise, 'id' | 'languages'>,
): Promise<void> {
  for (const [key, { packages }] of Object.entries(languages)) {
    if (!packages || packages.lock) continue;
    const language = languageOf({ languages }, key);
    try {
      packages.lock = await lockPackages(
        id,
        language,
        packages.manifest,
        readLocks(files, id)[key],
      );
    } catch (error) {
      if (error instanceof RuntimeMissing) continue;
      throw error;
    }
    const all = Object.entries({ ...readLocks(files, id), [key]: packages.lock });
    const kept = Object.fromEntries(all.filter(([other]) => languages[other]?.packages));
    const path = files.path('exercises', id, LOCK_FILE);
    try {
      writeAtomically(path, `${JSON.stringify({ format: 1, languages: kept }, null, 2)}\n`);
    } catch (error) {
      throw unwritable(path, error, 'Run this once in a copy of the course that can be written.');
    }
  }
}

function readLocks(files: CourseFiles, id: string): Record<string, PackageLock> {
  const path = files.path('exercises', id, LOCK_FILE);
  const bytes = isFile(path) ? files.read(path) : undefined;
  try {
    return bytes ? lockFile.parse(JSON.parse(decodeText(bytes).text)).languages : {};
  } catch {
    const message = 'This file is damaged. Restore it, or delete it to choose the versions again.';
    files.report({ file: files.show(path), message });
    return {};
  }
}
