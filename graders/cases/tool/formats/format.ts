// What a report says, whichever format it is written in.

import type { ToolFinding } from '../../../model/result';

export interface ReportedTest {
  /** What tells it from the others in every run. It may repeat. */
  key: string;
  name: string;
  /** Its class or file, which is shown where a report has several. */
  group?: string;
  outcome: 'passed' | 'failed' | 'skipped';
  message?: string;
  /** Where the format numbers its tests. It identifies one whose description varies. */
  number?: string;
  /** It only sums up other tests, so it is no part. */
  isSummary?: true;
  score?: number;
  max?: number;
  hidden?: true;
}

export interface TestReport {
  tests: ReportedTest[];
  /** A score for the whole, where the format has one. */
  total?: number;
  /** What it says outside any test. */
  message?: string;
}

/** Each `read` gives undefined where the text holds no finished report. */
export interface TestFormat {
  read(text: string): TestReport | undefined;
  /** Tests are reported one by one, so those before a limit was reached stand. */
  isStreamed?: true;
  /** Tests have scores, and so are not all worth the same. */
  isScored?: true;
}

/** A finding's `file` is as the tool wrote it. */
export type FindingFormat = (text: string) => ToolFinding[] | undefined;
