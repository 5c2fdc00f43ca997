// What needs a person after a run, each with the command that mends it.

import type { Concern } from '../model/class';
import type { Exercise } from '../model/exercise';
import type { Result } from '../model/result';
import type { Choice } from '../model/submission';
import { staleOverrides } from './decisions';

/** Writes the `override` command for a student, given the rest of its words. */
export type OverrideCommand = (student: string, ...words: string[]) => string;

export function adviceFor(result: Result, choices: Choice[], override: OverrideCommand): Concern[] {
  const { student, status, reason } = result;
  const concerns: Concern[] = staleOverrides(result).map((mark) => ({
    student,
    message: `The mark on ${mark.case ? `"${mark.case}"` : 'the total'} was made on an older submission. It still counts: look again, then confirm or change it.`,
    command: override(
      student.id,
      ...(mark.case ? ['--case', mark.case] : []),
      ...(mark.points === undefined
        ? ['--comment', mark.comment ?? '']
        : ['--points', String(mark.points)]),
      ...(mark.by ? ['--by', mark.by] : []),
    ),
  }));

  const [choice] = choices;
  const remedy = override(student.id, ...(choice ? wordsFor(choice) : ['--points', 'N']));
  if (status === 'ungraded') {
    concerns.push({ student, message: reason ?? '', command: remedy });
  } else if (choice && 'file' in choice && result.cases.length > 0) {
    const message = `${choice.file} was graded, but ${choice.path} differs from it and may be newer. To grade that instead:`;
    concerns.push({ student, message, command: remedy });
  }
  return concerns;
}

/** One concern a case, since a manual case waits for nearly everyone at once. */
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
    const shown =
      waiting.slice(0, 10).join(', ') +
      (waiting.length > 10 ? ` and ${waiting.length - 10} more` : '');
    return {
      message: `"${name}" is still to be marked for ${shown}. Use a sheet in marks/${exercise.id}/, or for each:`,
      command: override(waiting[0], '--case', name, '--points', 'N'),
    };
  });
}

function wordsFor(choice: Choice): string[] {
  return 'file' in choice
    ? ['--file', `${choice.file}=${choice.path}`]
    : ['--language', choice.language];
}
