// All the work that the output folder has been given. Downloads add up, and nothing is replaced:
// `enrol` picks each student's current work from their history.

import { readFileSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import * as z from 'zod';
import { hashOfSubmission } from '../engine/results';
import type { Concern, Download, Enrolment, HandIn } from '../model/class';
import type { BinaryFile } from '../model/exercise';
import type { Result } from '../model/result';
import type { Submission } from '../model/submission';
import { forEachConcurrently } from '../system/concurrency';
import { isFile } from '../system/files';
import { indexBy } from '../system/group-by';
import { hashOf } from '../system/hash';
import { timedWorkOf } from './current-work';
import { GIVEN, type OutFolder, WORK } from './out-folder';

const INDEX = `${GIVEN}/work.json`;
const READ_AT_ONCE = 4;

const student = { id: z.string(), name: z.string() };
const entrySchema = z.looseObject({
  people: z.array(z.object({ ...student, aliases: z.array(z.string()) })),
  entry: z.string(),
  submittedAt: z.string().optional(),
  /** The time that the gradebook gave for it. A later gradebook may give that of later work. */
  timeInGradebook: z.string().optional(),
  system: z.string(),
  /** The download that first had it, counting from 1. */
  round: z.number(),
  /** `--only` asked for it, so it counts although other work has a later time. */
  chosen: z.literal(true).optional(),
  /** Each hash that it has had as a submission, which depends on the files that the exercise names. */
  hashes: z.array(z.string()),
  /** A hash of its files alone, and its file in `given/work/`. Work that format 1 graded has neither. */
  content: z.string().optional(),
  file: z.string().optional(),
});
const concernSchema = z.object({ student: z.object(student).optional(), message: z.string() });
const indexSchema = z.object({
  format: z.literal(1),
  downloads: z.array(z.object({ path: z.string(), concerns: z.array(concernSchema) })),
  work: z.array(entrySchema),
});

type Entry = z.infer<typeof entrySchema>;

export type KeptHandIn = HandIn &
  Pick<Entry, 'system' | 'round' | 'chosen' | 'hashes' | 'file' | 'timeInGradebook'>;

export class KeptWork {
  /** The hand-ins of this run's download, and those of them that no earlier one had. */
  readonly given = new Set<HandIn>();
  readonly fresh = new Set<HandIn>();
  readonly handIns: (KeptHandIn & Entry)[];
  private readonly downloads: z.infer<typeof indexSchema>['downloads'];
  private readonly round: number;
  private unsaved: string[] = [];

  /** `graded` is the results of a folder of format 1, run by run, the oldest first. */
  constructor(
    private readonly out: OutFolder,
    { forget = false, graded = [] as Result[][] } = {},
  ) {
    const index = forget ? undefined : out.readJson(INDEX, indexSchema);
    const entries = index?.work ?? (forget ? [] : entriesOfResults(graded));
    this.handIns = entries.map((entry) => this.handInOf(entry));
    this.downloads = index?.downloads ?? [];
    this.round = entries.reduce((last, { round }) => Math.max(last, round), 0) + 1;
  }

  /** The downloads that have been given, where they then were. */
  get paths(): string[] {
    return this.downloads.map(({ path }) => resolve(this.out.folder, path));
  }

  /** What was doubtful in the downloads. It holds until the same one is given again. */
  get concerns(): Concern[] {
    return this.downloads.flatMap(({ concerns }) => concerns);
  }

  /** Adds a download. Unless it is a dry run, the files are copied, and then read from the copy. */
  async add(path: string, download: Download, dryRun: boolean): Promise<void> {
    const idsOf = ({ people }: HandIn): string => JSON.stringify(people.map(({ id }) => id).sort());
    const histories = indexBy(this.handIns, (handIn) => [idsOf(handIn)]);
    const added: (KeptHandIn & Entry)[] = [];
    await forEachConcurrently(download.handIns.entries(), READ_AT_ONCE, async ([index, handIn]) => {
      const submission = await handIn.open();
      const [hash, content] = [hashOfSubmission(submission), contentOf(submission)];
      const seen = histories
        .get(idsOf(handIn))
        ?.findLast((other) =>
          other.content
            ? other.content === content && mayBeSameUpload(handIn, other)
            : other.hashes.includes(hash),
        );
      const own = {
        // The LMS's own account of the work stays when the same files come from a plain folder.
        ...(seen?.file && download.system === 'folders' && seen.system !== 'folders'
          ? seen
          : { ...handIn, system: download.system }),
        round: seen?.round ?? this.round,
        hashes: [...new Set([...(seen?.hashes ?? []), hash])],
        content,
        file: dryRun ? 'unsaved' : this.store(submission),
      };
      const kept = dryRun ? { ...own, open: handIn.open } : this.handInOf(own);
      this.given.add(seen ? Object.assign(seen, kept) : (added[index] = kept));
    });
    for (const handIn of added.filter(Boolean)) {
      this.handIns.push(handIn);
      this.fresh.add(handIn);
    }
    const known = this.paths.indexOf(path);
    if (known >= 0) this.downloads.splice(known, 1);
    const shown = relative(this.out.folder, path).replaceAll('\\', '/');
    this.downloads.push({ path: shown, concerns: download.concerns });
  }

  /** Makes this run's hand-in count, whatever else its student has handed in. */
  choose(handIn: HandIn): void {
    Object.assign(handIn, { round: this.round + 1, chosen: true });
  }

  /** Ties the time in each student's row to their work, unless it is that of their other work. */
  keepTimes(enrolments: Enrolment[]): void {
    for (const enrolment of enrolments) {
      const [work, time] = [
        timedWorkOf(enrolment) as KeptHandIn | undefined,
        enrolment.row?.submittedAt,
      ];
      if (!work || !time || hasHadTime(enrolment, time)) continue;
      if (!work.timeInGradebook || this.given.has(work)) work.timeInGradebook = time;
    }
  }

  save(): void {
    this.out.writeJson(INDEX, { format: 1, downloads: this.downloads, work: this.handIns });
    this.unsaved = [];
  }

  /** Removes the copies that no history has: of forgotten downloads, or left by a killed run. */
  removeUnused(): void {
    const used = new Set(this.handIns.map(({ file }) => file));
    this.out.keepOnly(WORK, (name) => used.has(name) || !/^[\da-f]{64}\.json$/.test(name));
  }

  /** Removes the copies that a refused run made. */
  discardUnsaved(): void {
    for (const name of this.unsaved) this.out.remove(name);
  }

  private store(submission: Submission): string {
    const json = JSON.stringify(submission, (key, value: unknown) =>
      key === 'files' || key === 'attachments' ? (value as BinaryFile[])?.map(encoded) : value,
    );
    const file = `${hashOf(json)}.json`;
    if (!isFile(this.out.path(`${WORK}/${file}`))) this.unsaved.push(`${WORK}/${file}`);
    this.out.write(`${WORK}/${file}`, json);
    return file;
  }

  private handInOf(entry: Entry): KeptHandIn & Entry {
    const open = async (): Promise<Submission> => {
      const path = this.out.path(`${WORK}/${entry.file}`);
      const json = isFile(path) ? readFileSync(path, 'utf8') : '';
      if (`${hashOf(json)}.json` === entry.file) return JSON.parse(json, decoded) as Submission;
      const problem = `The copy of this work in ${WORK}/ is gone or damaged. Give the download that has ${entry.entry} again.`;
      const { id, name } = entry.people[0]!;
      return { student: { id, name }, files: [], notes: [], problem };
    };
    return { ...entry, open };
  }
}

/** Whether a gradebook has given this time for any of the student's work. */
export function hasHadTime({ history = [] }: Enrolment, time: string): boolean {
  return history.some((work) => (work as KeptHandIn).timeInGradebook === time);
}

/** The same files are new work where the LMS gives them another time, or names them as another upload. */
function mayBeSameUpload(one: HandIn, other: HandIn): boolean {
  return (['submittedAt', 'feedbackAs'] as const).every(
    (key) => !one[key] || !other[key] || one[key] === other[key],
  );
}

function contentOf({ files, attachments = [], problem }: Submission): string {
  return hashOf([[...files, ...attachments].sort((a, b) => (a.path < b.path ? -1 : 1)), problem]);
}

/** Format 1 kept no work, but its results say which it had seen, and in what order. */
function entriesOfResults(runs: Result[][]): Entry[] {
  const entries = runs.flatMap((results, index) =>
    results.flatMap(({ student, provenance: { submission } }): Entry[] => {
      const [people, round] = [[{ ...student, aliases: [] }], index + 1 - runs.length];
      const entry = { people, entry: student.id, system: 'folders', round };
      return submission ? [{ ...entry, hashes: [submission] }] : [];
    }),
  );
  return [...new Map(entries.map((entry) => [`${entry.entry} ${entry.hashes}`, entry])).values()];
}

function encoded({ path, bytes }: BinaryFile): { path: string; bytes: string } {
  return { path, bytes: Buffer.from(bytes).toString('base64') };
}

function decoded(key: string, value: unknown): unknown {
  return key === 'bytes' ? Buffer.from(value as string, 'base64') : value;
}
