// A recording, in words for a terminal.

import { createColors } from 'picocolors';
import { printable, printableLine } from '../../reports/printable';
import type { Recording } from './plan';
import type { FileDiff } from './report';

/** How much of a diff that only fills in blanks is shown. Replacements are shown in full. */
const FILLED_LINES_SHOWN = 60;

export function describeDiffs(
  filling: FileDiff[],
  replacing: FileDiff[],
  { color }: { color: boolean },
  replaces = false,
): string {
  const { bold, dim, green, red } = createColors(color);
  const paints: Record<string, (text: string) => string> = { '+': green, '-': red, '@': dim };
  const section = (heading: string, { file, lines }: FileDiff, limit = Infinity): string[] => [
    bold(`${heading} ${printableLine(file)}`),
    ...lines.slice(0, limit).map((line) => (paints[line.charAt(0)] ?? String)(printableLine(line))),
    ...(lines.length > limit ? [dim(`… and ${lines.length - limit} more lines`)] : []),
    '',
  ];
  const lines = [
    ...filling.flatMap((diff) => section('Filling in', diff, FILLED_LINES_SHOWN)),
    ...replacing.flatMap((diff) =>
      section(replaces ? 'Replacing in' : 'The reference differs from', diff),
    ),
  ];
  return lines.map((line) => `${line}\n`).join('');
}

export function describeRefusals({ refused }: Recording): string[] {
  return refused.map(
    (answer) =>
      `Not recorded: "${answer.case}", ${answer.part}\n${answer.reason.replace(/^/gm, '  ')}\n`,
  );
}

/** `toReplace` is the command that would replace answers, when this one did not. */
export function summarize(recording: Recording, toReplace: string | undefined): string {
  const { changes, refused, unchanged, languages } = recording;
  const different = changes.filter(({ replaces }) => replaces).length;
  const counts: [number, string][] = [
    [changes.length - different, 'filled in'],
    [different, toReplace ? 'different and left alone' : 'replaced'],
    [refused.length, 'refused'],
    [unchanged, 'already right'],
  ];
  const said = counts.filter(([count]) => count > 0).map((count) => count.join(' '));
  if (said.length === 0)
    return 'There is nothing to record: no case has a golden or a row. To record what a program prints, give its case a blank "stdout:".\n';
  const from = `the ${languages.join(', ')} reference${languages.length > 1 ? 's' : ''}`;
  const next = toReplace && different > 0 ? `If the reference is right:\n  ${toReplace}\n` : '';
  return printable(`Answers from ${from}: ${said.join(', ')}.\n${next}`);
}
