// The class's grades as a spreadsheet for people, with a column for each case.

import { stringify } from 'csv-stringify/sync';
import type { Case, Exercise } from '../model/exercise';
import type { Result } from '../model/result';
import { isOpen } from '../model/scoring';
import { guard } from '../system/csv';
import { unixLines } from '../system/decode';
import { spellOutUnseen } from './printable';

type CsvValue = string | number | null;

const BEFORE_CASES = [
  'id',
  'name',
  'status',
  'language',
  'score',
  'max',
  'earned',
  'late days',
  'late penalty',
];
const AFTER_CASES = ['reason'];

export function renderGrades(exercise: Pick<Exercise, 'cases'>, results: Result[]): string {
  const header = [...BEFORE_CASES, ...exercise.cases.map(headerOf), ...AFTER_CASES];
  const rows = results.map((result): CsvValue[] => {
    const { student, status, language, score, max, earned, late, reason } = result;
    const lateness = late ? [late.days ?? 'unknown', late.penalty] : [null, null];
    const cases = exercise.cases.map(({ name }) => pointsFor(result, name));
    return [
      student.id,
      student.name,
      status,
      language,
      score,
      max,
      earned,
      ...lateness,
      ...cases,
      reason,
    ];
  });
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
  const taken = [...BEFORE_CASES, ...AFTER_CASES].includes(testCase.name.toLowerCase());
  return taken ? `${testCase.name} (case)` : testCase.name;
}

/** Empty where a 0 would be taken for a mark. */
function pointsFor({ cases, earned }: Result, name: string): CsvValue {
  const found = cases.find((testCase) => testCase.name === name);
  return !found || earned === null || isOpen(found.status) ? null : found.score;
}

/** Where Excel's separator is a semicolon, a cell also starts after each one, and each line break. */
function asText(text: string): string {
  const plain = unixLines(text).replace(/[^\P{Cc}\n]/gu, spellOutUnseen);
  return guard(plain).replace(/(?<=[;\n]"*)[^;\n"][^;\n]*/g, guard);
}
