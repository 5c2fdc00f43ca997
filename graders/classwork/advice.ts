// The problems of a run that need a person, each with the command that resolves it.

import { hashOfExercise } from '../engine/results';
import { concernIf, concernsFor } from '../lms/concerns';
import { hashOf } from '../system/hash';
import type { ClassInput } from './class-input';
import type { KeptHandIn } from './kept-work';
import type { Concern, Enrolment } from '../model/class';
import type { Exercise } from '../model/exercise';
import { listedStudents } from '../model/listed';
import type { Override, Result } from '../model/result';
import { isDisputed } from '../model/scoring';
import type { Choice } from '../model/submission';
import { staleOverrides, toOverrides } from './overrides';

const MAX_CHOICES = 4;

/** Write out the commands that resolve a concern. */
export interface Commands {
  /** `override` for a student, given the rest of its words. */
  override(student: string, ...words: string[]): string;
  /** This same `grade`, for one student. */
  only(student: string): string;
}

/** For files and pages, which say only whether a concern has a command. */
export const UNSHOWN_COMMANDS: Commands = { override: () => 'override', only: () => 'grade' };

export function adviceFor(result: Result, choices: Choice[], { override }: Commands): Concern[] {
  const { student, status, reason } = result;
  const stale = staleOverrides(result);
  const isFromPage = ({ item, adjust, place, madeAt }: Override): boolean =>
    (item ?? adjust ?? place ?? madeAt) !== undefined;
  const concerns: Concern[] = stale
    .filter((mark) => !isFromPage(mark))
    .map((mark) => ({
      student,
      message: `The mark on ${mark.case ? `"${mark.case}"` : 'the total'} was made on an older submission, or another copy. It still counts: look again, then confirm it, or delete its row under marks/.`,
      command: override(
        student.id,
        ...(mark.case ? ['--case', mark.case] : []),
        ...(mark.points === undefined
          ? ['--comment', mark.comment ?? '']
          : ['--points', String(mark.points)]),
        ...(mark.by ? ['--by', mark.by] : []),
      ),
    }));

  const subjects = (marks: Override[]): string[] => [
    ...new Set(marks.map((mark) => (mark.case ? `"${mark.case}"` : 'the total'))),
  ];
  for (const subject of subjects(stale.filter(isFromPage))) {
    const message = `The marks on ${subject} were made on an older submission. They still count: "katabook mark" shows what has changed, for you to confirm them.`;
    concerns.push({ student, message });
  }
  for (const subject of subjects(result.overrides.filter(({ disputed }) => disputed))) {
    const message = `Two markers, or two copies of a sheet, disagree on ${subject}, so there is no score. Settle it in "katabook mark".`;
    concerns.push({ student, message });
  }

  for (const file of result.editedFiles ?? []) {
    concerns.push({
      student,
      message: `They changed the supplied ${file}, and were graded with the exercise's own. To let students' copies count, list it under "optional" in exercise.yaml.`,
    });
  }

  // Each choice gets a command, since the first is no likelier than the others.
  const remedies = choices
    .slice(0, MAX_CHOICES)
    .map((choice) => override(student.id, ...wordsFor(choice)));
  if (status === 'ungraded') {
    const message = remedies.length > 0 ? `${reason}` : `${reason} To score it yourself:`;
    const commands = remedies.length > 0 ? remedies : [override(student.id, '--points', 'N')];
    concerns.push(...commands.map((command) => ({ student, message, command })));
  } else if (result.cases.length > 0) {
    const message =
      'The file with the exact name was graded, but one with a suffix differs from it and may be newer. To grade that instead:';
    concerns.push(...remedies.map((command) => ({ student, message, command })));
  }
  return concerns;
}

/** One concern for each pending case, not each student: a manual case is pending for nearly all. */
export function adviceOnPending(
  results: Result[],
  exercise: Exercise,
  { override }: Commands,
): Concern[] {
  return exercise.cases.flatMap(({ name }) => {
    const waiting = results
      .filter(
        ({ status, cases, overrides }) =>
          status === 'incomplete' &&
          !isDisputed(overrides, name) &&
          cases.some((testCase) => testCase.name === name && testCase.status === 'pending'),
      )
      .map(({ student }) => student.id);
    if (waiting[0] === undefined) return [];
    return {
      message: `"${name}" is still to be marked for ${listedStudents(waiting, 10)}. Use "katabook mark", a sheet in marks/${exercise.id}/, or a command for each:`,
      command: override(waiting[0], '--case', name, '--points', 'N'),
    };
  });
}

function wordsFor(choice: Choice): string[] {
  return 'file' in choice
    ? ['--file', `${choice.file}=${choice.path}`]
    : ['--language', choice.language];
}

/** Says whose work in this download does not count, and whose cannot be graded again. */
export function adviceOnKeptWork({ outdated, unkept }: ClassInput, { only }: Commands): Concern[] {
  return [
    ...outdated.map(({ person: { id, name } }) => ({
      student: { id, name },
      message:
        'The results folder has newer work from them, which counts in place of the work in this download. To go back to that:',
      command: only(id),
    })),
    ...concernsFor(
      unkept.map(({ person }) => person),
      'Their earlier result stands, but was not regraded, since the folder is from before it kept work. Give a download that has their latest work.',
    ),
  ];
}

/** Tells of the earlier results that this run dropped, or left out of date. */
export function leftBehind(
  { enrolments, chosen, earlier, marks, deadlines }: ClassInput,
  results: Map<Enrolment, Result>,
  exercise: Exercise,
): Concern[] {
  const exerciseHash = hashOfExercise(exercise);
  const enrolled = new Set(enrolments.map(({ person }) => person.id));
  const dropped = [...earlier.values()].filter(
    ({ student, status }) => status !== 'missing' && !enrolled.has(student.id),
  );
  const summary = (overrides: Override[]): string =>
    hashOf(
      overrides.flatMap(({ kept, ...one }) =>
        kept ? [] : [[one.case, one.points, one.item, one.adjust, one.due, one.comment]],
      ),
    );
  const isOutOfDate = (enrolment: Enrolment): boolean => {
    const [result, handIn] = [results.get(enrolment), enrolment.handIn as KeptHandIn | undefined];
    if (!result) return handIn !== undefined;
    const { due, days } = deadlines.of(enrolment);
    const work = { exercise, hash: null, earlier: result, deadline: due };
    return (
      result.provenance.exercise !== exerciseHash ||
      summary(toOverrides(marks.of(enrolment), work)) !== summary(result.overrides) ||
      (handIn !== undefined && !handIn.hashes.includes(result.provenance.submission ?? '')) ||
      (handIn !== undefined && result.earned !== null && (result.late?.days ?? 0) !== (days ?? 0))
    );
  };
  const passedOver = enrolments.filter((one) => one.handIn && !chosen.has(one) && isOutOfDate(one));
  const ids = passedOver.map(({ person }) => person.id);
  return [
    ...dropped.map(({ student, score }) => ({
      student,
      message: `Their earlier result (${score ?? 'no score'}) is left out, since the class no longer has that id. It is in results.previous.json.`,
    })),
    ...concernIf(
      ids.length > 0,
      `The work, marks, deadline or exercise has changed for ${listedStudents(ids, 10)}, whom --only passed over. Run again without it.`,
    ),
  ];
}
