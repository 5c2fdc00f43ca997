// Makes an exercise of tests that are shell commands, as both Classrooms have them.

import { onOneLine, uniqueNames } from '../../../cases/common/names';
import { languageById, LANGUAGES } from '../../../languages';
import type { Language } from '../../../languages/language';
import { UsageError } from '../../../model/errors';
import { isInnerPath } from '../../../model/paths';
import type { Differences, Note } from '../differences';
import type { DraftCase, DraftExercise, DraftLanguage } from '../format';
import { fileFor } from '../names';
import { isBuildStep, type StartCommand, startOf, stepsOf, testToolLanguage } from './commands';
import type { ExpectedOutput } from './comparison';

/** Caps Classroom's timeout, which allows minutes for set-up that an endless loop would use up. */
const MAX_SECONDS = 10;
const TESTING = /^((run)?tests?|tester|testing|autograder?|grader)$/;

export interface CommandTest {
  name: string;
  setup: string;
  run: string;
  input?: string;
  points?: number | null;
  seconds: number;
  hidden?: true;
  /** Undefined if its pattern is invalid. */
  expectation(note: Note): ExpectedOutput | undefined;
}

export function draftOf(
  system: string,
  tests: CommandTest[],
  wanted: Language[],
  differences: Differences,
): Pick<DraftExercise, 'languages' | 'cases'> {
  if (wanted.length > 1)
    throw new UsageError(
      `${system}'s tests are in one language. Give one, and add others to exercise.yaml afterwards.`,
    );
  const starts = startsOf(tests, wanted[0]?.id);
  const tool = tests.map(({ run }) => testToolLanguage(run)).find(Boolean);
  const id =
    wanted[0]?.id ?? starts.find(Boolean)?.language ?? tool ?? (LANGUAGES[0] as Language).id;
  const isUsable = (start?: StartCommand): start is StartCommand => start?.language === id;

  const unique = uniqueNames();
  const hasPoints = tests.some(({ points }) => points);
  if (!hasPoints) differences.add('No test has points, so each is worth one.');
  const cases = tests.map((test, index): DraftCase => {
    const name = unique(onOneLine(test.name) || `Test ${index + 1}`);
    if (hasPoints && !test.points)
      differences.add('A test has no points, so it is shown and not scored.', name);
    const points = hasPoints ? (test.points ?? 0) : 1;
    const start = isUsable(starts[index]) ? starts[index] : undefined;
    return { name, points, ...caseFor(test, name, start, differences) };
  });
  return { languages: { [id]: setupOf(id, starts.filter(isUsable), differences) }, cases };
}

/** Finds each test's start command. Tests share a folder, so one's build serves the later ones. */
function startsOf(tests: CommandTest[], fallback?: string): (StartCommand | undefined)[] {
  const builds: string[][] = [];
  return tests.map(({ setup, run }) => {
    const steps = stepsOf(run) ?? [];
    const last = steps.pop();
    for (const step of [...(stepsOf(setup) ?? []), ...steps])
      if (isBuildStep(step)) builds.unshift(step);
    if (!last || !steps.every(isBuildStep)) return undefined;
    const start = testToolLanguage(last.join(' ')) ? undefined : startOf(last, builds, fallback);
    return start?.files.every(isStudentFile) ? start : undefined;
  });
}

/** False for a test script: a student who handed that in could make it print anything. */
function isStudentFile(path: string): boolean {
  const words = path
    .replace(/(?<=[a-z])[A-Z]/g, ' $&')
    .toLowerCase()
    .split(/[^a-z]/);
  return isInnerPath(path) && !words.some((word) => TESTING.test(word));
}

function caseFor(
  test: CommandTest,
  name: string,
  start: StartCommand | undefined,
  differences: Differences,
): Record<string, unknown> {
  const steps = stepsOf(`${test.setup}\n${test.run}`);
  const onlyCompiles =
    steps?.length && steps.every((step) => isBuildStep(step) && step[0] !== 'make');
  if (
    onlyCompiles &&
    Object.values(test.expectation(() => {}) ?? { invalid: true }).every((one) => one === undefined)
  )
    return {
      tool: { run: [test.setup.trim(), test.run].filter(Boolean).join(' && '), report: 'exit' },
    };
  const expectation = start && test.expectation((text) => differences.add(text, name));
  if (!expectation) {
    const why = start
      ? 'Its pattern is not a valid regular expression in JavaScript.'
      : testToolLanguage(test.run)
        ? 'It runs a test framework. Make it a suite case, or give the project with its solution to "katabook new --from".'
        : "Its command does more than start one of the student's programs in this exercise's language. Make it a run or tool case; for a program that make builds, import again with --language.";
    differences.add(
      `A test is left for a person to mark. ${why}`,
      `${name}: ${test.run.slice(0, 80)}`,
    );
    return { manual: true };
  }
  const setup = test.setup.trim() === '' ? [] : stepsOf(test.setup);
  if (!setup?.every(isBuildStep))
    differences.add(
      'A set-up command is not run, so what it installs or writes is missing.',
      test.setup.slice(0, 80),
    );
  if (start.args.some((arg) => /\.[a-z]\w{0,4}$/i.test(arg)))
    differences.add(
      "An argument may name one of the repository's files. Give that to the case under inputs.",
      name,
    );
  differences.add(
    `Classroom's timeout is by the clock and includes set-up. Here it is the program's processor time, and at most ${MAX_SECONDS} s.`,
  );
  return {
    hidden: test.hidden,
    run: start.program,
    args: start.args.length > 0 ? start.args : undefined,
    stdin: test.input || undefined,
    ...expectation,
    limits: { seconds: Math.min(MAX_SECONDS, Number(test.seconds.toPrecision(6))) },
  };
}

function setupOf(id: string, starts: StartCommand[], differences: Differences): DraftLanguage {
  if (starts.length === 0) {
    const file = fileFor('Main', languageById(id));
    differences.add(
      `No command shows which files a student hands in. ${file} is a guess: correct it in exercise.yaml.`,
    );
    return { files: [file] };
  }
  differences.add(
    "The repository's own files are not copied. Those that the commands name are taken to be the student's: put any that you supply under starter/.",
  );
  differences.add("Classroom has no limits on memory, output or disk. Katabook's defaults hold.");
  const flags = [...new Set(starts.flatMap((start) => start.flags ?? []))];
  if (starts.some((start) => start.flags))
    differences.add(
      "Katabook builds the program itself, with only the compiler's options that exercise.yaml shows.",
    );
  return {
    files: [...new Set(starts.flatMap(({ files }) => files))],
    flags: flags.length > 0 ? flags : undefined,
    run: starts[0]?.run,
  };
}
