import type { BinaryFile, TextFile } from './exercise';

/** The id is the LMS's, or the name of the student's folder. */
export interface Student {
  id: string;
  name: string;
}

/** One student's work, as it was handed in. */
export interface Submission {
  student: Student;
  /** The sources, the files that the exercise names, and small files of text. Its hash covers these. */
  files: BinaryFile[];
  /** Other files that the code may read, such as pictures and large tables. */
  attachments?: BinaryFile[];
  /** The paths of the files that are past the limits for data. */
  unread?: string[];
  /** What was done to read it, such as unpacking an archive. */
  notes: string[];
  /** Why it cannot be graded until a person has looked. */
  problem?: string;
  /** A person's answer to "which file is which": the exercise's name to the path handed in. */
  readAs?: Record<string, string>;
  /** A person's choice, where the files leave the language open. */
  language?: string;
}

/** An answer that a person can give when a submission's files or language are ambiguous. */
export type Choice = { file: string; path: string } | { language: string };

/** What a build is made from. */
export interface Files {
  sources: SourceFile[];
  /** Every other file, handed in or supplied, under the path that it has beside the sources. */
  data: BinaryFile[];
}

/** A decoded source file under the path that the exercise knows it by. */
export interface SourceFile extends TextFile {
  origin: 'student' | 'course';
  /** The path as handed in, which is the one that messages use. */
  shownAs: string;
  /** A student's file that the exercise does not name. */
  helper?: true;
  /** A file for the language's test framework: the instructor's, or a student's own tests. */
  suite?: true;
  /** A `suite` whose switched-off tests are to be run too. */
  runsSkipped?: true;
}
