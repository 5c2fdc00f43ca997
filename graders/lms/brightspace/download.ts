// A folder, or a prefix, of "user-assignment - name - time" for each attempt.

import type { Person } from '../../model/class';
import type { Item } from '../../intake/items';
import { type Group, groupBy } from '../../system/group-by';
import { isoTime, latestAttempts } from '../downloads/attempts';
import { nameKey, type Roster } from '../downloads/roster';
import { contentsOf, type HandInDraft, fieldsOf, type DownloadFormat } from '../downloads/format';

const ENTRY =
  /^(?<stem>(?<owner>(?<user>\d+)-\d+) - (?<name>.+?) - (?<when>(?:(?! - ).)*\d{4}(?:(?! - ).)*))(?: - (?<file>.+))?$/s;
const CLOCK = /^(?<date>.*\S)\s+(?<hour>\d\d?)[:_.h]?(?<minute>\d\d)\s*(?:(?<half>[ap])\.?m\.?)?$/i;
const MONTHS =
  'january february march april may june july august september october november december'.split(
    ' ',
  );

export const download: DownloadFormat = {
  claim(items) {
    const entries = items.filter((item) => fieldsOf(item, ENTRY));
    const index = items.filter(({ name }) => /^index\.html?$/i.test(name));
    return entries.length > 0 ? [...entries, ...index] : [];
  },
  read({ items }, context) {
    const field = (name: string) => (item: Item) => fieldsOf(item, ENTRY)?.[name] ?? '';
    const students = groupBy(items.filter(field('owner')), field('owner')).map((own) =>
      groupBy(own, field('stem')).map((attempt) => draftOf(attempt, context.roster)),
    );
    return latestAttempts(students, context);
  },
};

function draftOf(entries: Group<Item>, roster: Roster): HandInDraft {
  const { stem = '', user = '', name = '', when = '' } = fieldsOf(entries[0], ENTRY)!;
  return {
    people: [personOf(user, name, roster)],
    entry: stem,
    submittedAt: readTime(when),
    feedbackAs: `${stem}/feedback.txt`,
    items: entries.flatMap((item) => {
      const { file } = fieldsOf(item, ENTRY)!;
      return file === undefined ? contentsOf(item) : [{ ...item, name: file }];
    }),
  };
}

/** Some sites put the user name first. A first name can be someone's user name, so both must fit. */
function personOf(id: string, text: string, roster: Roster): Person {
  const [, user = '', dash, name = ''] = /^(\S+) (- )?(.+)$/s.exec(text) ?? [];
  const owner = roster.withAnyId(user);
  const isOwner = owner && (dash || nameKey(owner.name) === nameKey(name));
  return isOwner ? { id, name, aliases: [user] } : { id, name: text, aliases: [] };
}

/** The hour is not padded, so 120 AM is 01:20. */
function readTime(text: string): string | undefined {
  const { date = '', hour, minute = '', half } = CLOCK.exec(text.trim())?.groups ?? {};
  const day = readDate(date);
  if (!day || (half && Number(hour) > 12)) return undefined;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hour);
  return isoTime([...day, hours, minute]);
}

/** Only with the year first or an English month: 02-03-2026 is two different days. */
function readDate(text: string): (string | number)[] | undefined {
  if (/^\d{4}-\d\d-\d\d$/.test(text)) return text.split('-');
  const words = text.toLowerCase().match(/[^\s,.-]+/g) ?? [];
  const year = words.find((word) => /^\d{4}$/.test(word));
  const day = words.find((word) => /^\d\d?$/.test(word));
  const month = MONTHS.findIndex((name) =>
    words.some((word) => [name, name.slice(0, 3)].includes(word === 'sept' ? 'sep' : word)),
  );
  return words.length === 3 && year && day && month >= 0 ? [year, month + 1, day] : undefined;
}
