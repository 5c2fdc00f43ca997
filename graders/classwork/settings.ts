// The options of `grade` that the output folder remembers.

import { readFileSync } from 'node:fs';
import { basename, relative, resolve } from 'node:path';
import { IANAZone } from 'luxon';
import * as z from 'zod';
import { UsageError } from '../model/errors';
import type { Result } from '../model/result';
import { isFile } from '../system/files';
import { GIVEN, type OutFolder } from './out-folder';
import { wasKept } from './regrade';

export const SETTINGS = `${GIVEN}/settings.json`;

const optionsSchema = z
  .strictObject({
    gradebook: z.string(),
    column: z.string(),
    groups: z.string(),
    'pass-mark': z.string(),
    'replace-text': z.boolean(),
    'deduct-late': z.boolean(),
    due: z.string(),
    times: z.string(),
    timezone: z.string(),
    missing: z.enum(['skip', 'zero']),
    'no-scale': z.boolean(),
    'never-lower': z.boolean(),
    coverage: z.boolean(),
    steps: z.boolean(),
    section: z.string(),
  })
  .partial();

const settingsSchema = z.object({
  format: z.literal(1),
  exercise: z.string(),
  /** Paths are relative to the output folder, so that the two can be moved together. */
  options: optionsSchema,
  /** The name that the course's marks have for this class. */
  section: z.string().optional(),
});

/** Under their names on the command line. Paths are absolute. */
export type Options = z.infer<typeof optionsSchema>;

const NAMES = optionsSchema.keyof().options;
const FILES = ['gradebook', 'times', 'groups'] as const;
/** These say how to read or fill the gradebook, and go when it does. */
const OF_GRADEBOOK = ['column', 'groups', 'pass-mark', 'replace-text', 'deduct-late'] as const;

export class Settings {
  /** What this run goes by. */
  readonly options: Options = {};
  /** Those of `options` that this run was not given. */
  readonly remembered: Options = {};
  /** The folder has results, but is from before it remembered anything. */
  readonly isFormat1: boolean;
  section?: string;

  constructor(
    private readonly out: OutFolder,
    private readonly exercise: string,
    earlier: Result[],
    given: Options & { forget?: string[] } = {},
  ) {
    const stored = out.readJson(SETTINGS, settingsSchema);
    if (stored) out.requireExercise(stored.exercise, exercise);
    this.isFormat1 = !stored && earlier.length > 0;
    const before = stored?.options ?? (earlier.some(wasKept) ? { 'never-lower': true } : {});
    for (const name of FILES) before[name] &&= resolve(out.folder, before[name]);

    const forgotten = new Set(given.forget);
    if (forgotten.has('gradebook')) for (const name of OF_GRADEBOOK) forgotten.add(name);
    for (const name of NAMES) {
      const value = given[name] ?? (forgotten.has(name) ? undefined : before[name]);
      if (value === undefined || value === false) continue;
      Object.assign(this.options, { [name]: value });
      if (given[name] === undefined) Object.assign(this.remembered, { [name]: value });
    }
    if (!forgotten.has('section')) this.section = this.options.section ?? stored?.section;
    const { column, gradebook, timezone } = this.options;
    if (timezone !== undefined && !IANAZone.isValidZone(timezone)) {
      throw new UsageError(
        `--timezone ${timezone} is not a time zone. Use a name such as America/New_York.`,
      );
    }
    if (column !== undefined && gradebook === undefined)
      throw new UsageError('--column names a column of the gradebook. Give --gradebook too.');
    const stray = OF_GRADEBOOK.find((name) => name in this.options);
    if (stray && gradebook === undefined)
      throw new UsageError(`--${stray} applies to the gradebook. Give --gradebook too.`);
  }

  /** Where the folder keeps its copy of a file that it was given. */
  copyOf(name: (typeof FILES)[number]): string {
    return this.out.path(`${GIVEN}/${name}/${basename(this.options[name] ?? '')}`);
  }

  /** A sheet is kept by hand, so it is read where it is for as long as it is there. */
  sheetFile(name: 'times' | 'groups'): string | undefined {
    const remembered = this.remembered[name];
    return remembered && !isFile(remembered) ? this.copyOf(name) : this.options[name];
  }

  /** `gradebook` is the path of the export that this run read. */
  save(gradebook: string | undefined): void {
    const options = { ...this.options };
    const read = { gradebook, times: this.sheetFile('times'), groups: this.sheetFile('groups') };
    for (const name of FILES) {
      const [path, copy] = [read[name], relative(this.out.folder, this.copyOf(name))];
      if (path) this.out.write(copy, readFileSync(path));
      options[name] &&= relative(this.out.folder, options[name]).replaceAll('\\', '/');
    }
    const { exercise, section } = this;
    this.out.writeJson(SETTINGS, { format: 1, exercise, options, section });
  }
}
