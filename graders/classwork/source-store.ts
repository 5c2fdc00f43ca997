// Each student's source and its fingerprints, kept in the output folder. The report reads them one
// student at a time, and still has those whom `--only` did not grade.

import { hashOfSubmission } from '../engine/results';
import { assemble } from '../intake/assemble';
import type { ShownSource } from '../model/class';
import type { Exercise } from '../model/exercise';
import type { Result } from '../model/result';
import type { SourceFile, Submission } from '../model/submission';
import { fingerprint, type Fingerprints } from '../similarity/fingerprints';
import type { FingerprintedWork } from '../similarity/pairs';
import { hashOf } from '../system/hash';
import { type Cache, entryName } from './cache';
import { SOURCES } from './out-folder';

/** How much of one student's files is shown and compared. */
const MOST_CHARACTERS = 200_000;

interface StoredSources {
  /** A hash of the engine and the exercise's languages. */
  setup: string;
  /** A hash of everything that decides which files are read, and how. */
  stamp: string;
  /** The same for the members of a group. */
  team: string;
  language: string;
  sources: ShownSource[];
  /** In base 64, in this machine's byte order. */
  prints: Record<'lines' | 'hashes' | 'starts', string> & Pick<Fingerprints, 'files'>;
}

type StoredFingerprints = Omit<FingerprintedWork, 'ids'> &
  Pick<StoredSources, 'setup' | 'stamp' | 'team'>;

export class SourceStore {
  private readonly held = new Map<string, StoredFingerprints>();
  private readonly setup: string;

  constructor(
    private readonly exercise: Exercise,
    private readonly cache: Cache,
  ) {
    this.setup = hashOf([cache.engine, exercise.languages, exercise.main]);
  }

  /** Stores the sources for each of `ids`. Members of one `group` are not compared. */
  async add(submission: Submission, group: string | string[], ids: string[]): Promise<void> {
    const [hash, team] = [hashOfSubmission(submission), hashOf(group)];
    const stamp = hashOf([this.setup, team, submission.readAs, submission.language]);
    let fresh: StoredSources | undefined;
    for (const name of ids.map((id) => entryName(SOURCES, id, hash))) {
      let entry = this.cache.use.read ? this.cache.read<StoredSources>(name) : undefined;
      if (entry?.stamp !== stamp) {
        entry = fresh ??= await this.entryFor(submission, stamp, team);
        if (entry) this.cache.write(name, entry);
      }
      if (entry) this.held.set(name, comparedOf(entry));
    }
  }

  isCurrent(result: Result): boolean {
    return this.comparedFor(result)?.setup === this.setup;
  }

  /** A hash that changes whenever the student's shown sources would. */
  stampOf(result: Result): string | undefined {
    return this.comparedFor(result)?.stamp;
  }

  sourcesOf(result: Result): ShownSource[] {
    if (!result.provenance.submission) return [];
    return this.cache.read<StoredSources>(nameFor(result))?.sources ?? [];
  }

  /** The fingerprints to compare, with one entry for each group. */
  worksOf(results: Result[]): FingerprintedWork[] {
    const works = new Map<string, FingerprintedWork>();
    for (const result of results) {
      const compared = this.comparedFor(result);
      if (!compared) continue;
      const { team, language, fingerprints } = compared;
      const ids = [...(works.get(team)?.ids ?? []), result.student.id].sort();
      const isFirst = ids[0] === result.student.id;
      works.set(team, isFirst ? { ids, language, fingerprints } : { ...works.get(team)!, ids });
    }
    return [...works.values()];
  }

  /** Removes the stored sources that no result refers to. */
  removeUnused(results: Result[]): void {
    this.cache.keepOnly(
      SOURCES,
      new Set(results.filter(({ provenance }) => provenance.submission).map(nameFor)),
    );
  }

  private comparedFor(result: Result): StoredFingerprints | undefined {
    if (!result.provenance.submission) return undefined;
    const name = nameFor(result);
    const entry = this.held.has(name) ? undefined : this.cache.read<StoredSources>(name);
    if (entry) this.held.set(name, comparedOf(entry));
    return this.held.get(name);
  }

  private async entryFor(
    submission: Submission,
    stamp: string,
    team: string,
  ): Promise<StoredSources | undefined> {
    const assembly = await assemble(this.exercise, submission);
    if ('problem' in assembly) return undefined;
    const language = assembly.language.id;
    const sources = shownOf(assembly.sources);
    const starter = this.exercise.languages[language]?.starter ?? [];
    const { files, lines, hashes, starts } = await fingerprint(language, sources, starter);
    const prints = { files, lines: pack(lines), hashes: pack(hashes), starts: pack(starts) };
    return { setup: this.setup, stamp, team, language, sources, prints };
  }
}

function shownOf(sources: SourceFile[]): ShownSource[] {
  let room = MOST_CHARACTERS;
  return sources
    .filter(({ origin }) => origin === 'student')
    .map(({ shownAs, text }) => {
      const shown = text.slice(0, room);
      room -= shown.length;
      return { file: shownAs, text: shown, ...(shown.length < text.length && { cut: true }) };
    });
}

function nameFor({ student, provenance }: Result): string {
  return entryName(SOURCES, student.id, provenance.submission);
}

function comparedOf({ setup, stamp, team, language, prints }: StoredSources): StoredFingerprints {
  const { files, lines, hashes, starts } = prints;
  const numbers = { lines: unpack(lines), hashes: unpack(hashes), starts: unpack(starts) };
  return { setup, stamp, team, language, fingerprints: { files, ...numbers } };
}

function pack(numbers: Uint32Array): string {
  return Buffer.from(numbers.buffer).toString('base64');
}

function unpack(text: string): Uint32Array {
  return new Uint32Array(new Uint8Array(Buffer.from(text, 'base64')).buffer);
}
