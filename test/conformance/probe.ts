import type { PartStatus } from '../../graders/model/result';

/** One case of the conformance exercise, and the verdict that every language must get for it. */
export interface Probe {
  name: string;
  /** The body of a test in a checks file. It sees the classes and all of `katabook/checks`. */
  check?: string;
  /** Or else the keys of a case, as in `cases.yaml`. */
  case?: Record<string, unknown>;
  /** The instructor's program for the case to run, by its class name. */
  driver?: string;
  /** Files that the case names. */
  fixtures?: Record<string, string>;
  /** Of each part. The default is `passed`. */
  status?: PartStatus | PartStatus[];
  /** What the first part's message must say. */
  says?: RegExp;
  /** The innermost frames, each as the comment that marks its line in the subject. */
  at?: string[];
  /** For a rule that the other languages have no way to meet or break. */
  only?: string[];
}
