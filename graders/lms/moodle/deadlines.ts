// A student's own deadline: an override has a column, and an extension ends the status.

import type { RosterRow } from '../../model/class';
import { readMoodleTime } from './times';

/** Whether a text has a year and a time of day, even if they cannot be read. */
export function hasTime(text: string): boolean {
  return /\p{Nd}{4}/u.test(text) && /\p{Nd} ?[:.h時时시] ?\p{Nd}{2}/u.test(text);
}

/** The date in a status such as "Submitted for grading - Extension granted until: …". */
export function extensionIn(status: string): string | undefined {
  if (!hasTime(status) && !/extension granted/i.test(status)) return undefined;
  const parts = status.split(/ -(?= |$)|\n/).filter((part) => part.trim() !== '');
  return parts.at(-1)!.split(/: |：/).at(-1)!.trim();
}

/** The later of the two. */
export function deadlineOf(override: string, status: string): Pick<RosterRow, 'due' | 'unreadDue'> {
  const texts = [override, extensionIn(status) ?? ''].filter((text) => !/^-?$/.test(text));
  const unreadDue = texts.find((text) => !readMoodleTime(text));
  // Moodle shows no seconds, so the deadline lasts to the end of its minute.
  const due = texts
    .flatMap((text) => readMoodleTime(text)?.slice(0, 16) ?? [])
    .sort()
    .at(-1);
  return { ...(due && { due }), ...(unreadDue && { unreadDue }) };
}
