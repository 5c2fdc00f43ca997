import { DateTime } from 'luxon';
import { listed } from '../../model/listed';
import { lowestBy } from '../../intake/handed-file';
import type { Group } from '../../system/group-by';
import type { DownloadContext, HandInDraft } from './format';

/** From each student's attempts, the one to grade. With `addUp`, it may draw on the earlier ones. */
export function latestAttempts(
  students: HandInDraft[][],
  context: DownloadContext,
  { addUp = false } = {},
): HandInDraft[] {
  const drafts = students.map((own) => latestAttempt(own as Group<HandInDraft>, context, addUp));
  warnOfMissingTimes(drafts, context);
  return drafts;
}

function latestAttempt(
  attempts: Group<HandInDraft>,
  { wanted, warn }: DownloadContext,
  addUp: boolean,
): HandInDraft {
  if (attempts.length === 1) return attempts[0];
  const [latest, ...tied] = lowestBy(attempts, ({ submittedAt }) => -instantOf(submittedAt));
  if (!latest || tied.length > 0) {
    const entries = listed(attempts.map(({ entry }) => entry));
    return {
      ...attempts[0],
      submittedAt: undefined,
      problem: `The times of the ${attempts.length} attempts do not tell which is the latest: ${entries}. Unpack the download, and keep only the one to grade.`,
    };
  }

  const notes = [`Graded the latest of ${attempts.length} attempts, ${latest.entry}`];
  if (addUp) {
    const byTime = attempts.toSorted((a, b) => instantOf(b.submittedAt) - instantOf(a.submittedAt));
    return { ...latest, notes, earlier: byTime.slice(1) };
  }
  const present = wanted.among(latest.items);
  const earlier = wanted.among(attempts.flatMap((one) => (one === latest ? [] : one.items)));
  // Only files that are missing in the latest attempt's language can cost marks.
  const begun = wanted.languages.filter(({ files }) => files.some((path) => present.has(path)));
  const lost = (begun.length > 0 ? begun : wanted.languages)
    .flatMap(({ files }) => files)
    .filter((path) => earlier.has(path) && !present.has(path));
  if (lost.length > 0) {
    const lack = `The latest attempt lacks ${listed(lost)}, which an earlier one seems to have`;
    notes.push(lack);
    const message = `${lack}. Attempts are never mixed. To count the earlier files, unpack the download and copy them into the latest attempt.`;
    warn(message, latest.people[0]);
  }
  return { ...latest, notes: [...notes, ...(latest.notes ?? [])] };
}

/** For ordering only: times without an offset are all in the same zone. */
export function instantOf(time: string | undefined): number {
  return DateTime.fromISO(time ?? '', { zone: 'utc' }).toMillis();
}

/** An ISO time from year, month, day, hour, minute and second, if there is such a time. `half` is a or p. */
export function isoTime(parts: (number | string)[], half?: string): string | undefined {
  const [year = 0, month = 0, day = 0, hours = 0, minute = 0, second = 0] = parts.map(Number);
  if (hours > (half ? 12 : 23)) return undefined;
  const hour = half ? (hours % 12) + (/p/i.test(half) ? 12 : 0) : hours;
  const time = DateTime.utc(year, month, day, hour, minute, second);
  return time.toISO({ includeOffset: false, suppressMilliseconds: true }) ?? undefined;
}

export function warnOfMissingTimes(drafts: HandInDraft[], { warn }: DownloadContext): void {
  const entries = drafts.filter(({ submittedAt }) => !submittedAt).map(({ entry }) => entry);
  if (entries.length === 0) return;
  warn(
    `No time that can be read in only one way was found for ${listed(entries)}, so lateness is not known. Give --times with a CSV of student and time.`,
  );
}
