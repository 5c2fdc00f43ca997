// What the editor and the engine's process say to each other. It is all JSON.

import type {
  CaseHeading,
  CaseResult,
  CellOutcome,
  ExerciseHeading,
  HandIn,
  RunnableCell,
  Trace,
} from '../../graders';
import type { LanguageHeading, Survey } from '../../graders/display';
import type { PartChoice, Report, SourceLocation } from '../report';

export type Stream = 'stdout' | 'stderr';

export interface NotebookTarget {
  notebook: string;
  /** By default the nearest upward from the notebook, or else the bundled one. */
  course?: string;
  /** By default the notebook's folder, or a reference solution for a notebook in its course. */
  work?: string;
  /** By default the one that the work is in. */
  language?: string;
  reveal: boolean;
  /** False runs anyone's code with limits alone. */
  sandbox?: boolean;
}

/** All that is known of a notebook in a student's pack, until they start the exercise. */
export interface NotebookExercise {
  course: string;
  id: string;
  title: string;
}

export interface OpenedNotebook extends NotebookExercise {
  work: string;
  /** The end of the work's path, from the folder that says whose it is. */
  workName: string;
  isReference: boolean;
  cases: readonly CaseHeading[];
  /** The cases that can be recorded and shown. */
  debuggable: string[];
  reveal: boolean;
  languages: LanguageHeading[];
  /** The language that a person chose. */
  language?: string;
}

export interface CaseReply {
  testCase: CaseResult;
  places: SourceLocation[];
}

export interface Recording {
  trace: Trace;
  /** Where the trace's files are on disk, for those that are. */
  paths: Record<string, string>;
}

export interface CellReply {
  outcome: CellOutcome;
  /** The places in the outcome that are files on disk. */
  places: SourceLocation[];
  /** The scored table or the failure, with the same in plain text. */
  drawn?: { report: Report; text: string };
}

export interface Catalogue {
  course: string;
  exercises: ExerciseHeading[];
}

export interface StartedExercise {
  /** The first file that the exercise lists, to open beside the statement. */
  firstFile?: string;
  /** The files that were in the folder already. */
  kept: string[];
}

export interface EngineCalls {
  open(target: NotebookTarget): Promise<OpenedNotebook | NotebookExercise>;
  survey(nothing: null): Promise<Survey>;
  run(cell: RunnableCell): Promise<CellReply>;
  trace(choice: PartChoice): Promise<Recording>;
  handIn(out: string): Promise<CellReply & { handIn: HandIn }>;
  catalogue(where: { course?: string; near?: string }): Promise<Catalogue>;
  start(what: {
    course: string;
    id: string;
    language: string;
    folder: string;
  }): Promise<StartedExercise>;
}

export type ToEngine =
  | { kind: 'call'; id: number; name: keyof EngineCalls; argument: unknown }
  | { kind: 'interrupt' }
  /** With no text, it is the end of the input. */
  | { kind: 'line'; text?: string };

export type FromEngine =
  | { kind: 'returned'; id: number; value: unknown }
  | { kind: 'threw'; id: number; message: string }
  | { kind: 'output'; stream: Stream; text: string }
  | { kind: 'input'; prompt: string }
  | ({ kind: 'case' } & CaseReply);
