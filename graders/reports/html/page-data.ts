// What pages hold as JSON for their scripts, which read one entry when it is needed.

import type { Passage } from '../../model/class';
import type { Place } from '../../model/place';
import type { Student } from '../../model/submission';
import type { Trace } from '../../model/trace';
import type { CommentProps } from './listing';

export interface ClassView {
  /** HTML: the header, the sections above the table of students, and those below it. */
  parts: string[];
  roster: Roster;
  /** Links count them from 1. */
  pairs: PairData[];
}

/** Students by cases, in the order of their names. */
export interface Roster {
  cases: string[];
  measured: boolean;
  rows: RosterRow[];
  filters: Filter[];
}

export interface RosterRow extends Student {
  /** Such as "7 / 10". */
  score: string;
  /** The fraction of the maximum, or the fraction so far. */
  share?: number;
  soFar?: boolean;
  /** The percentage of lines reached. */
  reached?: number;
  language: string;
  remark: string;
  /** In the order of the roster's cases. Empty for a student who has none. */
  cells: (RosterCell | null)[];
}

/** A cell without a `rank` sorts last. */
export type RosterCell = [text: string, tone: string, status: string, rank?: number];

/** A choice under "Show". */
export interface Filter {
  /** Its name in the address. */
  key: string;
  label: string;
  /** Indices of rows. */
  students: number[];
  /** A `case` lists those who did not pass it. A `pick` is listed only while it is chosen. */
  kind?: 'case' | 'pick';
}

/** Line numbers. */
export type Reach = Record<'covered' | 'partly' | 'missed', number[]>;

export interface FileData {
  name: string;
  text: string;
  /** The text is only the start of the file. */
  cut?: boolean;
  reach?: Reach;
  /** Such as "31 of 34 lines". */
  summary?: string;
  notes: (Omit<Place, 'file'> & Omit<CommentProps, 'children'>)[];
}

export interface StudentData {
  /** HTML that Preact has escaped. */
  feedback: string;
  files: FileData[];
  /** Said above the source, or in its place. */
  remark?: string;
}

export interface PairData {
  title: string;
  /** Indices of students. */
  sides: number[];
  passages: [Passage, Passage][];
}

/** A link that changes these parts of the page's address. */
export function hrefTo(changes: Record<string, string>): string {
  return `#${new URLSearchParams(changes)}`;
}

/** What a feedback page steps through. */
export interface StepperData {
  trace: Trace;
  /** In the order of the page's listings. For a notebook, the line of each cell's heading. */
  files: { file: string; headings: Record<number, number> }[];
}
