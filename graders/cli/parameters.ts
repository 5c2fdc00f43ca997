// Parameters that several commands share, and their validation.

import { requireLanguage } from '../course/course';
import { UsageError } from '../model/errors';
import { type Exercise, namedFiles } from '../model/exercise';

type Described<Traits> = Traits & { describe: string };

export function text(describe: string): Described<{ type: 'string'; requiresArg: true }> {
  return { type: 'string', requiresArg: true, describe };
}

export function texts(
  describe: string,
): Described<{ type: 'string'; requiresArg: true; array: true }> {
  return { ...text(`${describe}; may be repeated`), array: true };
}

export function flag(describe: string): Described<{ type: 'boolean' }> {
  return { type: 'boolean', describe };
}

export function word(describe: string): Described<{ type: 'string' }> {
  return { type: 'string', describe };
}

export function required<Traits>(parameter: Traits): Traits & { demandOption: true } {
  return { ...parameter, demandOption: true };
}

export const GLOBAL_OPTIONS = {
  course: text('The course; by default the nearest folder upward that has exercises/'),
  json: flag('Print JSON alone on standard output'),
  help: flag('Show how it is used'),
  version: flag("Show Katabook's version"),
};

export const exerciseId = {
  ...word('The exercise, as "katabook list" names it'),
  offers: 'exercises',
} as const;

export const SUBMISSION = 'The submission: a folder, file or archive';
export const WHICH_FILE = 'Which file is which, as Rook.java=old/MyRook.java';

export const filesOption = texts(WHICH_FILE);

export const languageOption = {
  ...text('The language to take, where there are several'),
  offers: 'languages',
} as const;

export const languagesOption = { ...texts('A language to offer'), offers: 'languages' } as const;

export const revealOption = flag('Show what hidden cases ran and expected');

export const noSandboxOption = flag('Run the code with limits alone, and no isolation');

export const jobsOption = {
  type: 'number',
  requiresArg: true,
  describe: 'How many to grade at once; by default one for each core',
} as const;

/** Checks a `--language` against the exercise. */
export function chosenLanguage(
  exercise: Exercise,
  language: string | undefined,
): string | undefined {
  if (language !== undefined) requireLanguage(exercise, language);
  return language;
}

/** What `--language` and each `--file WANTED=HANDED_IN` say about a submission. */
export function chosenReading(
  exercise: Exercise,
  { language, file: pairs = [] }: { language?: string; file?: string[] },
): { language?: string; readAs?: Record<string, string> } {
  chosenLanguage(exercise, language);
  const known = Object.values(exercise.languages).flatMap(namedFiles);
  const entries = pairs.map((pair) => {
    const [, wanted = '', path = ''] = /^([^=]*)=(.+)$/s.exec(pair) ?? [];
    if (known.includes(wanted)) return [wanted, path.replaceAll('\\', '/')];
    throw new UsageError(
      `--file ${pair} should be NAME=PATH, where NAME is one of ${known.join(', ')}.`,
    );
  });
  return { language, readAs: entries.length > 0 ? Object.fromEntries(entries) : undefined };
}

export function chosenJobs(jobs: number | undefined): number | undefined {
  if (jobs === undefined || (Number.isInteger(jobs) && jobs >= 1)) return jobs;
  throw new UsageError('--jobs should be a whole number, 1 or more.');
}
