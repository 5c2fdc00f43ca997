import type { Concern } from '../../model/class';
import { listed } from '../../model/listed';
import { lowestBy } from '../../intake/handed-file';
import type { Group } from '../../system/group-by';
import { concernIf } from '../concerns';
import type { DownloadContext, HandInDraft, Listing } from './format';

/** From each student's attempts, the one to grade. */
export function latestAttempts(students: HandInDraft[][], context: DownloadContext): Listing {
  const concerns: Concern[] = [];
  const drafts = students.map((own) => latestAttempt(own as Group<HandInDraft>, context, concerns));
  return { drafts, concerns: [...concerns, ...timeConcerns(drafts)] };
}

/** One student's latest attempt. Files of different attempts are never mixed. */
function latestAttempt(
  attempts: Group<HandInDraft>,
  { wanted }: DownloadContext,
  concerns: Concern[],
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
    const { id, name } = latest.people[0]!;
    concerns.push({
      student: { id, name },
      message: `${lack}. Attempts are never mixed. To count the earlier files, unpack the download and copy them into the latest attempt.`,
    });
  }
  return { ...latest, notes: [...notes, ...(latest.notes ?? [])] };
}

/** For ordering only: times without an offset are all in the same zone. */
export function instantOf(time: string | undefined): number {
  return Date.parse(/(Z|[+-]\d\d:\d\d)$/.test(time ?? 'Z') ? (time ?? '') : `${time}Z`);
}

/** An ISO time from year, month, day, hour, minute and second, if there is such a time. */
export function isoTime(parts: (number | string)[]): string | undefined {
  const [year, month, day, hour, minute, second = '00'] = parts.map((part) =>
    String(part).padStart(2, '0'),
  );
  const time = `${year}-${month}-${day}T${hour}:${minute}:${second}`;
  return new Date(`${time}Z`).toJSON()?.startsWith(time) ? time : undefined;
}

/** One concern for all the hand-ins whose time is left out. */
export function timeConcerns(drafts: HandInDraft[]): Concern[] {
  const entries = drafts.filter(({ submittedAt }) => !submittedAt).map(({ entry }) => entry);
  return concernIf(
    entries.length > 0,
    `No time that can be read in only one way was found for ${listed(entries)}, so lateness is not known. Give --times with a CSV of student and time.`,
  );
}
