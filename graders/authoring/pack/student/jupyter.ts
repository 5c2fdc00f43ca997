// What a student's pack takes of Jupyter notebooks, and of the tests that run in them.

import { decodeNotebook } from '../../../intake/notebooks';
import { languageOf } from '../../../languages';
import { cellsOf, isNotebook } from '../../../model/cells';
import type { BinaryFile, Exercise } from '../../../model/exercise';
import { decodeText } from '../../../system/decode';
import { secretIn, withoutSavedOutputs } from '../../starter-notebooks';
import type { PackContents } from './contents';
import type { YamlMap } from './plain';
import type { WrittenCase } from './rubric';

/** Call it once the starters are packed. */
export function clearNotebooks(contents: PackContents): void {
  for (const [language, setup] of Object.entries(contents.exercise.languages)) {
    const folder = `exercises/${contents.id}/starter/${language}/`;
    for (const file of contents.files.filter(({ path }) => path.startsWith(folder))) {
      const secret = secretIn(file);
      const message = `This has ${secret}, which students must not have. Take that out, or make the exercise from this notebook with "katabook import".`;
      if (secret) contents.course.report({ file: file.path, message });
      const inner = { path: file.path.slice(folder.length), bytes: file.bytes };
      const { bytes } = withoutSavedOutputs(inner, setup);
      if (bytes !== file.bytes) contents.write(file.path, decodeText(bytes).text);
    }
  }
}

/** Leaves only the points of each hidden test of a `jupyter` case. */
export function withholdTests(packed: YamlMap, { field }: WrittenCase): void {
  const tests = (packed.get('jupyter') as YamlMap).get('tests') as YamlMap[];
  for (const [index, item] of field.get('jupyter').get('tests').items().entries()) {
    if (item.get('hidden').data !== true) continue;
    const points = [...(tests[index] as YamlMap)].filter(([key]) => key === 'points');
    tests[index] = new Map([['withheld', true], ...points]);
  }
}

/** A file's text, and of a notebook only its code, which is what tells an answer from a starter. */
export function codeInFile(
  { path, bytes }: BinaryFile,
  exercise: Exercise,
  language: string,
): string {
  if (!isNotebook(path)) return decodeText(bytes).text;
  const cells = cellsOf(decodeNotebook(bytes, languageOf(exercise, language)).text);
  return cells.flatMap(({ kind, lines }) => (kind === 'text' ? [] : lines)).join('\n');
}
