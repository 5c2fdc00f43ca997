// A folder, or a prefix, of "user-assignment - name - time" for each attempt.

import { DateTime } from 'luxon';
import type { Person } from '../../model/class';
import type { Item } from '../../intake/items';
import { type Group, groupBy } from '../../system/group-by';
import { isoTime, latestAttempts } from '../downloads/attempts';
import { nameKey, type Roster } from '../downloads/roster';
import { contentsOf, type HandInDraft, fieldsOf, type DownloadFormat } from '../downloads/format';

const ENTRY =
  /^(?<stem>(?<owner>(?<user>\d+)-\d+) - (?<name>.+?) - (?<when>(?:(?! - ).)*\d{4}(?:(?! - ).)*))(?: - (?<file>.+))?$/s;
const CLOCK = /^(?<date>.*\S)\s+(?<hour>\d\d?)[:_.h]?(?<minute>\d\d)\s*(?:(?<half>[ap])\.?m\.?)?$/i;
/** Only with the year first or an English month: 02-03-2026 is two different days. */
const DATES = ['MMM', 'MMMM']
  .flatMap((month) => [`${month} d yyyy`, `d ${month} yyyy`, `yyyy ${month} d`])
  .concat('yyyy MM dd');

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
    // Brightspace keeps every upload side by side, so students send only what they changed.
    return latestAttempts(students, context, { addUp: true });
  },
};

function draftOf(entries: Group<Item>, roster: Roster): HandInDraft {
  const { stem = '', user = '', name = '', when = '' } = fieldsOf(entries[0], ENTRY)!;
  return {
    people: [personOf(user, name, roster)],
    entry: stem,
    submittedAt: readTime(when),
    feedbackAs: `${stem}/feedback.txt`,
    items: entries.flatMap((item) => contentsOf(item, fieldsOf(item, ENTRY)!.file)),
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
  const { date = '', hour = '', minute = '', half } = CLOCK.exec(text.trim())?.groups ?? {};
  const words = date.replace(/\bsept\b/i, 'sep').match(/[^\s,.-]+/g) ?? [];
  const day = DATES.map((format) =>
    DateTime.fromFormat(words.join(' '), format, { locale: 'en-US', zone: 'utc' }),
  ).find(({ isValid }) => isValid);
  return day && isoTime([day.year, day.month, day.day, hour, minute], half);
}
