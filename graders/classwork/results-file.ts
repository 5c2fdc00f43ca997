// Reads and writes results.json in pieces, since a large class's exceeds one string.

import { readFileSync } from 'node:fs';
import { messageOf, UsageError } from '../model/errors';
import type { Result } from '../model/result';
import { isFile } from '../system/files';
import { jsonInPieces } from '../system/json-pieces';
import type { OutFolder } from './out-folder';
import { SharedParts } from './shared-parts';

export const RESULTS = 'results.json';
export const PREVIOUS_RESULTS = 'results.previous.json';

const LONGEST_WHOLE = 32 * 1024 * 1024;
/** JSON has no line break inside a text, so these occur only around a submission. */
const [OPENING, CLOSING] = ['\n    {\n', '\n    }'];

interface ResultsFile {
  format?: unknown;
  exercise?: unknown;
  submissions?: Result[];
}

export function renderResults(exercise: string, submissions: Result[]): Iterable<string> {
  return jsonInPieces({ format: 1, exercise, submissions });
}

/** The results of the last finished run. */
export function earlierResults(out: OutFolder, exercise: string, file = RESULTS): Result[] {
  const path = out.path(file);
  if (!isFile(path)) return [];
  let stored: ResultsFile = {};
  try {
    stored = parseResults(readFileSync(path));
    if (stored.format !== 1) throw new Error('it is not in format 1');
    const isResult = ({ student, cases }: Result): boolean =>
      student.id !== undefined && Array.isArray(cases);
    if (!stored.submissions?.every(isResult)) throw new Error('it lists no submissions');
  } catch (error) {
    throw new UsageError(
      Number(stored?.format) > 1
        ? `${path} is in format ${Number(stored.format)}, from a later Katabook. Upgrade Katabook, or use another --out.`
        : `${path} is not a results file that this version can read (${messageOf(error)}). Move it away, or use another --out.`,
    );
  }
  out.requireExercise(stored.exercise, exercise);
  return stored.submissions;
}

/** A file of more than `longestWhole` bytes is parsed in pieces, so it must have our layout. */
export function parseResults(bytes: Buffer, longestWhole = LONGEST_WHOLE): ResultsFile {
  const first = bytes.length > longestWhole ? bytes.indexOf(OPENING) : -1;
  if (first < 0) return JSON.parse(bytes.toString().replace(/^\ufeff/, '')) as ResultsFile;

  const submissions: Result[] = [];
  const shared = new SharedParts();
  let end = first;
  for (let start = first; start >= 0; start = bytes.indexOf(OPENING, end)) {
    end = bytes.indexOf(CLOSING, start) + CLOSING.length;
    const result = JSON.parse(bytes.toString('utf8', start, end)) as Result;
    result.cases?.forEach((each, at) => (each.parts = shared.of(each.parts, at)));
    submissions.push(result);
  }
  const frame = bytes.toString('utf8', 0, first) + bytes.toString('utf8', end);
  return { ...(JSON.parse(frame) as ResultsFile), submissions };
}
