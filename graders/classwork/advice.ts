// The problems of a run that need a person, each with the command that resolves it.

import { concernIf } from '../lms/concerns';
import type { Concern, Enrolment } from '../model/class';
import type { Exercise } from '../model/exercise';
import { listedStudents } from '../model/listed';
import type { Result } from '../model/result';
import type { Choice } from '../model/submission';
import { staleOverrides } from './decisions';

const MAX_CHOICES = 4;

/** Writes the `override` command for a student, given the rest of its words. */
export type OverrideCommand = (student: string, ...words: string[]) => string;

export function adviceFor(result: Result, choices: Choice[], override: OverrideCommand): Concern[] {
  const { student, status, reason } = result;
  const concerns: Concern[] = staleOverrides(result).map((mark) => ({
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
  override: OverrideCommand,
): Concern[] {
  return exercise.cases.flatMap(({ name }) => {
    const waiting = results
      .filter(
        ({ status, cases }) =>
          status === 'incomplete' &&
          cases.some((testCase) => testCase.name === name && testCase.status === 'pending'),
      )
      .map(({ student }) => student.id);
    if (waiting[0] === undefined) return [];
    return {
      message: `"${name}" is still to be marked for ${listedStudents(waiting, 10)}. Use a sheet in marks/${exercise.id}/, or for each:`,
      command: override(waiting[0], '--case', name, '--points', 'N'),
    };
  });
}

function wordsFor(choice: Choice): string[] {
  return 'file' in choice
    ? ['--file', `${choice.file}=${choice.path}`]
    : ['--language', choice.language];
}

/** Warns of the results that `--only` left missing or outdated. */
export function mergeConcerns(
  enrolments: Enrolment[],
  results: Map<Enrolment, Result>,
  chosen: Enrolment[],
): Concern[] {
  const current = results.get(chosen[0] as Enrolment)?.provenance.exercise;
  const never = enrolments.filter(
    (enrolment) => enrolment.handIn && !results.has(enrolment),
  ).length;
  const stale = [...results.values()].filter(
    ({ provenance }) => provenance.exercise !== current,
  ).length;
  const unreturned = [...results].filter(
    ([{ handIn }, { status }]) => !handIn && status === 'graded',
  ).length;
  return [
    ...concernIf(
      unreturned > 0,
      `feedback.zip now has only the students in this download. The other ${unreturned} still have theirs in feedback/; grade the whole download to have it in the zip.`,
    ),
    ...concernIf(
      never > 0,
      `${never} other submissions have never been graded here. Run again without --only.`,
    ),
    ...concernIf(
      stale > 0,
      `${stale} other results come from an earlier version of the exercise. Run again without --only.`,
    ),
  ];
}

export function droppedConcerns(absent: Result[]): Concern[] {
  return absent
    .filter(({ status }) => status !== 'missing')
    .map(({ student, score }) => ({
      student,
      message: `Their earlier result (${score ?? 'no score'}) is left out, since this download does not have them. It is in results.previous.json. To add work to a graded class, use --only.`,
    }));
}
