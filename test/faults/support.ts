import { expect } from 'chai';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { LANGUAGES } from '../../graders/languages';
import type { Language } from '../../graders/languages/language';
import type { PartResult, Result } from '../../graders/model/result';
import { renderJUnit } from '../../graders/reports/junit';
import { renderTap } from '../../graders/reports/tap';
import { renderResult } from '../../graders/reports/terminal';
import { type CliOptions, katabook } from '../support/cli';
import { dedent, type Files, folderWith, REPOSITORY } from '../support/files';
import { courseWith, type ExerciseFiles, grade, statuses } from '../support/grade';
import { needs } from '../support/needs';

export type Case = Record<string, unknown>;

export interface Tongue extends Language {
  /** This language's entry. */
  pick<T>(choices: { java: T; typescript: T; python: T }): T;
  /** The usual file name of a class of one word. */
  file(className: string): string;
  /** A class of test/data/faults. */
  sample(className: string): Record<string, string>;
}

export function inEachLanguage(title: string, tests: (language: Tongue) => void) {
  for (const language of LANGUAGES) {
    const { id, name, extensions } = language;
    const file = (stem: string) => (id === 'python' ? stem.toLowerCase() : stem) + extensions[0];
    const read = (path: string) => readFileSync(join(REPOSITORY, 'test/data/faults', id, path));
    describe(`${title}, in ${name}`, () => {
      needs(id);
      tests({
        ...language,
        pick: (choices) => choices[id as keyof typeof choices],
        file,
        sample: (className) => ({ [file(className)]: read(file(className)).toString() }),
      });
    });
  }
}

/** A case of one row. */
export function call(method: string, args: unknown[], returns: unknown, more: Case = {}): Case {
  return { call: method, rows: [{ args, returns }], ...more };
}

export function casesFile(cases: Case[]): string {
  return stringify(
    cases.map((keys, index) => ({ name: `Case ${index + 1}`, ...keys })),
    { defaultStringType: 'QUOTE_DOUBLE', defaultKeyType: 'PLAIN', aliasDuplicateObjects: false },
  );
}

export function exerciseFile({ id }: { id: string }, files: string[], more: object = {}): string {
  return JSON.stringify({ languages: { [id]: { files } }, ...more });
}

export function gradeCases(files: Files, cases: Case[], more: Partial<ExerciseFiles> = {}) {
  return grade(files, { cases: casesFile(cases), ...more });
}

/** A course and a hand-in on disk, and the command line that checks the one against the other. */
export function onDisk(language: Language, files: Record<string, string>, cases: Case[]) {
  const exercise = exerciseFile(language, Object.keys(files));
  const course = courseWith({ exercise, cases: casesFile(cases) });
  const work = folderWith(
    Object.fromEntries(Object.entries(files).map(([path, text]) => [path, dedent(text)])),
  );
  const args = ['check', 'sample', work, '--course', course];
  const check = (more: string[] = [], options?: CliOptions) =>
    katabook([...args, ...more], options);
  return { course, work, args, check };
}

export const partsOf = (result: Result): PartResult[] => result.cases.flatMap(({ parts }) => parts);

/** `score` is written as on the sheet, such as `3/4`. */
export function expectScore(result: Result, score: string, parts?: string[]) {
  const failures = partsOf(result).filter(({ status }) => status !== 'passed');
  const why = result.reason ?? JSON.stringify(failures, null, 1).slice(0, 3000);
  if (parts) expect(statuses(result), why).to.eql(parts);
  expect(`${result.score}/${result.max}`, why).to.equal(score);
}

export const onScreen = (result: Result) => renderResult(result, { width: 80, color: false });

export function everyReport(result: Result): string[] {
  return [JSON.stringify(result), onScreen(result), renderJUnit(result), renderTap(result)];
}

/** Runs an action with these variables in the grader's own environment. */
export async function withEnvironment<T>(variables: NodeJS.ProcessEnv, action: () => Promise<T>) {
  const before = { ...process.env };
  Object.assign(process.env, variables);
  try {
    return await action();
  } finally {
    for (const name of Object.keys(variables)) {
      if (name in before) process.env[name] = before[name];
      else delete process.env[name];
    }
  }
}

/** Empty for a process that has ended. Linux only. */
export function procFile(pid: number | string, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
}

export function processIds(): number[] {
  return readdirSync('/proc').map(Number).filter(Number.isInteger);
}
