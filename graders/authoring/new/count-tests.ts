// About how many of a file's tests are switched off, from its text.

import type { Conventions } from '../../languages/authoring';

const ANNOTATION = /^\s*@(?!.*\b(void|class|def)\s)/;

const indentOf = (line = ''): number => (line.trim() === '' ? Infinity : line.search(/\S/));

/** A mark covers the declaration that it stands on, with all that is indented under that. */
export function countSwitchedOff(text: string, { switchedOff, countTests }: Conventions): number {
  const lines = text.split('\n');
  let count = 0;
  for (let at = 0; at < lines.length; at++) {
    if (!switchedOff?.test(lines[at] ?? '')) continue;
    if (/^pytestmark\b/.test(lines[at] ?? '')) return countTests(text);
    const indent = indentOf(lines[at]);
    const isInside = (index: number): boolean =>
      index < lines.length && (indentOf(lines[index]) > indent || /^\s*[{)]/.test(lines[index]!));
    let start = at;
    while (ANNOTATION.test(lines[start - 1] ?? '')) start--;
    if (ANNOTATION.test(lines[at] ?? ''))
      while (ANNOTATION.test(lines[at] ?? '') || isInside(at)) at++;
    while (isInside(at + 1)) at++;
    count += countTests(lines.slice(start, at + 1).join('\n'));
  }
  return count;
}
