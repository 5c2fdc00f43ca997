import { expect } from 'chai';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { play } from '../../graders/engine/play';
import type { Result } from '../../graders/model/result';
import type { Submission } from '../../graders/model/submission';
import { REPOSITORY } from '../support/files';
import { assignment, sharedGrader, submissionOf } from '../support/grade';

/** A string must occur exactly once, and `to` is then literal. A regular expression must match. */
export type Edit = [file: string, from: string | RegExp, to: string];

/** Texts by path. Null removes a file. */
type Changes = Record<string, string | null>;

/** Grades a reference, with files added, replaced or removed, and then edited. */
export function gradeEdited(id: string, language: string, edits: Edit[] = [], files: Changes = {}) {
  return grade(id, ['solutions', id, language], edits, files);
}

/** Grades a whole hand-in that is kept as test data. */
export function gradeFolder(id: string, name: string, edits: Edit[] = []) {
  return grade(id, ['test', 'data', 'assignments', id, name], edits);
}

export function gradeStarter(id: string, language: string) {
  return grade(id, ['exercises', id, 'starter', language]);
}

/** What one of a reference's programs prints. */
export async function runReference(id: string, language: string, program: string, stdin = '') {
  const lines = stdin.match(/[^\n]*\n|[^\n]+/g) ?? [];
  let output = '';
  const ending = await play(
    sharedGrader(),
    await assignment(id),
    handIn(['solutions', id, language]),
    {
      readLine: async () => lines.shift()?.replace(/\n$/, ''),
      print: (_, text) => (output += text),
    },
    { program, args: [], seed: 1 },
  );
  expect(ending, `how ${program} ended`).to.deep.equal({ exitCode: 0 });
  return output;
}

/** What an editor on Windows does to files: a byte-order mark, CRLF and perhaps a first line. */
export function savedOnWindows(files: string[], firstLine = ''): Edit[] {
  return files.flatMap((file): Edit[] => [
    [file, /^/, `\uFEFF${firstLine}\n`],
    [file, /\n/g, '\r\n'],
  ]);
}

export function lostCases(result: Result): string[] {
  return result.cases.filter(({ score, max }) => score < max).map(({ name }) => name);
}

export function expectFullMarks(result: Result) {
  expect(result.score, losses(result)).to.equal(result.max);
}

/** Marks are lost, but no more than a single slip should cost. */
export function expectSlip(result: Result, atLeast = 0.6) {
  expect(result.score, losses(result)).to.be.below(result.max);
  expect(result.score, losses(result)).to.be.at.least(atLeast * result.max);
}

async function grade(id: string, folder: string[], edits?: Edit[], changes?: Changes) {
  return sharedGrader().grade(await assignment(id), handIn(folder, edits, changes));
}

function handIn(folder: string[], edits: Edit[] = [], changes: Changes = {}): Submission {
  const files = readTexts(join(REPOSITORY, ...folder));
  for (const [path, text] of Object.entries(changes)) {
    if (text !== null) files.set(path, text);
    else if (!files.delete(path)) throw new Error(`There is no ${path} to remove.`);
  }
  for (const edit of edits) files.set(edit[0], applied(edit, files.get(edit[0])));
  return submissionOf(
    Object.fromEntries([...files].map(([path, text]) => [path, Buffer.from(text)])),
  );
}

/** An edit that silently did nothing would leave a right solution standing in for a variant. */
function applied([file, from, to]: Edit, text = ''): string {
  const fits = typeof from === 'string' ? text.split(from).length === 2 : text.search(from) >= 0;
  if (text === '' || !fits) throw new Error(`The edit of ${from} does not apply to ${file}.`);
  return typeof from === 'string' ? text.replace(from, () => to) : text.replace(from, to);
}

function readTexts(folder: string): Map<string, string> {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return new Map(
    paths.map((path) => [relative(folder, path).replaceAll(sep, '/'), readFileSync(path, 'utf8')]),
  );
}

/** Why marks were lost, for a failing test to show. */
function losses({ reason, cases }: Result): string {
  const lines = cases
    .filter(({ score, max }) => score < max)
    .map(({ name, score, max, parts }) => {
      const part = parts.find(({ status }) => status !== 'passed');
      return `${name} ${score}/${max}: ${part?.status}: ${part?.message ?? part?.name}\n`;
    });
  return reason ?? lines.join('');
}
