// The plain runtime is the judge. Each part of a subject first runs in a new plain process, in a new
// copy of its folder. Katabook must then see the same: in any order, with and without replay, and
// with any of the other parts taken from the cache.
//
// A language's file gives a Dialect: how to run it plainly, hand-written subjects, and the snippets
// from which subjects are generated.

import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { expect } from 'chai';
import { readExercise } from '../../graders/course/exercise';
import type { CachedOutcomes, OutcomeStore } from '../../graders/engine/cache';
import { Grader, type Hooks } from '../../graders/engine/grader';
import { languageById } from '../../graders/languages';
import type { Exercise } from '../../graders/model/exercise';
import { seededRandom } from '../../graders/runtime/protocol/seeds';
import { dedent, type Files, folderWith, writeFiles } from '../support/files';
import { courseWith, submissionOf } from '../support/grade';
import { needs } from '../support/needs';

/** A static method or a module's function, as a script names it. It takes integers, and returns a string. */
export interface Call {
  owner: string;
  name: string;
  args: number[];
}

export type Part =
  /** Made in order, in one process, with each result printed on a line. Importing must print nothing. */
  | { calls: Call[] }
  /** A program of the subject's, or one of its `drivers`, by its file. */
  | { run: string; args?: string[]; stdin?: string };

export interface Subject {
  name: string;
  /** What is handed in. The exercise asks for the sources among them. */
  files: Files;
  /** Programs of the course's. */
  drivers?: Files;
  parts: Part[];
  /** Even plain processes differ, as in an order that comes from addresses. Katabook must still agree with itself. */
  isArbitrary?: true;
}

/** In both texts, `NTH` becomes the snippet's number in its subject, which keeps names apart. */
export interface Snippet {
  /** Declarations and statements for the top level of the file or class. */
  top?: string;
  /** The body of a function of the integer `n`, which returns a string. */
  body: string;
}

export interface Dialect {
  /** The language's id. */
  language: string;
  /** Does in the folder what a student would before running anything, such as `javac *.java`. */
  build?(folder: string): void;
  /** These give a command and its arguments, to be run in the folder. */
  programCommand(file: string): string[];
  callsCommand(calls: Call[]): string[];
  subjects: Subject[];
  snippets: Snippet[];
  /** The files of a class or module `Subject`, whose function `step0` has the first body, and so on. */
  assemble(snippets: Snippet[]): Files;
}

export const call = (owner: string, name: string, ...args: number[]): Call => ({
  owner,
  name,
  args,
});

/** Parts draw on the same few functions, so that what one leaves behind would show in another. */
export function generate(dialect: Dialect, seed: number): Subject {
  const random = seededRandom(seed);
  const below = (limit: number) => Math.floor(random() * limit);
  const snippets = shuffled(dialect.snippets, random)
    .slice(0, 5)
    .map(({ top = '', body }, index) => ({
      top: dedent(top).replaceAll('NTH', String(index)),
      body: dedent(body).replaceAll('NTH', String(index)),
    }));
  const anyCall = () => call('Subject', `step${below(snippets.length)}`, below(10));
  const parts = Array.from({ length: 6 }, () => ({
    calls: Array.from({ length: 1 + below(4) }, anyCall),
  }));
  return { name: `the program of seed ${seed}`, files: dialect.assemble(snippets), parts };
}

/** Registers the tests of one language. */
export function describeDialect(dialect: Dialect, subjects: Subject[]) {
  describe(`${languageById(dialect.language).name} beside its plain runtime`, () => {
    needs(dialect.language);
    let plain: Grader;
    let replaying: Grader;
    before(() => {
      plain = new Grader({ replay: false });
      replaying = new Grader();
    });
    after(() => Promise.all([plain.close(), replaying.close()]));

    for (const subject of subjects) {
      it(subject.name, async () => {
        const seen = subject.isArbitrary ? undefined : runPlainly(dialect, subject);
        const exercise = await exerciseOf(dialect, subject, seen);
        const names = exercise.cases.map(({ name }) => name);
        const grade = async (grader: Grader, hooks: Hooks = {}) => {
          const result = await grader.grade(exercise, submissionOf(subject.files), hooks);
          expect(result.status, result.reason ?? '').to.equal('graded');
          return { parts: result.cases.map(({ parts }) => parts[0]), notes: result.notes };
        };

        const inOrder = await grade(replaying);
        inOrder.parts.forEach((part, index) => {
          // With nothing to expect, a part fails, and its result shows what was printed.
          const status = seen ? statusFor(subject.parts[index], seen[index]) : 'failed';
          expect(part.status, JSON.stringify(part, null, 2)).to.equal(status);
        });

        const random = seededRandom(names.length);
        expect(await grade(replaying, { first: shuffled(names, random) }), 'replayed').to.eql(
          inOrder,
        );
        expect(await grade(plain, { first: names.toReversed() }), 'backwards').to.eql(inOrder);

        const store = storeInMemory();
        const only = shuffled(names, random).slice(0, names.length / 2);
        await plain.run(exercise, submissionOf(subject.files), { store, only });
        expect(await grade(plain, { store }), 'partly from the cache').to.eql(inOrder);
      });
    }
  });
}

interface Seen {
  stdout: string;
  exitCode: number;
}

function runPlainly(dialect: Dialect, { files, drivers, parts }: Subject): Seen[] {
  const built = folderWith();
  const all = submissionOf({ ...files, ...drivers }).files;
  writeFiles(built, Object.fromEntries(all.map(({ path, bytes }) => [path, bytes])));
  dialect.build?.(built);
  return parts.map((part) => {
    const cwd = folderWith();
    cpSync(built, cwd, { recursive: true });
    const [command, ...args] =
      'calls' in part
        ? dialect.callsCommand(part.calls)
        : [...dialect.programCommand(part.run), ...(part.args ?? [])];
    const { PATH, HOME } = process.env;
    const env = { PATH, HOME, LANG: 'C.UTF-8', LC_ALL: 'C.UTF-8', TZ: 'UTC', PYTHONHASHSEED: '0' };
    const input = 'stdin' in part ? part.stdin : '';
    const { stdout, stderr, status, error } = spawnSync(command, args, {
      cwd,
      env,
      input,
      encoding: 'utf8',
    });
    if (error) throw error;
    // A command that could not even start would agree with any part that fails.
    expect(stdout, `a plain process must print something. ${stderr}`).not.to.equal('');
    return { stdout, exitCode: status };
  });
}

/** A call that throws ends a plain process with 1. For a program, the case expects the exit code. */
function statusFor(part: Part, { exitCode }: Seen): string {
  return 'calls' in part && exitCode !== 0 ? 'error' : 'passed';
}

function exerciseOf({ language }: Dialect, subject: Subject, seen?: Seen[]): Promise<Exercise> {
  const { extensions } = languageById(language);
  const files = Object.keys(subject.files).filter((path) =>
    extensions.some((one) => path.endsWith(one)),
  );
  const cases = subject.parts.map((part, index) => {
    const { stdout = 'nothing is expected', exitCode = 0 } = seen?.[index] ?? {};
    const common = { name: `Part ${index + 1}`, stdout, compare: { whitespace: 'exact' } };
    if ('calls' in part) {
      const lines = part.calls.map(
        ({ owner, name, args }) => `console.log(student.${owner}.${name}(${args.join(', ')}));`,
      );
      return { ...common, script: lines.join('\n') };
    }
    const run = part.run in (subject.drivers ?? {}) ? { file: part.run } : part.run;
    return { ...common, run, args: part.args, stdin: part.stdin, exitCode };
  });
  const course = courseWith({
    exercise: JSON.stringify({ languages: { [language]: { files } }, limits: { seconds: 20 } }),
    cases: JSON.stringify(cases),
    fixtures: subject.drivers,
  });
  return readExercise(course, 'sample');
}

function storeInMemory(): OutcomeStore {
  const cached: CachedOutcomes = { cases: {} };
  return { withEntry: (_, use) => use(cached) };
}

function shuffled<T>(items: T[], random: () => number): T[] {
  return items
    .map((item) => ({ item, place: random() }))
    .sort((a, b) => a.place - b.place)
    .map(({ item }) => item);
}
