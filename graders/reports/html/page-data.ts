// What the class page holds as JSON for its script, which reads one entry when it is opened.

export interface FileData {
  name: string;
  text: string;
  /** The text is only the start of the file. */
  cut?: boolean;
  /** Line numbers, where coverage was measured. */
  reach?: { covered: number[]; partly: number[]; missed: number[] };
  /** Such as "31 of 34 lines reached". */
  summary?: string;
}

export interface StudentData {
  name: string;
  /** HTML that Preact has escaped. */
  feedback: string;
  files: FileData[];
  /** Said above the source, or in its place. */
  remark?: string;
}

/** `file` is an index into the student's files. */
export type LineRange = [file: number, line: number, endLine: number];

export interface PairData {
  title: string;
  /** Indices of students. */
  sides: [number, number];
  passages: [LineRange, LineRange][];
}
