// What the marking page and the server of `katabook mark` say to each other, as JSON. Every address
// is relative to the page's own, which holds the secret:
//
//   GET  api/class             MarkingState
//   GET  api/class?since=N     the same, once its version is not N, or after 25 seconds
//   GET  api/student?id=ID     StudentWork
//   GET  api/report            the class report's data, with every mark that is saved
//   GET  api/groups            Grouping
//   POST api/lines             LinesQuery  -> GroupMember[]
//   POST api/preview           RubricEdit  -> ScoreMove[]
//   POST api/action            Action      -> ActionReply
//
// A POST has the type application/json. Any status but 200 comes with a Refusal, and changed nothing.
// A student is named by the `student.id` of their result. Where names are hidden, that id and the
// name are made up, here and in all that the page is rendered from. All text is untrusted, but `html`.

import type { RubricItem } from './exercise';
import { type Place, writePlace } from './place';
import type { Result, SubmissionStatus } from './result';
import type { Student } from './submission';

export type { Place };

export const LONGEST_COMMENT = 4000;

export function isSamePlace(one: Place | undefined, other: Place | undefined): boolean {
  return (one && writePlace(one)) === (other && writePlace(other));
}

/** The page that the server sends. Its policy lets only this inline script and this inline style run. */
export interface MarkingPage {
  html: string;
  script: string;
  style: string;
}

export interface Refusal {
  /** The cause and the next step, for a person. */
  error: string;
}

// The class

export interface MarkingState {
  /** Changes with anything below, whoever changed it. */
  version: number;
  /** The marker that this server writes for, and their sheet, from the course's folder. */
  by: string;
  sheet: string;
  namesHidden: boolean;
  /** Every case, in the exercise's order. Any can take points, an adjustment and comments. */
  cases: MarkingCase[];
  /** In the order of the results. */
  students: StudentRow[];
  /** Those among whom the class is divided, and anyone else who has marked. */
  markers: MarkerProgress[];
  /** Every marker's comments, for completion: the most used first. */
  comments: { text: string; case?: string; uses: number }[];
  /** Rows or files that cannot be read, each with its place and the next step. Show them. */
  problems: string[];
  /** Whether scores, feedback and the upload on disk have caught up. `error` says why they cannot. */
  outputs: { state: 'current' | 'writing' | 'blocked'; error?: string };
}

export interface MarkingCase {
  name: string;
  points: number;
  /** A person marks it. Only such a case has items. */
  manual: boolean;
  /** In the order of the digit keys. `uses` is how many students have it. */
  items: (RubricItem & { uses: number })[];
}

/** `changed` is marked, but on earlier work that differs where it matters. */
export type CaseProgress = 'unmarked' | 'marked' | 'disputed' | 'changed';

export interface StudentRow extends Student {
  status: SubmissionStatus;
  /** As in their result, with every mark that is saved. */
  score: number | null;
  earned: number | null;
  /** Each manual case, and any other that is `disputed` or `changed`. The total is ''. Empty without graded work. */
  progress: Record<string, CaseProgress>;
  /** Whose share they are in, once the class is divided. */
  marker?: string;
}

export interface MarkerProgress {
  name: string;
  /** The students with work to mark in their share, or 0 if they have no share. */
  assigned: number;
  /** Of those, how many are `marked` in every case, by anyone. */
  done: number;
  /** How many students they have given a mark. */
  marked: number;
}

// One student

export interface StudentWork {
  row: StudentRow;
  /** With every mark that is saved, and with hidden cases. */
  result: Result;
  /** The result as the feedback page draws it. It is HTML. */
  feedback: string;
  /** The sources first. Ungraded work has its files too. */
  files: WorkFile[];
  /** Every marker's, in the order of the sheets. */
  marks: ShownMark[];
  disputes: Dispute[];
  /** What a `choose` action may say. `now` is what a marker has said, which the next `grade` honours. */
  choices: {
    files: { name: string; now?: string }[];
    languages: string[];
    language?: string;
  };
}

export type WorkFile = {
  path: string;
  bytes: number;
  /** It was graded as a source. */
  source: boolean;
  /** What differs from the earlier work that has marks: lines of this file, or all of it. */
  changed?: Place[];
} & (
  | { kind: 'text'; text: string; cut?: true }
  /** `html` is made from `text` by the server. It has no script, style, link target or outside image. */
  | { kind: 'markdown'; text: string; html: string }
  | { kind: 'notebook'; cells: WorkCell[] }
  /** For an `<iframe>` and an `<img>`. */
  | { kind: 'pdf' | 'image'; url: string }
  | { kind: 'other' }
);

/** Cell N of a Place is at index N - 1. */
export interface WorkCell {
  kind: 'code' | 'markdown' | 'raw';
  text: string;
  /** Of a markdown cell, as safe as a markdown file's. */
  html?: string;
  /** As the student saved them. An `image` is a data: address, for an `<img>` alone. */
  outputs: ({ text: string } | { image: string })[];
}

/** One row of a sheet. */
export interface ShownMark {
  /** Stays the same while the row does. */
  id: string;
  /** Absent for the total. */
  case?: string;
  item?: string;
  points?: number;
  adjust?: number;
  comment?: string;
  /** In the current work. Absent too where its lines are gone. */
  place?: Place;
  by: string;
  /** It is in this marker's sheet, so `edit` and `remove` take it. */
  mine: boolean;
  /** Why it moves no score: past the item's `most`, also given by another marker, replaced by points, or on the losing or open side of a dispute. */
  uncounted?: 'most' | 'repeated' | 'replaced' | 'overruled' | 'disputed';
  /** Made on earlier work, and what it is about has changed since. It counts, but needs another look. */
  changed?: { was?: Place; text?: string };
  /** The group that it was given to. */
  group?: string;
}

/** Markers differ on a case's points and items, or on its adjustment. It has no score until that is settled. */
export interface Dispute {
  case?: string;
  /** `marks` are ids. `sheet` tells one marker's conflicted copy from their own sheet. */
  sides: { id: string; by: string; sheet: string; score: number; marks: string[] }[];
}

// Alike work

export interface Grouping {
  /** The largest first. Each has at least two members. */
  groups: MarkGroup[];
  /** Every student, with similar work next to each other. */
  order: string[];
}

export interface MarkGroup {
  id: string;
  /** They fail one case in the same way, or have a method of the same structure. */
  kind: 'failure' | 'structure';
  /** The case that fails, or the method. */
  title: string;
  /** What they share, in a sentence. */
  detail: string;
  members: GroupMember[];
  /** Taken out by a marker. */
  out: string[];
}

export interface GroupMember {
  student: string;
  /** Their method, or where they fail. Absent where that is not known. */
  place?: Place;
  /** The first lines of the place. */
  excerpt?: string;
}

/** Where a mark on these lines of one member would land on each member. */
export interface LinesQuery {
  group: string;
  student: string;
  place?: Place;
}

// Actions

/** What a mark says. It needs an item, points, an adjustment or a comment. */
export interface MarkContent {
  /** Absent for the total. */
  case?: string;
  /** Giving one removes this marker's `points` for the case. Twice on the same lines is once. */
  item?: string;
  /** The case's score, in place of this marker's earlier points. Full points say "nothing to take off". */
  points?: number;
  /** In place of this marker's earlier adjustment of the case. */
  adjust?: number;
  comment?: string;
  place?: Place;
}

export type RubricEdit =
  | { type: 'add-item'; case: string; item: RubricItem }
  /** `to` is the whole item. Marks follow a new name. */
  | { type: 'edit-item'; case: string; name: string; to: RubricItem };

export type Action = {
  /** Any unique text. An action that is sent again with the same one is done once. */
  key?: string;
} & (
  | RubricEdit
  /** With `group`, every member who is not out gets it, on the lines that match `student`'s. */
  | { type: 'mark'; student: string; mark: MarkContent; group?: string }
  /** With `everyMember`, the same mark of the others in its group takes the comment too. */
  | { type: 'edit'; student: string; id: string; mark: MarkContent; everyMember?: boolean }
  /** With `everyMember`, also the same mark of the others in its group. */
  | { type: 'remove'; student: string; id: string; everyMember?: boolean }
  /** Taking a member out also removes what this marker gave them through the group. */
  | { type: 'membership'; group: string; student: string; out: boolean }
  /** `side` is the id of the side that stands. */
  | { type: 'settle'; student: string; case?: string; side: string }
  /** The marks of a `changed` case hold for the new work too. */
  | { type: 'confirm'; student: string; case?: string }
  /** `file.name` is the exercise's name for it, and `file.path` what was handed in. */
  | { type: 'choose'; student: string; file?: { name: string; path: string }; language?: string }
  /** Equal shares, with similar work together. No markers ends the division. */
  | { type: 'divide'; markers: string[] }
  /** Takes back the action whose reply had this `undo`. Undoing an undo is a redo. */
  | { type: 'undo'; undo: string }
);

export type ActionOf<Type> = Extract<Action, { type: Type }>;

/** Sent once the action is on disk. */
export interface ActionReply {
  version: number;
  /** What was done, in a few words, such as `Unclear name, for 12 students`. */
  did: string;
  /** Good while this server runs. */
  undo: string;
  /** The students that it changed. The rest of the state comes from `api/class`. */
  rows: StudentRow[];
  /** Of the student that the action, or the action undone, names. */
  work?: StudentWork;
}

/** A student's points in the edited case. */
export interface ScoreMove {
  student: string;
  before: number;
  after: number;
}
