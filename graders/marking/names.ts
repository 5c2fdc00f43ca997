// How students are known to the page: as they are, or under made-up ids with their names taken out.

import type { Enrolment } from '../model/class';
import { UsageError } from '../model/errors';
import type { Exercise } from '../model/exercise';
import type { Result } from '../model/result';
import type { Student } from '../model/submission';
import { hashOf } from '../system/hash';

const HIDDEN = '[name]';
/** A shorter id would match numbers and variables. */
const SHORTEST_ID = 4;
/** These keys hold our own words and the exercise's, which the page goes by. */
const KEPT = new Set([
  'status',
  'language',
  'exercise',
  'provenance',
  'case',
  'item',
  'submission',
]);

export class Names {
  private readonly shown = new Map<string, string>();
  private readonly real = new Map<string, string>();
  private readonly patterns = new Map<string, RegExp[]>();
  private readonly enrolments: Map<string, Enrolment>;
  private readonly exerciseWords: Set<string>;

  constructor(
    readonly areHidden: boolean,
    exercise: Exercise,
    enrolments: Enrolment[],
  ) {
    this.enrolments = new Map(enrolments.map((each) => [each.person.id, each]));
    for (const id of [...this.enrolments.keys()].sort()) {
      // From the id alone, so that markers can speak of a student, and late work renames nobody.
      const hash = hashOf([exercise.id, id]).toUpperCase();
      const shown = areHidden ? hash.slice(0, this.real.has(hash.slice(0, 6)) ? 12 : 6) : id;
      this.shown.set(id, shown);
      this.real.set(shown, id);
    }
    const { title, cases, languages } = exercise;
    const given = Object.values(languages).map(({ files, starter }) => [files, starter]);
    const text = areHidden ? JSON.stringify([title, given, cases.map(({ name }) => name)]) : '';
    this.exerciseWords = new Set(wordsIn(text.replaceAll('\\n', ' ').toLowerCase()));
  }

  idOf(id: string): string {
    return this.shown.get(id)!;
  }

  studentOf({ id, name }: Student): Student {
    return this.areHidden ? { id: this.idOf(id), name: `Student ${this.idOf(id)}` } : { id, name };
  }

  /** The id of a student as the page has it. */
  realId(shown: string): string {
    const id = this.real.get(shown);
    if (id === undefined)
      throw new UsageError(`The class has no student "${shown}". Reload the page.`);
    return id;
  }

  resultOf(result: Result): Result {
    return { ...this.hideIn(result.student.id, result), student: this.studentOf(result.student) };
  }

  /** A copy of some data, without the names and ids of a student and their team in its texts. */
  hideIn<Data>(id: string, data: Data): Data {
    if (!this.areHidden) return data;
    if (typeof data === 'string')
      return this.patternsFor(id).reduce<string>(
        (text, each) => text.replace(each, HIDDEN),
        data,
      ) as Data;
    if (Array.isArray(data)) return data.map((each: unknown) => this.hideIn(id, each)) as Data;
    if (typeof data !== 'object' || data === null) return data;
    const entries = Object.entries(data).map(([key, value]) => [
      key,
      KEPT.has(key) ? value : this.hideIn(id, value),
    ]);
    return Object.fromEntries(entries) as Data;
  }

  /** A message that may name anyone. */
  hideAllIn(message: string): string {
    if (!this.areHidden) return message;
    const quoted = /(?<=students? |the id |: )"[^"]*"|(?<=\(students? )[^)]*/g;
    const ids = [...this.enrolments.keys()];
    return ids.reduce((text, id) => this.hideIn(id, text), message.replace(quoted, HIDDEN));
  }

  private patternsFor(id: string): RegExp[] {
    if (this.patterns.has(id)) return this.patterns.get(id)!;
    const { person, row, handIn } = this.enrolments.get(id)!;
    const people = [person, row?.person ?? person, ...(handIn?.people ?? [])];
    // A word that the exercise has too, as a student called King has in chess, stays in the code.
    const isOwn = (word: string): boolean => !this.exerciseWords.has(word.toLowerCase());
    const names = people.map(({ name }) => wordsIn(name));
    const ids = [...people.flatMap((each) => [each.id, ...each.aliases]), handIn?.group ?? ''];
    const whole = [
      ...ids.filter((each) => each.length >= SHORTEST_ID && isOwn(each)).map(escaped),
      ...names
        .filter((words) => words.length > 1)
        .flatMap((words) => [
          words,
          [words.at(-1), ...words.slice(0, -1)],
          [...words.slice(1), words[0]],
        ])
        .map((words) => words.join('[^\\p{L}\\p{N}\\n]{0,3}')),
    ];
    const words = names.flat().filter((word) => /^\p{L}[^\p{N}]+$/u.test(word) && isOwn(word));
    const capitalised = words.flatMap((word) => [
      word.toUpperCase(),
      word[0]!.toUpperCase() + word.slice(1).toLowerCase(),
    ]);
    const anyOf = (sources: string[]): string =>
      `(?:${sources.toSorted((a, b) => b.length - a.length).join('|') || '(?!)'})`;
    const patterns = [
      new RegExp(`(?<![\\p{L}\\p{N}])${anyOf(whole)}(?![\\p{L}\\p{N}])`, 'giu'),
      new RegExp(`(?<!\\p{Lu})${anyOf(capitalised)}(?![\\p{Ll}])(?<!\\p{Lu}{2}(?=\\p{Lu}))`, 'gu'),
      // In small letters, a word is a name only as part of a path: `max` is more often a function.
      new RegExp(
        `(?<![\\p{L}\\[])${anyOf(words)}(?!\\p{L})(?=[\\w-]*(?:/[\\w/-]+)?\\.[a-z]{1,5}\\b(?!\\())`,
        'giu',
      ),
    ];
    this.patterns.set(id, patterns);
    return patterns;
  }
}

function wordsIn(text: string): string[] {
  return text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}
