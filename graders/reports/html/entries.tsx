// The data behind the class page's dialog, made one student at a time.

import { renderToString } from 'preact-render-to-string';
import type { Passage, ShownSource, SimilarPair } from '../../model/class';
import type { Count, FileCoverage } from '../../model/coverage';
import type { Result } from '../../model/result';
import { shareOf } from '../insights/findings';
import { spellOutUnseen } from '../printable';
import { describeStudent } from '../wording';
import { Feedback } from './feedback-page';
import { line } from './page';
import type { FileData, PairData, LineRange, StudentData } from './page-data';
import type { StudentLinks } from './student-links';

export function studentEntry(index: number, result: Result, sources: ShownSource[]): string {
  const { student, coverage } = result;
  const files = sources.map(({ file, text, cut }): FileData => {
    const measured = coverage?.files.find((each) => each.file === file);
    return { name: line(file), text: legible(text), cut, ...(measured && reachOf(measured)) };
  });
  const data: StudentData = {
    name: line(describeStudent(student)),
    feedback: renderToString(<Feedback result={result} />),
    files,
    remark: remarkOnSource(result, sources),
  };
  return entry(`student-${index}`, data);
}

/** `filesOf` gives the names of a student's files, in the order of their entry. */
export function pairEntry(
  index: number,
  pair: SimilarPair,
  links: StudentLinks,
  filesOf: (student: number) => string[],
): string {
  const [a, b] = [links.indexOf(pair.sides[0][0]!), links.indexOf(pair.sides[1][0]!)];
  const placeOf = (student: number, { file, line, endLine }: Passage): LineRange => [
    filesOf(student).indexOf(file),
    line,
    endLine,
  ];
  const data: PairData = {
    title: `Side by side: ${shareOf(pair)}% alike`,
    sides: [a, b],
    passages: pair.passages.map(([left, right]) => [placeOf(a, left), placeOf(b, right)]),
  };
  return entry(`pair-${index}`, data);
}

/** Embeds JSON, escaping `<`, which could end the element, and `##[`, which CI logs obey. */
function entry(id: string, data: unknown): string {
  const json = JSON.stringify(data)
    .replaceAll('<', '\\u003c')
    .replace(/(##[a-z]*)\[/gi, '$1\\u005b');
  return `<script type="application/json" id="${id}">${json}</script>\n`;
}

/** Spells out invisible and bidirectional characters, which could disguise the code. */
function legible(source: string): string {
  const spaced = source.replaceAll('\t', '    ');
  return /[^\n -~]/.test(spaced) ? spellOutUnseen(spaced) : spaced;
}

function reachOf(file: FileCoverage): Pick<FileData, 'reach' | 'summary'> {
  const { covered, partly, missed, lines, branches } = file;
  const told = ({ covered, total }: Count): string => `${covered} of ${total}`;
  const summary = `${told(lines)} lines${branches.total > 0 ? `, ${told(branches)} branches` : ''}`;
  return { reach: { covered, partly, missed }, summary };
}

function remarkOnSource(result: Result, sources: ShownSource[]): string | undefined {
  if (result.status === 'missing') return 'Nothing was handed in.';
  if (result.language === null) return "No file could be taken for the exercise's.";
  if (sources.length === 0) return 'The source is not at hand. Grade the whole class again for it.';
  return (
    result.coverage?.partial &&
    'Some code could not finish or be measured, so more might have been reached.'
  );
}
