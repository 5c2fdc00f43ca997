import { structuredPatch } from 'diff';

/** Past this many changed lines, finding the shortest diff takes long, and it would help nobody. */
const MAX_EDIT_LENGTH = 2000;

/** The lines of a unified diff, without its header. */
export function diffLines(before: string, after: string): string[] {
  const options = { context: 2, maxEditLength: MAX_EDIT_LENGTH };
  const patch = structuredPatch('', '', before, after, '', '', options);
  const marked = (sign: string, text: string): string[] =>
    (text.match(/[^\n]*\n|[^\n]+/g) ?? []).map((line) => sign + line.replace(/\n$/, ''));
  if (!patch) return [...marked('-', before), ...marked('+', after)];
  return patch.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...lines,
  ]);
}
