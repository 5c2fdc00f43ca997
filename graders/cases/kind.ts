import type { ZodType } from 'zod';
import type { Field } from '../system/yaml';
import type { Capability, Language } from '../languages/language';
import type { BinaryFile, Case, LanguageSetup, Limits, SupportFile } from '../model/exercise';
import type { Problem } from '../model/errors';
import type { CompileError, PartResult, Verdict } from '../model/result';
import type { Files, SourceFile } from '../model/submission';
import type { Session } from '../runtime/worker/session';
import type { SuiteContext, Test } from './suite-context';

/**
 * What stands under a key, which decides what students get of it:
 * - `setting`: how the case is run and scored, and nothing of what it asks;
 * - `input`: what the student's code is given;
 * - `answer`: what is expected, so a hidden case shares no file of it with a visible one;
 * - `tests`: files of code, which are cut down to their visible tests;
 * - `listing`: what a pack's own list of tests takes the place of.
 */
export type KeyRole = 'setting' | 'input' | 'answer' | 'tests' | 'listing';

/** How a kind of case is written. */
interface WrittenKind<Spec> {
  /** The key that marks a case as this kind. */
  key: string;
  /** That key, and the others that only this kind takes. */
  keys: Record<string, ZodType>;
  /** For each of `keys`. A visible case with a key that has none cannot be handed out. */
  roles: Record<string, KeyRole>;
  /** What a language must be able to do for it. */
  needs?: Capability;
  /** The exercise's limits are raised to these, unless the case sets its own. */
  leastLimits?: Limits;
  /** Turns a case that fits `keys` into plain data. Problems go to the field or the reader. */
  read(field: Field, reader: CaseReader): Spec | Promise<Spec>;
  /** What a case with no `points` is worth, where its own files say. */
  points?(spec: Spec): number | undefined;
}

/** A kind whose parts are the same in every language, and are judged in the grader. */
export interface CaseKind<Spec = unknown> extends WrittenKind<Spec> {
  /** Lists the parts, in a worker and with no submission. Throws a CourseError if the case is faulty. */
  parts(spec: Spec, caseName: string, seed: number): PlannedPart[];
  /** Runs in a worker, with fresh state. Whatever it throws fails the part. */
  judge(spec: Spec, part: PartContext): Verdict | Promise<Verdict>;
  /** The files that the code must write. No copy that was handed in or supplied is laid. */
  outputs?(spec: Spec): string[];
  /**
   * Whether its visible parts give the code something of a hidden one. Such a run gives only a status,
   * and a failure is explained by a second run, with `isPublic`, which is `withheld` if it cannot do without.
   */
  hasSecrets?(spec: Spec): boolean;
  /** A part's name as this language writes it, where the name is code. */
  spell?(spec: Spec, index: number, language: Language): string | undefined;
  /** Whether a pass rests on nothing but what the student's code answered. See engine/replay/. */
  restsOnAnswers?(spec: Spec): boolean;
}

/** A kind that runs the language's own test framework, or a tool. It works on the main thread. */
export interface TestedKind<Spec = unknown> extends WrittenKind<Spec> {
  /** The shell command that it runs, as it was written. */
  command?(spec: Spec, language: string): string;
  /** The files of a submission that are tests. No other case's build holds them. */
  ownTests?(spec: Spec, language: string): string[];
  /** What the outcomes depend on in one language, besides the list of parts. */
  facts(spec: Spec, language: string, cases: Case[]): unknown;
  /** The parts in one language, from the course alone. It rejects with a CourseError if there can be no list. */
  plan(spec: Spec, context: SuiteContext): Promise<PlannedPart[]>;
  /** Gives the function that judges this submission's parts, one at a time. */
  start(
    spec: Spec,
    context: SuiteContext,
    files: Files,
    parts: PlannedPart[],
  ): (part: PlannedPart, index: number) => Promise<Verdict>;
}

export type AnyKind = CaseKind | TestedKind;

export interface PlannedPart extends Pick<
  PartResult,
  'name' | 'scored' | 'hidden' | 'share' | 'weight' | 'toward' | 'each'
> {
  /** In a suite, unless it is withheld. */
  test?: Test;
}

export interface KnownMistake {
  name: string;
  about: string;
  /** The paths in which it differs from the reference. */
  changed: string[];
  /** The whole solution. */
  files: BinaryFile[];
}

export interface Fixture {
  /** On disk. */
  path: string;
  /** As problems name it. */
  shownAs: string;
  bytes: Uint8Array;
  /** Decoded, as a source if a language is given. Any doubt about the text is reported. */
  text(language?: Language): string;
}

/** What a kind may ask of the course while it is being read. */
export interface CaseReader {
  languages: Language[];
  /** By language. */
  setups: Readonly<Record<string, LanguageSetup>>;
  /** The course's own solutions in one language. Either list may be empty. */
  reference(language: Language): BinaryFile[];
  mistakes(language: Language): KnownMistake[];
  /** A text written in place or as `{ file: name }`. Lines end in LF, however the file was saved. */
  text(field: Field, keepLineEndings?: boolean): string;
  /** The file that a field names. Undefined, with a problem, if it cannot be read. */
  fixture(field: Field): Fixture | undefined;
  /** The data files beside `cases.yaml`. */
  dataFiles(): BinaryFile[];
  /** Reads one value, or a map by language, into a value for each of the exercise's languages. */
  byLanguage<T>(field: Field, read: (field: Field, language: Language) => T): Record<string, T>;
  /** Memoises, by key, a value that several of the exercise's cases need. */
  once<T>(key: string, make: () => T): T;
  /** Builds a file with every submission in that language. */
  addSupport(language: Language, file: SupportFile): void;
  /** A path on disk, as problems name it. */
  show(path: string): string;
  report(problem: Problem): void;
}

/** A built submission, as far as a part may know it. */
export interface Subject {
  languageId: string;
  sources: SourceFile[];
  /** The exercise's files that were not handed in. */
  missing: string[];
  errors: CompileError[];
  /** The classes that are free names in scripts and tables. */
  classNames: string[];
}

export interface PartContext {
  /** Which of the case's parts. */
  index: number;
  name: string;
  /** The case's own, for whatever the grader's side generates. */
  seed: number;
  language: Language;
  subject: Subject;
  session: Session;
  /** The answers are made up and the verdict is unused, so a failed assertion should stop nothing. */
  isRehearsal?: boolean;
  /** See `hasSecrets`. */
  isPublic?: boolean;
}
