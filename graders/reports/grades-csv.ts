// The class's grades as a spreadsheet for people, with a column for each case.

import { stringify } from 'csv-stringify/sync';
import type { Case, Exercise } from '../model/exercise';
import type { Result } from '../model/result';
import { isOpen } from '../model/scoring';
import { guard } from '../system/csv';
import { unixLines } from '../system/decode';
import { spellOutUnseen } from './printable';

type CsvValue = string | number | null;

/** The columns before those of the cases. `reason` comes after them. */
const COLUMNS: Record<string, (result: Result) => CsvValue> = {
  id: ({ student }) => student.id,
  name: ({ student }) => student.name,
  status: ({ status }) => status,
  language: ({ language }) => language,
  score: ({ score }) => score,
  max: ({ max }) => max,
  earned: ({ earned }) => earned,
  'late days': ({ late }) => (late ? (late.days ?? 'unknown') : null),
  'late penalty': ({ late }) => late?.penalty ?? null,
};

export function renderGrades({ cases }: Pick<Exercise, 'cases'>, results: Result[]): string {
  const header = [...Object.keys(COLUMNS), ...cases.map(headerOf), 'reason'];
  const rows = results.map((result) => [
    ...Object.values(COLUMNS).map((cellOf) => cellOf(result)),
    ...cases.map(({ name }) => pointsFor(result, name)),
    result.reason,
  ]);
  // Without a byte-order mark, Excel reads UTF-8 in its own code page.
  return stringify([header, ...rows], {
    bom: true,
    record_delimiter: '\r\n',
    quoted_match: /^'|[\r\n;\t]/,
    cast: { string: asText },
  });
}

function headerOf(testCase: Case): string {
  if (testCase.void) return `${testCase.name} (void)`;
  const taken = [...Object.keys(COLUMNS), 'reason'].includes(testCase.name.toLowerCase());
  return taken ? `${testCase.name} (case)` : testCase.name;
}

/** Empty where a 0 would be taken for a mark. */
function pointsFor({ cases, earned }: Result, name: string): CsvValue {
  const found = cases.find((testCase) => testCase.name === name);
  return !found || earned === null || isOpen(found.status) ? null : found.score;
}

/** Where Excel's separator is a semicolon, a cell also starts after each one, and each line break. */
function asText(text: string): string {
  if (/^\w[\w ,.]*$/.test(text)) return text;
  const plain = unixLines(text).replace(/[^\P{Cc}\n]/gu, spellOutUnseen);
  return guard(plain).replace(/(?<=[;\n]"*)[^;\n"][^;\n]*/g, guard);
}
