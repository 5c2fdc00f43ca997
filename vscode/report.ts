// What passes between the editor and the renderer that draws its outputs.

export const REPORT_MIME = 'application/x.katabook.report+json';
export const RENDERER_ID = 'katabook.report';

/** A line of a student's file. */
export interface SourceLocation {
  /** As messages name it. */
  file: string;
  /** On disk. */
  path: string;
  line: number;
  column?: number;
}

/** What to debug. By default it is the first visible part that fails. */
export interface PartChoice {
  case?: string;
  /** Among the case's parts, from 1. */
  part?: number;
}

/** What a click in an output asks of the editor. */
export type Click = { open: SourceLocation } | { debug: PartChoice } | { start: true };

export interface Report {
  /** A sentence of ours, as text. */
  remark?: string;
  /** A text to show under the remark as it is. */
  quoted?: string;
  /** Made by the engine's reports, which escape every text. It never comes from a file. */
  html?: string;
  /** Each `file:line` of these in the HTML's text becomes a link. */
  places?: SourceLocation[];
  /** For each part that the HTML shows, in order, what its Debug link opens, if it has one. */
  parts?: (PartChoice | null)[];
  /** A link to start the exercise follows the remark. */
  offersStart?: true;
  /** It is of code that has changed since. */
  isOutdated?: true;
}
