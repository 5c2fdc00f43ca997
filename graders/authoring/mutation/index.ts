import { posix } from 'node:path';
import { readReference } from '../../course/solutions';
import type { Grader } from '../../engine/grader';
import { languageOf } from '../../languages';
import { describePlace } from '../../model/cells';
import type { Exercise } from '../../model/exercise';
import { hasFullMarks } from '../../model/full-marks';
import type { Result } from '../../model/result';
import type { VerificationFinding, MutantResult, MutationRun } from '../../model/verification';
import { doubt, ungraded } from '../../model/verification';
import { forEachConcurrently } from '../../system/concurrency';
import { covers, type HarmlessMark, readHarmless } from './harmless';
import { type Mutant, mutantsOf } from './mutants';
import { type MutantRunner, mutantRunner, type MutantVerdict } from './runner';

export { harmlessFile, readHarmless } from './harmless';

/** Plants small bugs in each reference, one at a time, and sees whether the cases catch them. */
export async function mutateExercise(
  grader: Grader,
  course: string,
  exercise: Exercise,
  references: Result[],
  /** Called before a language's first mutant, and after each. */
  onProgress?: (language: string, done: number, total: number) => void,
): Promise<{ runs: MutationRun[]; findings: VerificationFinding[] }> {
  const { id } = exercise;
  const allMarks = readHarmless(course, id);
  const isAbout = (language: string, { file }: HarmlessMark): boolean =>
    languageOf(exercise, language).extensions.includes(posix.extname(file));
  const runs: MutationRun[] = [];
  const findings = allMarks
    .filter((mark) => !Object.keys(exercise.languages).some((language) => isAbout(language, mark)))
    .flatMap((mark) => staleness(mark, []));
  const warn = (message: string): void => void findings.push(doubt(`${id}: ${message}`));

  for (const result of references) {
    const language = result.language ?? '';
    const reference = result.language && readReference(course, id, language);
    if (!reference) continue;
    const canMutate = languageOf(exercise, language).can.includes('syntax');
    if (!canMutate || !hasFullMarks(result)) {
      const why = canMutate
        ? 'it must get full marks first'
        : 'Katabook does not read that language';
      warn(`no bugs were planted in the ${language} reference, since ${why}.`);
      continue;
    }
    const { mutants, unread } = await mutantsOf(exercise, reference);
    for (const place of unread)
      warn(`${place} could not be parsed, so some bugs may not have been planted there.`);
    if (mutants.length === 0 && unread.length === 0)
      warn(`the ${language} reference has no place to plant a bug.`);

    const marks = allMarks.filter((mark) => isAbout(language, mark));
    const runner = mutantRunner(grader, exercise, result);
    let done = 0;
    onProgress?.(language, done, mutants.length);
    const results: MutantResult[] = [];
    // Start mutants in order and only as slots free up, so that each can try first the cases that
    // caught its neighbours.
    await forEachConcurrently(mutants.entries(), grader.jobs, async ([index, mutant]) => {
      const outcome = await outcomeOf(mutant, runner, marks);
      onProgress?.(language, ++done, mutants.length);
      const { name, kind, place, diff } = mutant;
      results[index] = { ...name, kind, ...place, diff, ...outcome };
    });
    runs.push({ language, mutants: results });
    findings.push(
      ...findingsOf(results, `${id}: the ${language} reference`),
      ...marks.flatMap((mark) => staleness(mark, results)),
    );
  }
  return { runs, findings };
}

async function outcomeOf(
  mutant: Mutant,
  runner: MutantRunner,
  marks: HarmlessMark[],
): Promise<MutantVerdict> {
  const covering = marks.filter((mark) => covers(mark, mutant.name));
  const blanket = covering.find(({ change }) => !change);
  if (blanket) return { status: 'harmless', reason: blanket.reason };
  // Run it anyway: a case that fails harmless code would fail a student's too.
  const outcome = await runner(mutant);
  return outcome.status === 'survived' && covering[0]
    ? { status: 'harmless', reason: covering[0].reason }
    : outcome;
}

function findingsOf(results: MutantResult[], subject: string): VerificationFinding[] {
  const findings = results
    .filter(({ status }) => status === 'ungraded')
    .map(({ reason, ...place }) =>
      ungraded(`${subject} is ungraded with a bug planted at ${describePlace(place)}. ${reason}`),
    );
  const survivors = results.filter(({ status }) => status === 'survived').length;
  if (survivors > 0) {
    const [bugs, them] = survivors === 1 ? ['bug', 'it'] : ['bugs', 'each'];
    const message = `${subject} keeps full marks with ${survivors} planted ${bugs}. Add a case for ${them}, or mark it as harmless.`;
    findings.push(doubt(message));
  }
  return findings;
}

function staleness(mark: HarmlessMark, results: MutantResult[]): VerificationFinding[] {
  const mutant = results.find((result) => covers(mark, result));
  const where = mark.in === undefined ? mark.file : `${mark.in} of ${mark.file}`;
  let why: string;
  if (!mutant)
    why = `There is no such mutant in ${where}. Remove it, or copy it from the report again.`;
  else if (mutant.status === 'not-compiled') why = 'Its mutant does not compile. Remove it.';
  else if (mutant.status === 'caught')
    why = `"${mutant.caughtBy}" catches its mutant. Remove the mark, or if the change is harmless, loosen that case.`;
  else return [];
  return [doubt(`${mark.place}: this mark is stale. ${why}`)];
}
