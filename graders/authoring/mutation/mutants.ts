import { posix } from 'node:path';
import { withoutOwnTests } from '../../cases';
import { onOneLine } from '../../cases/common/names';
import { assemble } from '../../intake/assemble';
import type { Language } from '../../languages/language';
import { type Mutation, mutationsOf } from '../../analysis/mutation';
import { cellsOf, describeLine, placeIn } from '../../model/cells';
import type { Exercise, LanguageSetup } from '../../model/exercise';
import type { SourceFile, Submission } from '../../model/submission';
import type { MutantName, MutationKind } from '../../model/verification';
import { unixLines } from '../../system/decode';
import { diffLines } from '../diff-lines';

/** A reference with one small bug planted in it. */
export interface Mutant {
  name: MutantName;
  kind: MutationKind;
  line: number;
  /** As the reference's writer knows it, which differs in a notebook. */
  place: { cell?: number; line: number };
  diff: string;
  submission(): Submission;
}

export interface MutantSet {
  mutants: Mutant[];
  /** Places that the grammar could not read, as `file:line`. */
  unread: string[];
}

export async function mutantsOf(exercise: Exercise, reference: Submission): Promise<MutantSet> {
  const found: MutantSet = { mutants: [], unread: [] };
  const assembly = await assemble(exercise, reference);
  if ('problem' in assembly) return found;
  const { language } = assembly;
  const sources = withoutOwnTests({ exercise, ...assembly });

  for (const source of await gradedSources(exercise, language, sources)) {
    const { mutations, unreadLine } = await mutationsOf(language, source.text);
    if (unreadLine) found.unread.push(describeLine(source.shownAs, source.text, unreadLine));
    const cells = cellsOf(source.text);
    const seen = new Map<string, number>();
    for (const mutation of mutations) {
      const mutant = mutantOf(mutation, source, reference);
      // Students cannot change a notebook's locked cells.
      const cell = cells.findLast(({ heading }) => heading <= mutant.line);
      if (cell && (cell.kind !== 'code' || cell.number === 0)) continue;
      const key = JSON.stringify(mutant.name);
      const occurrence = (seen.get(key) ?? 0) + 1;
      seen.set(key, occurrence);
      if (occurrence > 1) mutant.name.occurrence = occurrence;
      found.mutants.push(mutant);
    }
  }
  return found;
}

/**
 * The files to mutate: those that a student writes, and the helpers that they use. Demos and
 * unchanged supplied code are left out, since no case should depend on them.
 */
async function gradedSources(
  exercise: Exercise,
  language: Language,
  sources: SourceFile[],
): Promise<SourceFile[]> {
  const { optional, starter } = exercise.languages[language.id] as LanguageSetup;
  const own = sources.filter(({ origin }) => origin === 'student');
  const isReworked = ({ path, text }: SourceFile): boolean =>
    starter.some((file) => file.path === path && unixLines(file.text) !== text);
  const graded = new Set(
    own.filter((file) => !file.helper && (!optional.includes(file.path) || isReworked(file))),
  );
  for (const { path, text } of graded) {
    const { imports, uses } = await language.outline(path, text);
    const names = new Set([
      ...imports,
      ...uses
        .filter(({ kind }) => kind === 'imported' || kind === 'free')
        .flatMap(({ name }) => name.split('.')),
    ]);
    for (const file of own)
      if (file.helper && names.has(posix.parse(file.path).name)) graded.add(file);
  }
  return [...graded];
}

function mutantOf(mutation: Mutation, source: SourceFile, reference: Submission): Mutant {
  const { text, shownAs: file } = source;
  const start = text.slice(0, mutation.start).lastIndexOf('\n') + 1;
  const end = `${text}\n`.indexOf('\n', mutation.end);
  const from = text.slice(start, end);
  const to = text.slice(start, mutation.start) + mutation.text + text.slice(mutation.end, end);

  const [above, below] = [text.slice(0, start), text.slice(end)];
  // A line that the bug empties is shown as removed.
  const shown = above + (to.trim() === '' ? below.slice(1) : to + below);
  const whole = (code: string): string => code.replace(/(?<=[^\n])$/, '\n');
  const line = above.split('\n').length;
  return {
    name: {
      file,
      ...(mutation.within.length > 0 && { in: mutation.within.join('.') }),
      from: onOneLine(from),
      to: onOneLine(to),
    },
    kind: mutation.kind,
    line,
    place: placeIn(text, line) ?? { line },
    diff: [`--- ${file}`, `+++ ${file}`, ...diffLines(whole(text), whole(shown)), ''].join('\n'),
    submission() {
      const bytes = Buffer.from(above + to + below);
      const files = reference.files.map((each) => (each.path === file ? { ...each, bytes } : each));
      return { ...reference, files };
    },
  };
}
