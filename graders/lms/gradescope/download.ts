// A folder for each submission, and one YAML file that says whose it is.

import type { Person } from '../../model/class';
import { UsageError } from '../../model/errors';
import { decodeText } from '../../system/decode';
import { explain } from '../../intake/collect';
import { lowestBy } from '../../intake/handed-file';
import { type File, type Item, Refusal } from '../../intake/items';
import { MB } from '../../intake/limits';
import { groupBy } from '../../system/group-by';
import { instantOf, isoTime, warnOfMissingTimes } from '../downloads/attempts';
import { fold } from '../downloads/roster';
import {
  contentsOf,
  type DownloadContext,
  type HandInDraft,
  type DownloadFormat,
} from '../downloads/format';

const METADATA = 'submission_metadata.yml';
const MAX_METADATA_MB = 400;
const FOLDER = /^submission_\d+$/;
const TIME =
  /^(\d{4})-(\d\d)-(\d\d)[T ](\d\d):(\d\d):(\d\d)(\.\d{1,3})?\d* ?(Z|UTC|[+-]\d\d:?\d\d)?$/;

type Fields = Partial<Record<string, unknown>>;

export const download: DownloadFormat = {
  claim: (items) =>
    items.some(isMetadata)
      ? items.filter((item) => isMetadata(item) || FOLDER.test(item.name))
      : [],
  async read({ items }, context) {
    const records = await readRecords(items.find(isMetadata)!);
    const folders = new Map(items.map((item) => [item.name, item]));
    const drafts = [...new Set([...folders.keys(), ...records.keys()])]
      .filter((entry) => FOLDER.test(entry))
      .map((entry) => draftOf(entry, folders.get(entry), records.get(entry) ?? {}, context));
    const current = latestOfEach(drafts, context);
    const named = current.filter(({ entry }) => records.has(entry));
    warnOfMissingTimes(named, context);
    return current;
  },
};

function isMetadata(item: Item): item is File {
  return item.kind === 'file' && item.name === METADATA;
}

/** Each submission is parsed by itself, so that a broken one costs only its own names. */
async function readRecords(file: File): Promise<Map<string, Fields>> {
  const { parseAllDocuments } = require('yaml') as typeof import('yaml');
  const binary = {
    tag: '!binary',
    resolve: (text: string) => Buffer.from(text, 'base64').toString(),
  };
  const records = new Map<string, Fields>();
  for (const text of withoutResults(await textOf(file)).split(/^(?=submission_\d+:)/m)) {
    for (const document of parseAllDocuments(text, { schema: 'failsafe', customTags: [binary] })) {
      if (document.errors.length > 0) continue;
      try {
        for (const [entry, record] of Object.entries(fieldsIn(document.toJS())))
          records.set(entry, fieldsIn(record));
      } catch {
        // An alias with no anchor. The submission is reported as nobody's.
      }
    }
  }
  return records;
}

async function textOf(file: File): Promise<string> {
  try {
    if (file.size > MAX_METADATA_MB * MB)
      throw new Refusal(`is larger than ${MAX_METADATA_MB} MB, the limit. Cut out its results.`);
    return decodeText(await file.read()).text;
  } catch (error) {
    throw new UsageError(explain(METADATA, error));
  }
}

/** The autograder's output is nearly all of the file, and would take minutes to parse. */
function withoutResults(text: string): string {
  let skipping = false;
  const lines = text.split(/\r?\n/).filter((line) => {
    if (/^( {2}:|submission_\d+:)/.test(line)) skipping = /^ {2}:(results|history):/.test(line);
    return !skipping;
  });
  return lines.join('\n');
}

function fieldsIn(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : {};
}

function textIn(fields: Fields, key: string): string {
  const value = fields[`:${key}`] ?? fields[key];
  const text = typeof value === 'string' ? value.normalize('NFC').trim() : '';
  return /^(~|null)$/.test(text) ? '' : text;
}

function draftOf(
  entry: string,
  folder: Item | undefined,
  record: Fields,
  { warn }: DownloadContext,
): HandInDraft {
  const submitters = record[':submitters'] ?? record.submitters;
  const people = (Array.isArray(submitters) ? submitters : []).flatMap((one): Person[] => {
    const [sid, email, name] = ['sid', 'email', 'name'].map((key) => textIn(fieldsIn(one), key));
    const id = sid || email || name;
    return id ? [{ id, name: name || id, aliases: sid && email ? [email] : [] }] : [];
  });
  if (people.length === 0) {
    people.push({ id: entry, name: entry, aliases: [] });
    const message = `${METADATA} does not say whose work ${entry} is, so it is graded under that name. Look it up in Gradescope.`;
    warn(message, people[0]);
  }
  return {
    people,
    entry,
    submittedAt: readTime(textIn(record, 'created_at')),
    items: folder ? contentsOf(folder) : [],
    problem: folder ? undefined : `The export lacks the folder ${entry}. Export it again.`,
  };
}

function readTime(text: string): string | undefined {
  const match = TIME.exec(text);
  const time = match && isoTime(match.slice(1, 7));
  if (!time) return undefined;
  const [fraction = '', zone = ''] = match.slice(7);
  const offset = zone.replace('UTC', 'Z').replace(/(\d\d)(\d\d)$/, '$1:$2');
  return `${time}${Number(fraction) > 0 ? fraction : ''}${offset}`;
}

/** Someone who is on several submissions, alone or in groups, stays on their latest. */
function latestOfEach(drafts: HandInDraft[], { warn }: DownloadContext): HandInDraft[] {
  const places = drafts.flatMap((draft) => draft.people.map((person) => ({ draft, person })));
  const identity = ({ id, aliases }: Person): string => fold(aliases[0] ?? id);
  for (const own of groupBy(places, ({ person }) => identity(person))) {
    const [latest, ...tied] = lowestBy(own, ({ draft }) => -instantOf(draft.submittedAt));
    const kept = latest ?? own[0];
    const others = own.filter((place) => place !== kept);
    for (const { draft, person } of others)
      draft.people = draft.people.filter((one) => one !== person);

    const entries = others
      .map(({ draft }) => draft.entry)
      .filter((one) => one !== kept.draft.entry);
    if (entries.length === 0) continue;
    const { name } = kept.person;
    if (latest && tied.length === 0) {
      const note = `Graded the latest of ${entries.length + 1} attempts by ${name}, ${kept.draft.entry}`;
      (kept.draft.notes ??= []).push(note);
      const message = `They are also on the earlier ${entries.join(', ')}, which does not count for them.`;
      warn(message, kept.person);
    } else {
      kept.draft.problem = `${name} is also on ${entries.join(', ')}, and the times do not tell which is the latest. Unpack the export, and mend ${METADATA}.`;
    }
  }
  return drafts.filter(({ people }) => people.length > 0);
}
