// A class as an LMS hands it over: a download of work, and perhaps a gradebook to fill in.

import type { Student, Submission } from './submission';

export interface Person extends Student {
  /** Other ids that the LMS knows them by, such as a login or an e-mail address. */
  aliases: string[];
}

/** An ISO 8601 time. Without an offset, it is in the course's zone. */
export type LmsTime = string;

/** The work of one student or group: the latest attempt, where there are several. */
export interface HandIn {
  /** The students who handed it in. If the LMS names only a group, the group stands in for them. */
  people: Person[];
  group?: string;
  /** Where it lies in the download, for messages. */
  entry: string;
  submittedAt?: LmsTime;
  /** The LMS says that it was late, but not by how much. */
  flaggedLate?: boolean;
  /** The path that its feedback file must have in the zip that is uploaded to the LMS. */
  feedbackAs?: string;
  /** Set where several downloads are added up: its download's system, and its place among them. */
  system?: string;
  round?: number;
  /** A person asked for this work, so it counts although other work has a later time. */
  chosen?: true;
  /** Reads the files, so that only a few students' are in memory at once. It never rejects. */
  open(): Promise<Submission>;
}

/** Something that a person should look at. */
export interface Concern {
  student?: Student;
  message: string;
  /** The command that resolves the concern. */
  command?: string;
}

export interface Download {
  /** Such as `canvas`, or `folders`. */
  system: string;
  /** No student id appears in two hand-ins. */
  handIns: HandIn[];
  /** Every entry that belongs to no hand-in, with the reason, and any other doubt. */
  concerns: Concern[];
  close(): void;
}

export interface RosterRow {
  person: Person;
  group?: string;
  submittedAt?: LmsTime;
  /** The student's own deadline in the LMS, with any override or extension. */
  due?: LmsTime;
  /** A deadline of theirs that could not be read, as the LMS wrote it. */
  unreadDue?: string;
  /** The LMS has work from this student, so they get no zero if a download lacks it. */
  submitted?: boolean;
  /** Their cell must never be overwritten. */
  excused?: boolean;
}

export interface GradeEntry {
  /** Out of the column's maximum. */
  score: number;
  /** Whether it reaches the pass mark, where there is one. */
  passed?: boolean;
  /** Plain text, for a system that takes a comment with the grade. */
  comment: string;
}

export interface FillOptions {
  /** Writes over letter grades and other text, which are otherwise left alone. */
  replaceText?: boolean;
  /** A pattern's source for the comment of an earlier upload, given how its names were written. */
  ownComment?(encode: (name: string) => string): string;
}

/** An LMS's own export, with the column for one exercise chosen. */
export interface Gradebook {
  system: string;
  /** The export's file name, for messages. */
  file: string;
  /** The export's file extension, with the dot. */
  extension: string;
  column: string;
  /** The column's maximum, where the export gives one. */
  max?: number;
  roster: RosterRow[];
  /** What the column already holds: a score, or text such as a letter. */
  existing: Map<RosterRow, number | string>;
  /** The file to upload. It has only the rows that were given a grade. */
  fill(
    grades: Map<RosterRow, GradeEntry>,
    options?: FillOptions,
  ): { bytes: Uint8Array; concerns: Concern[] };
}

/** One student, with their work and their row in the gradebook, either of which may be absent. */
export interface Enrolment {
  /**
   * The id comes from the download if they handed in, and the name from the roster if they are on
   * it.
   */
  person: Person;
  handIn?: HandIn;
  /** All their work, `handIn` included, in the order in which it came. */
  history?: HandIn[];
  row?: RosterRow;
}

/** A score that a regrade moved. Null is no score. */
export interface ScoreChange {
  student: Student;
  before: number | null;
  after: number | null;
  /** The maximum of each, where they differ. */
  outOf?: { before: number; after: number };
  /** Under `--never-lower`: what the score would have fallen to. */
  wouldBe?: number | null;
  /** There is no score yet, and the figures are the points earned so far. */
  soFar?: true;
}

/** One of a student's own files, under the path that they handed in. */
export interface ShownSource {
  file: string;
  text: string;
  /** The text is only the start of the file. */
  cut?: true;
}

/** Lines of one file. They count from 1, and both ends are included. */
export interface Passage {
  file: string;
  line: number;
  endLine: number;
}

/** Two submissions that are nearly identical, or share code which few others have. No score depends on it. */
export interface SimilarPair {
  /** The student ids of each submission: several for a group. */
  sides: [string[], string[]];
  /**
   * The fraction of their code that matches. The starter does not count, and common code that both
   * have counts only in nearly identical work.
   */
  share: number;
  /** In the order of the first side's files. */
  passages: [Passage, Passage][];
}

export interface Similarity {
  /** How many submissions had another in their language to be compared with. */
  compared: number;
  /** The most alike first. */
  pairs: SimilarPair[];
  /** The ids in each group of three or more nearly identical submissions. `pairs` joins its members. */
  crowds: string[][];
  /** The ids of students whose code has no line that the starter lacks. */
  untouched?: string[];
}
