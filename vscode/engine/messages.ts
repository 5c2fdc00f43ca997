// What the editor and the engine's process say to each other. It is all JSON.

import type { CaseHeading, CellOutcome, ExerciseHeading, RunnableCell } from '../../graders';
import type { SourceLocation, Report } from '../report';

export type Stream = 'stdout' | 'stderr';

export interface NotebookTarget {
  notebook: string;
  /** By default the nearest upward from the notebook, or else the bundled one. */
  course?: string;
  /** By default the notebook's folder, or a reference solution for a notebook in its course. */
  work?: string;
  reveal: boolean;
}

export interface OpenedNotebook {
  course: string;
  id: string;
  title: string;
  work: string;
  isReference: boolean;
  cases: readonly CaseHeading[];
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
  open(target: NotebookTarget): Promise<OpenedNotebook>;
  run(cell: RunnableCell): Promise<CellReply>;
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
  | { kind: 'input'; prompt: string };
