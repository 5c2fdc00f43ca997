import { hasCaught } from '../../cases/student-tests';
import { type Mistake, readMistakes, readReference, readStarter } from '../../course/solutions';
import type { Grader } from '../../engine/grader';
import { RuntimeMissing } from '../../model/errors';
import type { Exercise } from '../../model/exercise';
import { costlyCases, fellShort, hasFullMarks } from '../../model/full-marks';
import type { Result } from '../../model/result';
import type { Submission } from '../../model/submission';
import type { VerificationFinding, MistakeResult, Verification } from '../../model/verification';
import { freePoints, emptyFiles } from './free-points';
import { unusedFixtures } from './fixtures';
import { verifyNotebooks } from './notebooks';
import { gradeTimed, flakyOrSlowCases } from './flakiness';
import { looseTolerances } from './tolerances';

export interface VerifyOptions {
  /** Leaves the exercise's other languages out. */
  language?: string;
}

/** Checks an exercise against its own references, starters and known mistakes. */
export async function verifyExercise(
  grader: Grader,
  course: string,
  exercise: Exercise,
  options: VerifyOptions = {},
): Promise<Verification> {
  const { id } = exercise;
  const allMistakes = readMistakes(course, exercise);
  await grader.plan(exercise);

  const findings: VerificationFinding[] = [];
  const languages: string[] = [];
  for (const language of options.language ? [options.language] : Object.keys(exercise.languages)) {
    const missing = await missingRuntime(grader, exercise, language);
    if (missing)
      findings.push({
        kind: 'not-installed',
        message: `${id} was not tried in ${language}. ${missing}`,
      });
    else languages.push(language);
  }

  const gradeEach = (submissions: (Submission | undefined)[]): Promise<Result[]> =>
    Promise.all(
      submissions.flatMap((submission) => (submission ? grader.grade(exercise, submission) : [])),
    );
  const known = allMistakes.filter(({ submission }) =>
    languages.includes(submission.language ?? ''),
  );
  const written = languages.map((language) => readReference(course, id, language));
  const present = written.filter((reference) => reference !== undefined);
  const [tries, starters, empties, mistakes] = await Promise.all([
    Promise.all(
      present.map(async (reference, index) => {
        const first = await gradeTimed(grader, exercise, reference);
        // The cases are the same in every language, so the references share out the costly ones.
        const isDue = (caseIndex: number): boolean => caseIndex % present.length === index;
        const flaky = await flakyOrSlowCases(grader, exercise, reference, first, isDue);
        return { result: first.result, flaky };
      }),
    ),
    gradeEach(
      languages
        .map((language) => readStarter(course, id, language))
        .filter((starter) => hasOwnFile(starter, exercise)),
    ),
    gradeEach(languages.map((language) => emptyFiles(exercise, language))),
    Promise.all(
      known.map(async (mistake) =>
        judgeMistake(mistake, await grader.grade(exercise, mistake.submission)),
      ),
    ),
  ]);

  const references = tries.map(({ result }) => result);
  const tried = await verifyNotebooks(grader, course, exercise, present, references);

  for (const language of languages.filter((_, index) => !written[index])) {
    findings.push({
      kind: 'doubt',
      message: `${id} has no reference in ${language}. Put one in solutions/${id}/${language}/.`,
    });
  }
  findings.push(
    ...tries.flatMap(({ result, flaky }) =>
      about(result, 'reference', () => [...referenceFindings(result), ...flaky]),
    ),
    ...starters.flatMap((result) => about(result, 'starter', starterFindings)),
    ...empties.flatMap((result) => about(result, 'submission of empty files', freePoints)),
    ...mistakes.flatMap((mistake) =>
      about(mistake.result, `mistake ${mistake.name}`, () => mistakeFindings(mistake)),
    ),
    ...tried.findings,
    ...looseTolerances(exercise),
    ...unusedFixtures(course, exercise),
  );
  return { exercise: id, references, starters, mistakes, notebooks: tried.runs, findings };
}

async function missingRuntime(
  grader: Grader,
  exercise: Exercise,
  language: string,
): Promise<string | undefined> {
  // Any other fault shows in the results, as ungraded.
  return grader.planFor(exercise, language).then(
    () => undefined,
    (error) => (error instanceof RuntimeMissing ? error.message : undefined),
  );
}

/** A starter may hold nothing but supplied code, and then there is nothing in it to grade. */
function hasOwnFile(starter: Submission | undefined, exercise: Exercise): boolean {
  const wanted = exercise.languages[starter?.language ?? '']?.files ?? [];
  return starter?.files.some(({ path }) => wanted.includes(path)) ?? false;
}

function judgeMistake({ name, about, caughtBy, score }: Mistake, result: Result): MistakeResult {
  const catchers = result.cases.filter(
    (testCase) => fellShort(testCase) || hasCaught(testCase, name),
  );
  const missedBy = caughtBy.filter((wanted) => !catchers.some((each) => each.name === wanted));
  // A bug for students' tests to find loses no marks itself: the reference's tests must find it.
  const shows = !hasFullMarks(result) || catchers.some((testCase) => hasCaught(testCase, name));
  const caught = missedBy.length === 0 && shows && result.earned !== null;
  return { name, about, caught, caughtBy, missedBy, expectedScore: score, result };
}

function about(
  result: Result,
  what: string,
  find: (result: Result) => VerificationFinding[],
): VerificationFinding[] {
  const findings: VerificationFinding[] =
    result.status === 'ungraded'
      ? [{ kind: 'ungraded', message: `is ungraded. ${result.reason}` }]
      : find(result);
  const subject = `${result.exercise}: the ${result.language ? `${result.language} ` : ''}${what}`;
  return findings.map(({ kind, message }) => ({ kind, message: `${subject} ${message}` }));
}

const quoted = (names: string[]): string => names.map((name) => `"${name}"`).join(', ');

function compileDoubt({ compileErrors: [error] }: Result): VerificationFinding[] {
  return error
    ? [{ kind: 'doubt', message: `does not compile: ${error.file}:${error.line}.` }]
    : [];
}

function referenceFindings(result: Result): VerificationFinding[] {
  if (!hasFullMarks(result)) {
    const lost = quoted(costlyCases(result).map(({ name }) => name));
    return [
      {
        kind: 'failure',
        message: `earns ${result.earned} of ${result.max}${lost && `; it loses points in ${lost}`}.${lost && ` If the reference is right, "katabook record ${result.exercise} --replace" mends the answers.`}`,
      },
    ];
  }
  const others = result.cases
    .filter((testCase) => fellShort(testCase) && !testCase.void)
    .map(({ name }) => name);
  const doubts: VerificationFinding[] =
    others.length > 0 ? [{ kind: 'doubt', message: `fails ${quoted(others)}.` }] : [];
  return [...doubts, ...compileDoubt(result)];
}

function starterFindings(result: Result): VerificationFinding[] {
  return [...freePoints(result), ...compileDoubt(result)];
}

function mistakeFindings({
  caught,
  missedBy,
  expectedScore,
  result,
}: MistakeResult): VerificationFinding[] {
  if (!caught) {
    return [
      {
        kind: 'failure',
        message:
          missedBy.length > 0 ? `is not caught by ${quoted(missedBy)}.` : 'earns full marks.',
      },
    ];
  }
  if (expectedScore === undefined || expectedScore === result.earned) return [];
  return [
    {
      kind: 'failure',
      message: `earns ${result.earned}, and its mistake.yaml says ${expectedScore}.`,
    },
  ];
}
