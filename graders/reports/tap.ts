import type { Result } from '../model/result';
import { printable, printableLine } from './printable';
import { detailsOf, testPointsOf, type TestPoint } from './test-points';

export function renderTap(result: Result): string {
  const { exercise, status, score, earned, max } = result;
  const points = testPointsOf(result);
  const total = score ?? earned;
  const summary = `${exercise}: ${status}${total === null ? '' : `, ${total} of ${max} points`}`;
  return [
    'TAP version 14',
    `1..${points.length}`,
    ...points.flatMap((point, index) => linesOf(point, index + 1)),
    `# ${printableLine(summary)}`,
    '',
  ].join('\n');
}

function linesOf(point: TestPoint, number: number): string[] {
  const { name, outcome, status, message } = point;
  const line = `ok ${number} - ${escapeDescription(name)}`;
  if (outcome === 'passed') return [line];
  if (outcome === 'skipped') return [`${line} # SKIP ${escapeDescription(message)}`];

  const details: [string, string][] = [
    ['message', message],
    ['status', status],
    ...detailsOf(point),
  ];
  // A JSON string is a YAML scalar that stays on one line.
  const fields = details.map(([label, text]) => `  ${label}: ${JSON.stringify(printable(text))}`);
  return [`not ${line}`, '  ---', ...fields, '  ...'];
}

/** A bare `#` would let a name such as "x # TODO" excuse its own failure. */
function escapeDescription(text: string): string {
  return printableLine(text).replace(/[\\#]/g, '\\$&');
}
