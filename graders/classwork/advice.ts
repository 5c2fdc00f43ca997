// What needs a person after a run, each with the command that mends it.

import type { Dossier } from '../grading/results';
import type { Concern } from '../model/class';
import type { Exercise } from '../model/exercise';
import type { Result } from '../model/result';
import { staleOverrides } from './decisions';

/** Writes the `override` command for a student, given the rest of its words. */
export type OverrideCommand = (student: string, ...words: string[]) => string;

export function adviceFor(
  result: Result,
  dossier: Dossier | undefined,
  exercise: Exercise,
  override: OverrideCommand,
): Concern[] {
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

  if (status === 'ungraded') {
    concerns.push({
      student,
      message: reason ?? '',
      command: override(student.id, ...remedyFor(dossier, exercise)),
    });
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

function remedyFor(dossier: Dossier | undefined, exercise: Exercise): string[] {
  const unsure = dossier?.unsure;
  if (!unsure) return ['--points', 'N'];
  if (unsure.candidates)
    return ['--file', `${unsure.candidates.file}=${unsure.candidates.paths[0]}`];
  if (unsure.languages) return ['--language', unsure.languages[0] ?? ''];
  const [file] = Object.values(exercise.languages).flatMap(({ files }) => files);
  return ['--file', `${file}=PATH`];
}

/** A command line in which every word stays one word of plain text, whatever a student named a file. */
export function commandLine(words: string[]): string {
  const quote = (word: string): string =>
    process.platform === 'win32'
      ? `"${word.replace(/["%!$`]/g, '?')}"`
      : `'${word.replaceAll("'", "'\\''")}'`;
  return words.map((word) => (/^[\w./:=@+-]+$/.test(word) ? word : quote(word))).join(' ');
}
