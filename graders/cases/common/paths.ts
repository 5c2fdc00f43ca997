// The paths that cases give.

import { posix } from 'node:path';
import type { Language } from '../../languages/language';
import { isInnerPath } from '../../model/paths';
import type { Field } from '../../system/yaml';

/** The entries of a map whose keys are paths in the working folder. */
export function filesIn(field: Field): [string, Field][] {
  for (const [path, value] of field.entries().filter(([path]) => !isInnerPath(path)))
    value.problem(`"${path}" should be a path inside the working folder, with / between folders.`);
  return field.entries();
}

/** Whether a field names a source in the language. If not, it reports a problem with the advice. */
export function namesSource(field: Field, language: Language, advice: string): boolean {
  const fits = language.extensions.includes(posix.extname(field.source()));
  if (!fits) field.problem(`${field.source()} is not ${language.name}. ${advice}`);
  return fits;
}
