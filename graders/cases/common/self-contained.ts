/** The ways in which JavaScript can learn anything that it was not given. A word in a text counts too. */
const OUTSIDE =
  /\b(?:Date|Temporal|Intl|performance|process|crypto|fetch|global|globalThis(?!\.Map\()|eval|Function|WeakRef|Atomics|AbortSignal|setTimeout|setInterval|import)\b|\brequire\b(?!\("(?:katabook\/checks|chai|mocha|fast-check|(?:node:)?assert(?:\/strict)?)"\))/;

/** Whether an instructor's compiled code cannot see the clock, the disk or the machine. */
export function isSelfContained(code: string): boolean {
  return !OUTSIDE.test(code);
}
