// The data behind the class page's dialog, made one student at a time.

import { renderToString } from 'preact-render-to-string';
import type { ShownSource } from '../../model/class';
import type { Count, FileCoverage } from '../../model/coverage';
import type { Result } from '../../model/result';
import { Feedback } from './feedback-page';
import type { FileData, StudentData } from './page-data';

/** One entry serves all who have only a row in the gradebook, who may be most of a long one. */
export function* studentEntries(
  results: Result[],
  sourcesOf: (result: Result) => ShownSource[],
): Iterable<string> {
  const isAbsent = ({ status, overrides, notes }: Result): boolean =>
    status === 'missing' && overrides.length + notes.length === 0;
  const absent = results.find(isAbsent);
  if (absent) yield entry('student-absent', studentDataOf(absent, []));
  for (const [index, result] of results.entries())
    if (!isAbsent(result))
      yield entry(`student-${index}`, studentDataOf(result, sourcesOf(result)));
}

function studentDataOf(result: Result, sources: ShownSource[]): StudentData {
  const notes = notesOf(result);
  const files = sources.map(({ file, text, cut }): FileData => {
    const measured = result.coverage?.files.find((each) => each.file === file);
    const own = notes.filter((note) => note.file === file);
    return { name: file, text, cut, notes: own, ...(measured && reachOf(measured)) };
  });
  return {
    feedback: renderToString(<Feedback result={result} />),
    files,
    remark: remarkOnSource(result, sources),
  };
}

/** What tools and markers say of lines. */
export function notesOf({
  cases,
  overrides,
}: Result): (FileData['notes'][number] & { file?: string })[] {
  const findings = cases.flatMap(({ name, parts }) =>
    parts
      .flatMap(({ findings = [] }) => findings)
      .map(({ file, cell, line, rule, message }) => ({
        ...{ file, cell, line },
        ...{ kind: 'finding', title: rule, comment: message, by: name },
      })),
  );
  const marks = overrides.flatMap(({ place, item, worth, adjust, says, comment, by }) =>
    place ? { ...place, title: item, points: worth ?? adjust, says, comment, by } : [],
  );
  return [...findings, ...marks];
}

/** Embeds JSON, escaping `<`, which could end the element, `##[`, which CI logs obey, and what a terminal might. */
export function entry(id: string, data: unknown): string {
  const json = JSON.stringify(data)
    .replaceAll('<', '\\u003c')
    .replace(/(##[a-zA-Z]{0,8})\[/g, '$1\\u005b')
    .replace(/[\u007f-\uffff]/g, (one) => `\\u${one.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return `<script type="application/json" id="${id}">${json}</script>\n`;
}

export function reachOf(file: FileCoverage): Pick<FileData, 'reach' | 'summary'> {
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
