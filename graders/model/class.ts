// A class as an LMS hands it over: a download of work, and perhaps a gradebook to fill in.

import type { Student, Submission } from './submission';

export interface Person extends Student {
  /** Other ids that the system knows them by, such as a login or an e-mail address. */
  aliases: string[];
}

/** An ISO 8601 time. Without an offset, it is in the course's zone. */
export type LmsTime = string;

/** The work of one student or group: the latest attempt, where there are several. */
export interface HandIn {
  /** Everyone who is known to have handed it in. Where only a group is known, the group itself. */
  people: Person[];
  group?: string;
  /** Where it lies in the download, for messages. */
  entry: string;
  submittedAt?: LmsTime;
  /** The LMS says that it was late, but not by how much. */
  flaggedLate?: boolean;
  /** The path under which the LMS takes feedback for it back, in a zip. */
  feedbackAs?: string;
  /** Reads the files, so that only a few students' are in memory at once. It never rejects. */
  open(): Promise<Submission>;
}

/** Something that a person should look at. */
export interface Concern {
  student?: Student;
  message: string;
  /** The command that mends it. */
  command?: string;
}

export interface Download {
  /** Such as `canvas`, or `folders`. */
  system: string;
  /** No id stands in two of them. */
  handIns: HandIn[];
  /** Every entry that belongs to no hand-in, with the reason, and any other doubt. */
  concerns: Concern[];
  close(): void;
}

export interface RosterRow {
  person: Person;
  group?: string;
  submittedAt?: LmsTime;
  /** The LMS holds work of theirs, so its absence from a download never earns a zero. */
  submitted?: boolean;
  /** Their cell must never be overwritten. */
  excused?: boolean;
}

export interface GradeEntry {
  /** Out of the column's maximum. */
  score: number;
  /** Plain text, for a system that takes a comment with the grade. */
  comment: string;
}

/** An LMS's own export, with the column for one exercise chosen. */
export interface Gradebook {
  system: string;
  /** The export, for messages. */
  file: string;
  /** The export's own, with the dot. */
  extension: string;
  column: string;
  /** The column's maximum, where the export gives one. */
  max?: number;
  roster: RosterRow[];
  /** The file to upload. It has only the rows that were given a grade. */
  fill(grades: Map<RosterRow, GradeEntry>): { bytes: Uint8Array; concerns: Concern[] };
}

/** One student, with their work and their row in the gradebook, either of which may be absent. */
export interface Enrolment {
  /** The id is the download's where they handed in; the name is the roster's where they are on it. */
  person: Person;
  handIn?: HandIn;
  row?: RosterRow;
}

/** A score that a regrade moved. Null is no score. */
export interface ScoreChange {
  student: Student;
  before: number | null;
  after: number | null;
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

/** Two pieces of work that share code which few others have. No score depends on it. */
export interface SimilarPair {
  /** Each has the ids of those who handed it in: several for a group. */
  sides: [string[], string[]];
  /** From 0 to 1, of their code without the starter and without common code that both have. */
  share: number;
  /** In the order of the first side's files. */
  passages: [Passage, Passage][];
}

export interface Similarity {
  /** How many pieces of work had another in their language to be compared with. */
  compared: number;
  /** The most alike first. */
  pairs: SimilarPair[];
  /** The ids of students whose code is the same throughout, and too common for that to make pairs. */
  crowds: string[][];
  /** The ids of students whose code has no line that the starter lacks. */
  untouched?: string[];
}
