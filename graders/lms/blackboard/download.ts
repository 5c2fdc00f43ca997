// A flat zip of assignment_user_attempt_time[_file], with a receipt for each attempt.

import type { Item } from '../../intake/items';
import { listed } from '../../model/listed';
import { type Group, groupBy } from '../../system/group-by';
import { isoTime, latestAttempts } from '../downloads/attempts';
import type { Roster } from '../downloads/roster';
import { type HandInDraft, fieldsOf, nameOf, type DownloadFormat } from '../downloads/format';
import { htmlOf } from '../downloads/typed-answer';

const ENTRY = /^(?<stem>(?<head>.+?)_attempt_(?<when>\d{4}(?:-\d\d){5}))(?:\.txt|_(?<file>.+))$/s;

interface Attempt {
  /** The start of all its entries' names. */
  stem: string;
  /** The assignment and the user name, both of which may hold underscores. */
  head: string;
  when: string;
  uploads: { item: Item; file: string }[];
  receipt?: Receipt;
}

interface Receipt {
  item: Item;
  name?: string;
  user?: string;
  /** The student's own name for each entry. */
  originals: Map<string, string>;
}

export const download: DownloadFormat = {
  claim: (items) => items.filter((item) => fieldsOf(item, ENTRY)),
  async read({ items }, context) {
    const attempts: Attempt[] = [];
    for (const entries of groupBy(items, (item) => fieldsOf(item, ENTRY)!.stem!))
      attempts.push(await attemptOf(entries));

    const assignment = assignmentOf(attempts, context.roster);
    const students = groupBy(attempts, ({ head }) => head).map((own) => {
      const [{ head }] = own;
      const receipt = own.findLast((attempt) => attempt.receipt?.user)?.receipt;
      const id =
        receipt?.user ?? (head.startsWith(assignment) ? head.slice(assignment.length) : head);
      return own.map((attempt) => draftOf(attempt, id, receipt?.name || id));
    });
    return latestAttempts(students, context);
  },
};

async function attemptOf(entries: Group<Item>): Promise<Attempt> {
  const { stem = '', head = '', when = '' } = fieldsOf(entries[0], ENTRY)!;
  const attempt: Attempt = { stem, head, when, uploads: [] };
  for (const item of entries) {
    const { file } = fieldsOf(item, ENTRY)!;
    if (file === undefined) attempt.receipt = await readReceipt(item, attempt);
    else attempt.uploads.push({ item, file });
  }
  return attempt;
}

/** A receipt is read by position, since its labels are translated and a comment can imitate them. */
async function readReceipt(item: Item, { stem, head }: Attempt): Promise<Receipt> {
  const lines = (await textOf(item)).normalize('NFC').split(/\r?\n/);
  const valueOf = (line = ''): string => line.replace(/^[^:：]*[:：]/, '').trim();
  const { name, user } = /^(?<name>.*)\((?<user>[^()]+)\)$/.exec(valueOf(lines[0]))?.groups ?? {};

  const files = lines.slice(lines.findLastIndex((line) => /^\S.*[:：]\s*$/.test(line)) + 1);
  const originals = new Map<string, string>();
  files.map(valueOf).forEach((entry, index, values) => {
    const original = values[index - 1]?.split(/[/\\]/).at(-1);
    if (entry.startsWith(`${stem}_`) && original) originals.set(entry, original);
  });
  const fits = user !== undefined && head.toLowerCase().endsWith(`_${user.toLowerCase()}`);
  return { item, originals, ...(fits && { name: name?.trim(), user }) };
}

/** A receipt that cannot be read is no loss, since the entries' names say enough. */
async function textOf(item: Item): Promise<string> {
  return item.kind === 'file' ? htmlOf(item).catch(() => '') : '';
}

/** The assignment's prefix in every name, with its underscore: from a receipt, the roster, or the common start. */
function assignmentOf(attempts: Attempt[], roster: Roster): string {
  const named = attempts.find(({ receipt }) => receipt?.user);
  if (named) return named.head.slice(0, -named.receipt!.user!.length);
  const heads = attempts.map(({ head }) => head);
  const shared = [...heads[0]!.matchAll(/_(?=.)/g)]
    .map(({ index }) => heads[0]!.slice(0, index + 1))
    .filter((start) => heads.every((head) => head.startsWith(start)));
  const enrolled = (start: string): number =>
    heads.filter((head) => roster.withAnyId(head.slice(start.length))).length;
  const most = Math.max(...shared.map(enrolled));
  return (most > 0 ? shared.find((start) => enrolled(start) === most) : shared.at(-1)) ?? '';
}

function draftOf({ stem, when, uploads, receipt }: Attempt, id: string, name: string): HandInDraft {
  const originals = receipt?.originals ?? new Map<string, string>();
  const entries = uploads.map(({ item }) => nameOf(item));
  // A name may be spelled differently in the zip, so only the count can show that one is absent.
  const absent =
    originals.size > uploads.length ? [...originals].filter(([one]) => !entries.includes(one)) : [];
  return {
    people: [{ id, name, aliases: [] }],
    entry: stem,
    submittedAt: isoTime(when.split('-')),
    items: uploads.map(({ item, file }, index) => ({
      ...item,
      name: originals.get(entries[index]!) ?? file,
    })),
    typed: receipt && (async () => submissionField(await textOf(receipt.item))),
    problem:
      absent.length > 0
        ? `The receipt lists ${listed(absent.map(([, original]) => original))}, which the download lacks. Download the submissions again.`
        : undefined,
  };
}

function submissionField(receipt: string): string {
  const field = /^Submission Field:\r?\n(.*?)^Comments:/ms.exec(receipt)?.[1] ?? '';
  return field.startsWith('There is no student submission text') ? '' : field;
}
