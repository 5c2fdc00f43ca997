// What goes back to each student, apart from the page. Results must arrive already concealed.

import { createHash } from 'node:crypto';
import { strToU8, zipSync } from 'fflate';
import { type Exercise, namedFiles } from '../model/exercise';
import { costlyCases } from '../model/full-marks';
import { listed } from '../model/listed';
import type { Result } from '../model/result';
import { isTotal } from '../model/scoring';
import { shorten } from './characters';
import { printableLine, spellOutUnseen } from './printable';
import { renderResult } from './terminal';
import { wrap } from './terminal/layout';
import { describeLateness, describeStudent, describeTotal, missingFilesNotice } from './wording';

const TEXT_WIDTH = 80;
const COMMENT_CASES = 3;
/** Well inside what any file system allows, with room for the folders above. */
const LONGEST_NAME_BYTES = 120;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)/i;

export function renderFeedbackText(result: Result, title: string): string {
  const language = result.language ? `, in ${result.language}` : '';
  const opening = [
    `Feedback on ${title}`,
    `For ${describeStudent(result.student)}${language}`,
    ...missingFilesNotice(result),
    scoreLine(result),
    '',
    // Canvas gives this text the name of the file that was handed in.
    'This is feedback, even if it has the name of your own file.',
    'Do not save it over your work.',
    '',
  ].flatMap((line) => wrap(printableLine(line), TEXT_WIDTH));
  const display = { width: TEXT_WIDTH, color: false, ascii: true };
  return `${opening.join('\n')}\n${renderResult({ ...result, missingFiles: [] }, { ...display, heading: '' })}`;
}

/** One line for a gradebook. Only the names of cases and files vary in it, and those are the instructor's. */
export function feedbackComment(result: Result): string {
  const { status, score, late, compileErrors, missingFiles, overrides } = result;
  if (score === null || status === 'missing') {
    const why = status === 'missing' ? 'Nothing was handed in.' : 'Grading is not finished.';
    return `${scoreLine(result)}. ${why}`;
  }
  const total = overrides.find(isTotal);
  const isByMarker = total !== undefined;
  const costly = isByMarker ? [] : costlyCases(result);
  const names = costly
    .toSorted((a, b) => b.max - b.score - (a.max - a.score))
    .slice(0, COMMENT_CASES)
    .map(({ name }) => shortName(name));
  if (costly.length > COMMENT_CASES) names.push(`and ${costly.length - COMMENT_CASES} more`);
  const sentences = [
    scoreLine(result),
    missingFiles &&
      `Not handed in: ${shorten(printableLine(listed(missingFiles, COMMENT_CASES)), 180)}`,
    total && describeTotal(total),
    !isByMarker && late && describeLateness(late) + (late.penalty > 0 ? ` (-${late.penalty})` : ''),
    compileErrors.length > 0 && 'Some code did not compile',
    names.length > 0 && `Points were lost in: ${names.join('; ')}`,
  ];
  return `${sentences.filter(Boolean).join('. ')}.`;
}

/**
 * A pattern's source for what `feedbackComment` writes. It takes only our own sentences, with the
 * exercise's own names in them, so that nothing a person has added can pass for ours.
 */
export function commentPattern(
  { cases, languages }: Exercise,
  encode: (name: string) => string,
): string {
  const anyOf = (names: string[]): string =>
    `(?:${names.map((name) => encode(name).replace(/\W/g, '\\$&')).join('|')})`;
  const testCase = anyOf(cases.map(({ name }) => shortName(name)));
  const file = anyOf(Object.values(languages).flatMap(namedFiles));
  const sentences = [
    'Nothing was handed in',
    String.raw`Not handed in: ${file}(?:, ${file})*(?: and \d+ more)?`,
    describeTotal({}),
    describeTotal({ kept: true }),
    String.raw`Late(?: by \d+ days?)?(?: \(-[\d.]+\))?`,
    'Some code did not compile',
    String.raw`Points were lost in: ${testCase}(?:; ${testCase})*(?:; and \d+ more)?`,
  ];
  const number = String.raw`\d+(?:\.\d+)?`;
  return String.raw`Score: ${number}/${number}\.(?!\d)(?: (?:${sentences.join('|')})\.)*`;
}

function shortName(name: string): string {
  return shorten(printableLine(name), 60);
}

function scoreLine({ score, max }: Result): string {
  return `Score: ${score === null ? 'none' : `${score}/${max}`}`;
}

/**
 * A file name without its extension for each id: the id itself where that is safe on every system,
 * else what is safe of it and a hash. The order of the ids does not matter.
 */
export function feedbackNames(ids: string[]): Map<string, string> {
  const distinct = [...new Set(ids)].sort();
  const uses = new Map<string, number>();
  for (const id of distinct) uses.set(folded(id), (uses.get(folded(id)) ?? 0) + 1);

  const names = new Map<string, string>();
  for (const id of distinct) {
    if (isSafeName(id) && uses.get(folded(id)) === 1) {
      names.set(id, id);
      continue;
    }
    const stem = [...id.normalize('NFC').replace(/[^\p{L}\p{N}@_-]+/gu, '_')].slice(0, 24).join('');
    const hash = createHash('sha256').update(id, 'utf16le').digest('hex').slice(0, 8);
    let name = `${stem || '_'}-${hash}`;
    while (uses.has(folded(name))) name += '_';
    uses.set(folded(name), 1);
    names.set(id, name);
  }
  return names;
}

function isSafeName(name: string): boolean {
  return (
    // Windows may take a name that ends like `~1` for the short form of another.
    !/^$|^[. ]|[. ]$|[<>:"/\\|?*\n]|~\d+$/.test(name) &&
    !WINDOWS_DEVICE.test(name) &&
    spellOutUnseen(name) === name &&
    Buffer.byteLength(name) <= LONGEST_NAME_BYTES
  );
}

/** Names that some file system takes for the same one come out equal. */
function folded(name: string): string {
  return name.normalize('NFKD').toLowerCase().toUpperCase().normalize('NFKD');
}

/** Zips the feedback. The same texts always give the same bytes. */
export function zipFeedback(texts: Map<string, string>): Uint8Array {
  const entries = [...texts.keys()].sort().map((path) => {
    const bytes = strToU8(texts.get(path)!);
    // Canvas offers the file under its original's name, and a text called .zip would not open.
    return [path, /\.zip$/i.test(path) ? zip({ 'feedback.txt': bytes }) : bytes] as const;
  });
  return zip(Object.fromEntries(entries));
}

function zip(files: Record<string, Uint8Array>): Uint8Array {
  // A zip holds local times, so a local time is the same in every zone.
  return zipSync(files, { mtime: new Date(2000, 0, 1, 12) });
}
