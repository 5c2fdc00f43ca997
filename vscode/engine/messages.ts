// What the editor and the engine's process say to each other. It is all JSON.

import type { CellOutcome, CodeCell, Heading, Started } from '../../graders';
import type { Place, Report } from '../report';

export type Stream = 'stdout' | 'stderr';
export type CellToRun = Pick<CodeCell, 'fence' | 'text' | 'golden'>;

export interface Target {
  notebook: string;
  /** By default the nearest upward from the notebook, or else the bundled one. */
  course?: string;
  /** By default the notebook's folder, or a reference solution for a notebook in its course. */
  work?: string;
  reveal: boolean;
}

export interface Opened {
  course: string;
  id: string;
  title: string;
  work: string;
  cases: { name: string; points: number; hidden: boolean }[];
}

export interface Ran {
  outcome: CellOutcome;
  /** The places in the outcome that are files on disk. */
  places: Place[];
  /** The scored table or the failure, with the same in plain text. */
  drawn?: { report: Report; text: string };
}

export interface Catalogue {
  course: string;
  exercises: Heading[];
}

export interface Calls {
  open(target: Target): Promise<Opened>;
  run(cell: CellToRun): Promise<Ran>;
  catalogue(where: { course?: string; near?: string }): Promise<Catalogue>;
  start(what: { course: string; id: string; language: string; folder: string }): Promise<Started>;
}

export type ToEngine =
  | { kind: 'call'; id: number; name: keyof Calls; argument: unknown }
  | { kind: 'interrupt' }
  /** With no text, it is the end of the input. */
  | { kind: 'line'; text?: string };

export type FromEngine =
  | { kind: 'returned'; id: number; value: unknown }
  | { kind: 'threw'; id: number; message: string }
  | { kind: 'output'; stream: Stream; text: string }
  | { kind: 'input'; prompt: string };
