import type { Result } from '../../model/result';
import { shorten } from '../characters';
import { printable, printableLine } from '../printable';
import { type ScoreRow, scoreSheetOf } from '../score-sheet';
import { drawFailures } from '../terminal/failure-list';
import { screenOf, spaced, wrap } from '../terminal/layout';
import { caveatsOf, missingFilesNotice } from '../wording';
import { PLAIN } from './details';

/** GitHub drops a job summary of more than 1 MiB, and a character may take four bytes. */
const DETAILS_LENGTH = 60_000;
const SIGNS = { good: '✅ ', mixed: '🟡 ', bad: '❌ ', neutral: '' };

/** The scored table, as for a job summary. Whatever a student wrote or printed is in a code block. */
export function renderMarkdown(result: Result): string {
  const { exercise, language, notes } = result;
  const { cases, adjustments, total } = scoreSheetOf(result);
  const row = ({ name, status, points, tone }: ScoreRow): string =>
    `| ${escaped(name)} | ${status && SIGNS[tone]}${escaped(status)} | ${escaped(points)} |`;
  const details = spaced([
    caveatsOf(result).flatMap((caveat) => wrap(printable(caveat), PLAIN.width)),
    notes.flatMap((note) => wrap(`Note: ${printable(note)}`, PLAIN.width)),
    ...drawFailures(result, screenOf(PLAIN)),
  ]).join('\n');
  return [
    `## ${escaped(language ? `${exercise} (${language})` : exercise)}`,
    '',
    ...missingFilesNotice(result).flatMap((notice) => [`**${escaped(notice)}**`, '']),
    '| Case | Result | Points |',
    '| --- | --- | --: |',
    ...[...cases, ...adjustments].map(row),
    `| **${total.name}** | ${escaped(total.status)} | **${escaped(total.points)}** |`,
    ...(details === '' ? [] : ['', fenced(shorten(details, DETAILS_LENGTH))]),
    '',
  ].join('\n');
}

function escaped(text: string): string {
  return printableLine(text).replace(/[\\`*_[\]<>&|~$@#:!]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** Wraps a text in a fence that is longer than any run of backticks in it. */
function fenced(text: string): string {
  // Some readers cap a fence's length, so long runs are cut rather than outgrown.
  const bounded = text.replace(/`{20,}/g, `${'`'.repeat(19)}…`);
  const runs = bounded.match(/`+/g) ?? [];
  const fence = '`'.repeat(runs.reduce((most, run) => Math.max(most, run.length + 1), 3));
  return `${fence}text\n${bounded}\n${fence}`;
}
