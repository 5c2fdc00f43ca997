// One student's files and marks, as the page shows them, and the way back from a shown path to the real one.

import { extname } from 'node:path';
import { isIn, Resubmission } from '../classwork/follow-lines';
import type { Mark } from '../classwork/marks';
import { answersIn, handInWith, staleOverrides, submissionOf } from '../classwork/overrides';
import { isAbout, whyUncounted } from '../classwork/verdicts';
import { UsageError } from '../model/errors';
import { type BinaryFile, type Exercise, namedFiles } from '../model/exercise';
import type { Dispute, ShownMark, StudentWork } from '../model/marking';
import { type Place, writePlace } from '../model/place';
import type { Result } from '../model/result';
import { renderResultHtml } from '../reports/html/fragments';
import { groupBy } from '../system/group-by';
import { mediaTypeOf, showFile } from './files';
import { idOfMark, isMine, type LiveStudent } from './live-student';
import { rowsOf, type View } from './state';

export async function workOf(view: View, student: LiveStudent): Promise<StudentWork> {
  const { live, names } = view;
  const { id, marks } = student;
  const hide = <Data>(data: Data): Data => names.hideIn(id, data);
  const work = live.workOf(student);
  const followed = await live.follow(student, marks);
  const whole = live.resultOf(student, followed);
  const result = names.resultOf(whole);

  const files = await live.filesOf(student);
  const sources = new Set((await live.sourcesOf(student)).map(({ file }) => file));
  const urlOf = (file: BinaryFile): string =>
    `api/file?id=${encodeURIComponent(names.idOf(id))}&index=${files.indexOf(file)}`;
  const imageAt = (path: string): string | undefined => {
    const file = files.find((each) => hide(each.path) === path);
    return file && mediaTypeOf(file)?.startsWith('image/') ? urlOf(file) : undefined;
  };
  const marked = lastMarked(student, whole);
  const since = marked && new Resubmission(await live.filesOf(student, marked), files);
  const shown = files
    .map((file) => ({
      ...showFile(file, urlOf(file), sources.has(file.path), { hide, imageAt }),
      ...(since && { changed: hide(since.changesIn(file)) }),
    }))
    .sort((a, b) => Number(b.source) - Number(a.source));

  const stale = staleOverrides(whole);
  const showMark = (mark: Mark): ShownMark => {
    const { place, code } = followed.get(mark) ?? {};
    const isStale = stale.some(
      (each) => each.case === mark.case && each.submission === submissionOf(mark, work),
    );
    return {
      id: idOfMark(mark, student),
      case: mark.case,
      item: mark.item,
      points: mark.points,
      adjust: mark.adjust,
      ...hide({ comment: mark.comment, place }),
      by: mark.by ?? '',
      mine: isMine(mark, student, live.sheet),
      uncounted: whyUncounted(mark, isAbout(mark, 'points') ? 'points' : 'adjust', student.rulings),
      changed: isStale && !place ? hide({ was: mark.place, text: code }) : undefined,
      group: mark.cells.group || undefined,
    };
  };
  const visible = marks.filter(
    ({ item, points, adjust, comment }) => (item ?? points ?? adjust ?? comment) !== undefined,
  );
  const copies = groupBy(visible.map(showMark), (mark) => mark.id);

  const { readAs = {}, language } = answersIn(live.teamOf(student).flatMap((each) => each.marks));
  const { languages } = live.exercise;
  const wanted = filesToAskFor(languages, files, language, Object.keys(readAs));
  return {
    row: rowsOf(view, [student])[0]!,
    result,
    feedback: renderResultHtml(result),
    files: shown,
    marks: copies.map((same) => ({
      ...(same.find(({ uncounted }) => !uncounted) ??
        same.find(({ uncounted }) => uncounted !== 'overruled') ??
        same[0]),
      mine: same.some(({ mine }) => mine),
    })),
    disputes: disputesOf(student),
    choices: {
      files: wanted.map((name) => ({ name, now: hide(readAs[name]) })),
      languages: Object.keys(languages),
      language,
    },
  };
}

/** A place as the page has it, under the file's real path. It refuses lines that the work lacks. */
export async function realPlace(
  view: View,
  student: LiveStudent,
  shown?: Place,
): Promise<Place | undefined> {
  if (!shown) return undefined;
  const file = await realFile(view, student, shown.file);
  const { cell, line, endLine = line } = shown;
  if (!isIn(shown, file))
    throw new UsageError(`Their work has no ${writePlace(shown)}. Reload the page.`);
  return { file: file.path, cell, line, endLine: line && endLine! > line ? endLine : undefined };
}

export async function realFile(
  { live, names }: View,
  student: LiveStudent,
  path: string,
): Promise<BinaryFile> {
  const file = (await live.filesOf(student)).find(
    (each) => names.hideIn(student.id, each.path) === path,
  );
  if (!file) throw new UsageError(`Their work has no file ${path}. Reload the page.`);
  return file;
}

/** The exercise's files in the chosen language, or else in those that the work may be in. */
function filesToAskFor(
  languages: Exercise['languages'],
  files: BinaryFile[],
  chosen: string | undefined,
  answered: string[],
): string[] {
  const endings = new Set(files.map(({ path }) => extname(path)));
  const all = Object.entries(languages).map(([id, one]) => ({ id, names: namedFiles(one) }));
  const likely = all.filter(({ id, names }) =>
    chosen ? id === chosen : names.some((name) => endings.has(extname(name))),
  );
  const names = (likely.length > 0 ? likely : all).flatMap(({ names }) => names);
  return [...new Set([...names, ...answered])];
}

/** If marks need another look after a resubmission, the hash of the work that was last marked or confirmed. */
function lastMarked({ marks, enrolment }: LiveStudent, result: Result): string | undefined {
  const stale = staleOverrides(result);
  const seenBy = (name?: string): string[] => [
    ...stale.flatMap((each) => (each.case === name ? each.submission! : [])),
    ...marks.flatMap((each) => (each.confirms && each.case === name ? each.submission! : [])),
  ];
  const roundOf = (hash: string): number => handInWith(hash, enrolment)?.round ?? -1;
  const byRound = (a: string, b: string): number => roundOf(a) - roundOf(b);
  // Of several cases, the one that has waited longest shows the most.
  const [hash] = stale.map((each) => seenBy(each.case).sort(byRound).at(-1)!).sort(byRound);
  return hash && handInWith(hash, enrolment) ? hash : undefined;
}

function disputesOf(student: LiveStudent): Dispute[] {
  return student.rulings
    .filter(({ disputed }) => disputed.length > 0)
    .map(({ case: name, disputed }) => ({
      case: name,
      sides: disputed.map(({ id, marks, points }) => ({
        id,
        by: marks[0].by ?? '',
        sheet: marks[0].file,
        score: Math.round(points * 100) / 100,
        marks: marks.map((mark) => idOfMark(mark, student)),
      })),
    }));
}
