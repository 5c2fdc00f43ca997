import { hasCaught } from '../../cases/student-tests';
import { emptyFiles, readMistakes, readReference, readStarter } from '../../course/solutions';
import type { Mistake } from '../../course/solutions';
import type { Grader } from '../../engine/grader';
import { describePlace } from '../../model/cells';
import type { Exercise } from '../../model/exercise';
import { costlyCases, fellShort, hasFullMarks } from '../../model/full-marks';
import type { CaseResult, Result } from '../../model/result';
import type { Submission } from '../../model/submission';
import type { VerificationFinding, MistakeResult, Verification } from '../../model/verification';
import { doubt, failure, ungraded } from '../../model/verification';
import { whyNotInstalled } from '../references';
import { freePoints } from './free-points';
import { unusedFixtures } from './fixtures';
import { verifyNotebooks } from './notebooks';
import { gradeTimed, flakyOrSlowCases } from './flakiness';
import { looseTolerances } from './tolerances';

/** Checks an exercise against its references, starters and known mistakes, or one language's. */
export async function verifyExercise(
  grader: Grader,
  course: string,
  exercise: Exercise,
  options: { language?: string } = {},
): Promise<Verification> {
  const { id } = exercise;
  const allMistakes = readMistakes(course, exercise);
  await grader.plan(exercise);

  const findings: VerificationFinding[] = [];
  const languages: string[] = [];
  for (const language of options.language ? [options.language] : Object.keys(exercise.languages)) {
    const missing = await whyNotInstalled(grader.planFor(exercise, language));
    if (missing)
      findings.push({
        kind: 'not-installed',
        message: `${id} was not tried in ${language}. ${missing}`,
      });
    else {
      languages.push(language);
      const plan = await grader.planFor(exercise, language).catch(() => []);
      for (const warning of plan.flatMap(({ warnings = [] }) => warnings))
        findings.push(doubt(`${id}: ${warning}`));
    }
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

  const unwritten = languages.filter((_, index) => !written[index]);
  findings.push(
    ...unwritten.map((language) =>
      doubt(`${id} has no reference in ${language}. Put one in solutions/${id}/${language}/.`),
    ),
    ...tries.flatMap(({ result, flaky }) =>
      about(result, 'reference', [...referenceFindings(result, exercise), ...flaky]),
    ),
    ...starters.flatMap((result) =>
      about(result, 'starter', [...freePoints(result), ...compileDoubt(result)]),
    ),
    ...empties.flatMap((result) => about(result, 'submission of empty files', freePoints(result))),
    ...mistakes.flatMap((mistake) =>
      about(mistake.result, `mistake ${mistake.name}`, mistakeFindings(mistake)),
    ),
    ...tried.findings,
    ...looseTolerances(exercise),
    ...unusedFixtures(course, exercise),
  );
  return { exercise: id, references, starters, mistakes, notebooks: tried.runs, findings };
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

/** Names the findings' subject. Of an ungraded result, only that is said. */
function about(result: Result, what: string, found: VerificationFinding[]): VerificationFinding[] {
  const findings =
    result.status === 'ungraded' ? [ungraded(`is ungraded. ${result.reason}`)] : found;
  const subject = `${result.exercise}: the ${result.language ? `${result.language} ` : ''}${what}`;
  return findings.map(({ kind, message }) => ({ kind, message: `${subject} ${message}` }));
}

const quoted = (names: string[]): string => names.map((name) => `"${name}"`).join(', ');

function compileDoubt({ compileErrors: [error] }: Result): VerificationFinding[] {
  return error ? [doubt(`does not compile: ${describePlace(error)}.`)] : [];
}

const LIMITS = ['timeout', 'memory', 'output-limit', 'limit'];

/** What mends a case that the reference fails, by the case's kind. */
function adviceOn(result: Result, { cases }: Exercise): string {
  const meetsOnlyLimits = ({ parts }: CaseResult): boolean =>
    parts.some(({ status }) => LIMITS.includes(status)) &&
    parts.every(({ status }) => ['passed', 'blocked', ...LIMITS].includes(status));
  const kinds = costlyCases(result)
    .filter((testCase) => !meetsOnlyLimits(testCase))
    .map(({ name }) => cases.find((one) => one.name === name)?.kind);
  const isRecorded = (kind = ''): boolean => ['run', 'script', 'call'].includes(kind);
  const others = [...new Set(kinds.filter((kind) => !isRecorded(kind)))];
  return [
    'If the reference is right,',
    [
      ...(costlyCases(result).some(meetsOnlyLimits)
        ? ['give the case higher "limits": seconds, memoryMB, outputKB, processes or diskMB']
        : []),
      ...(kinds.some(isRecorded)
        ? [`"katabook record ${result.exercise} --replace" mends the answers`]
        : []),
      ...(others.length > 0
        ? [`a case of the kind ${others.join(' or ')} must be mended by hand`]
        : []),
    ].join(', and ') + '.',
    ...(others.includes('suite')
      ? ['A suite finds only the files that its case lists under "file" and "inputs".']
      : []),
  ].join(' ');
}

function referenceFindings(result: Result, exercise: Exercise): VerificationFinding[] {
  if (!hasFullMarks(result)) {
    const lost = quoted(costlyCases(result).map(({ name }) => name));
    const advice = adviceOn(result, exercise);
    const where = lost ? `; it loses points in ${lost}. ${advice}` : '.';
    return [failure(`earns ${result.earned} of ${result.max}${where}`)];
  }
  const others = result.cases
    .filter((testCase) => fellShort(testCase) && !testCase.void)
    .map(({ name }) => name);
  const doubts = others.length > 0 ? [doubt(`fails ${quoted(others)}.`)] : [];
  return [...doubts, ...compileDoubt(result)];
}

function mistakeFindings(mistake: MistakeResult): VerificationFinding[] {
  const { caught, missedBy, expectedScore, result } = mistake;
  if (missedBy.length > 0) return [failure(`is not caught by ${quoted(missedBy)}.`)];
  if (!caught) return [failure('earns full marks.')];
  if (expectedScore === undefined || expectedScore === result.earned) return [];
  return [failure(`earns ${result.earned}, and its mistake.yaml says ${expectedScore}.`)];
}
