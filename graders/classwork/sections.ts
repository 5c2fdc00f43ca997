// The classes that share a course's marks. Two sections or terms may both have a `team1`, so each
// class leaves a record in marks/<id>/sections/ by which its own marks are told from the others'.

import { readFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import * as z from 'zod';
import type { Person } from '../model/class';
import { CourseError } from '../model/errors';
import { filesUnder } from '../system/files';
import { hashOf } from '../system/hash';
import { writeAtomically } from '../system/write-atomically';
import { withoutZeros } from './names';

export const SECTIONS = 'sections';

/** It holds only hashes, since a course may be shared more widely than its students' names. */
const sectionSchema = z.object({
  /** Of the paths of its output folders and downloads. */
  places: z.array(z.string()),
  /** For each id and name of a student, the start of the hash of all the work seen from them. */
  students: z.record(z.string(), z.array(z.string())),
  /** When it was made, the course had no record of the same class. */
  first: z.literal(true).optional(),
});

type Section = z.infer<typeof sectionSchema>;

/** A class as one output folder knows it. */
export interface OwnClass {
  name?: string;
  /** The output folder, then the downloads. */
  paths: [string, ...string[]];
  students: { person: Person; hashes: string[] }[];
}

interface Scope {
  student: string;
  section: string;
  submission: string;
}

const LENGTH = 12;
/** So many students with the same id and the same work, each unlike the others', are no accident. */
const CONCLUSIVE = 3;

const keyOf = (text: string): string => hashOf(withoutZeros(text)).slice(0, LENGTH);

/** A name that is safe as a file's on every system. */
export function fileNameOf(text: string): string {
  return text
    .replace(/[^\p{L}\p{N}_-]+/gu, '-')
    .replace(/^-|-$/g, '')
    .toLowerCase();
}

export class Sections {
  /** This class's name. Undefined where no class is given. */
  readonly name?: string;
  /** The course has no record of this class yet. */
  readonly isNew: boolean = false;
  private readonly folder: string;
  private readonly others = new Map<string, Section>();
  /** Other names of this class, which markers gave it on folders that had not yet synced. */
  private readonly aliases: string[] = [];
  private readonly first?: true;
  private hashed?: Section;

  constructor(
    private readonly course: string,
    exercise: string,
    private readonly ownClass?: OwnClass,
  ) {
    this.folder = join(course, 'marks', exercise, SECTIONS);
    // Any other name is that of a sync client's conflicted copy, which is no further class.
    const isRecord = (name: string): boolean =>
      name.normalize() === `${fileNameOf(basename(name.normalize(), '.json'))}.json`;
    for (const file of filesUnder(this.folder, 0).filter(isRecord)) {
      try {
        const json: unknown = JSON.parse(readFileSync(join(this.folder, file), 'utf8'));
        this.others.set(basename(file, '.json'), sectionSchema.parse(json));
      } catch {
        const message = 'This file is damaged. Delete it, and grade that section again.';
        throw new CourseError([{ file: `marks/${exercise}/${SECTIONS}/${file}`, message }]);
      }
    }
    if (!ownClass) return;

    const { name, paths } = ownClass;
    this.name = name ? fileNameOf(name) : this.nameFor(paths[0]);
    const recorded = this.others.get(this.name);
    this.isNew = !recorded;
    this.others.delete(this.name);
    if (recorded) this.include(recorded.places, Object.entries(recorded.students));
    const same = [...this.others].filter(([, other]) => isSameClass(this.own, other));
    this.first = recorded ? recorded.first : same.length === 0 || undefined;
    if (this.first) this.aliases = same.flatMap(([name, { first }]) => (first ? name : []));
    for (const name of this.aliases) this.others.delete(name);
  }

  /** Made on first use, since it hashes every name, and a course with no marks never asks. */
  private get own(): Section {
    if (this.hashed) return this.hashed;
    this.hashed = { places: [], students: {} };
    const { paths = [], students = [] } = this.ownClass ?? {};
    this.include(
      paths.map((path) => keyOf(relative(this.course, path).replaceAll('\\', '/'))),
      students.flatMap(({ person: { id, name, aliases }, hashes }) =>
        [id, name, ...aliases].map((text) => [keyOf(text), hashes] as const),
      ),
    );
    return this.hashed;
  }

  /** The other sections that have a student of this id or name. */
  othersWith(student: string): string[] {
    const key = keyOf(student);
    return [...this.others].flatMap(([name, { students }]) => (students[key] ? name : []));
  }

  /** Whether a mark is this class's. Where that cannot be told, a sentence on what to do. */
  owns({ student, section, submission }: Scope): boolean | string {
    const work = this.own.students[keyOf(student)];
    const rivals = this.othersWith(student);
    const say = `If it is for this class, write "${this.name}" under a column "section"; if not, write that class's name.`;
    if (section) {
      const name = fileNameOf(section);
      if (this.aliases.includes(name)) return true;
      if (name === this.name || !work || this.others.has(name)) return name === this.name;
      return `No class has been graded as the section "${section}", and this one has a student "${student}" too. ${say} A class gets its name from "grade --section".`;
    }
    if (!work) return rivals.length === 0;
    const isIn = (hashes: string[] = []): boolean =>
      hashes.some((hash) => hash.startsWith(submission.toLowerCase().slice(0, LENGTH)));
    if (submission && isIn(work)) return true;
    if (submission && rivals.some((name) => isIn(this.others.get(name)?.students[keyOf(student)])))
      return false;
    if (rivals.length > 0)
      return `"${student}" is a student of this class and of the section "${rivals[0]}". ${say}`;
    if (!submission || work.length === 0) return true;
    return `This mark was made on work that this class has never had from "${student}", so it may be another section's or term's. ${say}`;
  }

  /** Records this class in the course. A course that cannot be written keeps the marks that it has. */
  save(): void {
    const path = join(this.folder, `${this.name}.json`);
    const json = `${JSON.stringify({ ...this.own, first: this.first })}\n`;
    try {
      if (this.isNew || readFileSync(path, 'utf8') !== json) writeAtomically(path, json);
    } catch (error) {
      if (!/^(EACCES|EPERM|EROFS)$/.test((error as NodeJS.ErrnoException).code ?? '')) throw error;
    }
  }

  private include(places: string[], students: (readonly [string, string[]])[]): void {
    const union = (a: string[], b: string[] = []): string[] => [...new Set([...a, ...b])].sort();
    this.own.places = union(places, this.own.places);
    for (const [key, hashes] of students) {
      const starts = hashes.map((hash) => hash.slice(0, LENGTH));
      this.own.students[key] = union(starts, this.own.students[key]);
    }
  }

  /** The name of the section that is this same class, or else a new one after the output folder. */
  private nameFor(out: string): string {
    const same = [...this.others].find(([, other]) => isSameClass(this.own, other));
    if (same) return same[0];
    const base = fileNameOf(basename(out)) || 'class';
    let name = base;
    for (let count = 2; this.others.has(name); count++) name = `${base}-${count}`;
    return name;
  }
}

/** Whether half of the students have handed in the same work in both, and not by accident. */
function isSameClass(one: Section, other: Section): boolean {
  const withWork = ({ students }: Section): [string, string[]][] =>
    Object.entries(students).filter(([, hashes]) => hashes.length > 0);
  const shared = withWork(one).flatMap(
    ([key, hashes]) => hashes.find((hash) => other.students[key]?.includes(hash)) ?? [],
  );
  const half = Math.max(1, Math.min(withWork(one).length, withWork(other).length) / 2);
  const sharesPlace = one.places.some((place) => other.places.includes(place));
  return shared.length >= half && (sharesPlace || new Set(shared).size >= CONCLUSIVE);
}
