// A flat zip of name_[LATE_]user_attachment_file, with no times and no list of students.

import { isArchive, isSource } from '../../intake/file-kinds';
import type { Item } from '../../intake/items';
import { type Group, groupBy } from '../../system/group-by';
import { type Roster, wordsOf } from '../downloads/roster';
import {
  type DownloadContext,
  type HandInDraft,
  fieldsOf,
  nameOf,
  type DownloadFormat,
} from '../downloads/format';
import { afterHeading } from '../downloads/html-text';
import { htmlOf } from '../downloads/typed-answer';

const QUIZ =
  /^(?<who>[^_]*(?:_[^_\d][^_]*)*?\d)_question_(?<question>\d+)_(?<attachment>\d+)_(?<file>.+)$/s;
const WORK = String.raw`(?:(?<attachment>\d+)_(?<file>.+)|(?<typed>text|link)\.html)$`;
const ANONYMOUS = new RegExp(String.raw`^(?<late>LATE_)?anon_(?<id>[A-Za-z\d]+)_${WORK}`, 's');
const AFTER_NAME = new RegExp(String.raw`^_(?<late>LATE_|late_)?(?<id>\d+)_${WORK}`, 's');

interface Upload {
  item: Item;
  id: string;
  name: string;
  anonymous?: boolean;
  late?: string;
  question?: string;
  attachment?: string;
  file?: string;
  /** `text` or `link`, for what is not a file. */
  typed?: string;
}

export const download: DownloadFormat = {
  loose: true,
  claim(items, context) {
    const uploads = uploadsIn(items, context);
    return isCoincidence(uploads, context) ? [] : uploads.map(({ item }) => item);
  },
  read({ items }, context) {
    const students = groupBy(uploadsIn(items, context), ({ id, name }) => `${id}/${name}`);
    const firsts = students.map(([first]) => first);
    warnOfUnjoinable(firsts, context);
    return students.map(draftOf);
  },
};

function uploadsIn(items: Item[], { roster }: DownloadContext): Upload[] {
  return items.flatMap((item) => {
    const anonymous = fieldsOf(item, ANONYMOUS);
    if (anonymous) return { ...anonymous, item, id: anonymous.id!, name: 'anon', anonymous: true };
    return likeliest(quizReadings(item), roster) ?? likeliest(readings(item), roster) ?? [];
  });
}

/** The id is glued to the name, which can end in a digit too. */
function quizReadings(item: Item): Upload[] {
  const { who = '', ...fields } = fieldsOf(item, QUIZ) ?? {};
  const digits = /\d{1,20}$/.exec(who)?.[0] ?? '';
  return [...digits].map((_, cut) => {
    const id = digits.slice(cut);
    return { ...fields, item, id, name: who.slice(0, -id.length) };
  });
}

/** A group called team_7, or a file called 01_sum.js, gives more numbers than the two of Canvas. */
function readings(item: Item): Upload[] {
  const text = nameOf(item);
  const all = [...text.matchAll(/_/g)].flatMap(({ index }): Upload[] => {
    const name = text.slice(0, index);
    const fields = /_late$/i.test(name) ? undefined : AFTER_NAME.exec(text.slice(index))?.groups;
    return fields ? [{ ...fields, item, id: fields.id!, name }] : [];
  });
  const [first, second] = all;
  const isGroupNumber =
    first?.attachment === second?.id &&
    !first?.late &&
    Number(first?.id) < 100 &&
    Number(second?.id) >= 100;
  return isGroupNumber ? [second!, ...all.filter((one) => one !== second)] : all;
}

function likeliest(all: Upload[], roster: Roster): Upload | undefined {
  const enrolled = all.filter(({ id }) => roster.withId(id));
  return enrolled.find((upload) => isOwnName(upload, roster)) ?? enrolled[0] ?? all[0];
}

function isOwnName({ id, name }: Upload, roster: Roster): boolean {
  return wordsOf(roster.withId(id)?.name ?? '').some((word) => name.toLowerCase().includes(word));
}

/** Names like ada_2026_03_work.zip or cs_101_7_ada.zip fit too, and would make many students one. */
function isCoincidence(uploads: Upload[], { roster, wanted }: DownloadContext): boolean {
  if (uploads.some((upload) => isOwnName(upload, roster))) return false;
  if (uploads.every(({ item }) => item.kind === 'folder')) return true;
  const count = (key: (upload: Upload) => string | undefined): number =>
    new Set(uploads.map(key)).size;
  const users = count(({ id }) => id);
  if (count(({ name }) => name) >= 2 * users) return true;
  if (users > 1 || uploads.length === 1) return false;
  if (uploads.some(({ file = '' }) => wanted.namedLike(file).length > 0)) return false;
  return (
    uploads.every(({ file = '' }) => isArchive(file)) || count(({ attachment }) => attachment) === 1
  );
}

function draftOf(uploads: Group<Upload>): HandInDraft {
  const [{ id, name, anonymous, item }] = uploads;
  const attached = uploads.filter(({ file }) => file !== undefined);
  const page = uploads.find(({ typed }) => typed === 'text')?.item;
  const isOnlyLink = uploads.every(({ typed }) => typed === 'link');
  return {
    people: [{ id, name: anonymous ? `anon_${id}` : name || id, aliases: [] }],
    entry: item.name,
    flaggedLate: uploads.some(({ late }) => late),
    feedbackAs: feedbackName(attached),
    items: groupBy(attached, ({ file }) => file!).flatMap((namesakes) =>
      namesakes.map((upload) => itemOf(upload, namesakes.length > 1)),
    ),
    typed: page?.kind === 'file' ? () => htmlOf(page).then(afterHeading) : undefined,
    problem: isOnlyLink
      ? `Only a web address was handed in, in ${item.name}, and it is not fetched. Ask for the files themselves.`
      : undefined,
  };
}

/** Uploads of one name each get a folder, so that a person can choose between them. */
function itemOf({ item, file, attachment }: Upload, hasNamesake: boolean): Item {
  const own = { ...item, name: file! };
  return hasNamesake ? { kind: 'folder', name: `upload ${attachment}`, list: () => [own] } : own;
}

/** Canvas shows the feedback under the name of the upload that it answers, so a source is best. */
function feedbackName(attached: Upload[]): string | undefined {
  const uploads = attached.filter(({ question }) => question === undefined);
  const upload = uploads.find(({ file }) => isSource(file!)) ?? uploads[0];
  if (!upload) return undefined;
  // Canvas reads the first two numbers between underscores as ids, so the name must add none.
  const name = upload.name.replaceAll('_', '').replace(/^\d*$/, 'group$&');
  const extension = /\.zip$/i.test(upload.file!) ? 'zip' : 'txt';
  return `${name}_${upload.id}_${upload.attachment}_feedback.${extension}`;
}

function warnOfUnjoinable(students: Upload[], { roster, warn }: DownloadContext): void {
  if (students.some(({ anonymous, id }) => anonymous && !roster.withId(id)))
    warn(
      'The download is anonymous, and no gradebook export has its ids, so the scores cannot be joined to one. Enter them by hand, or download again once the names are shown.',
    );
}
