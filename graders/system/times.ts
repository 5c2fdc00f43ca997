import { DateTime } from 'luxon';
import type { LatePolicy } from '../model/exercise';

const ISO =
  /^(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[T ]+(\d\d?):(\d\d)(?::(\d\d)([.,]\d+)?)?\s*([ap]m)?\s*(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?)?$/i;
const FORM = 'Write it year first, such as 2026-03-02 23:59, or 2026-03-02T23:59-05:00';

/**
 * Reads a time, or says why it cannot be read. This machine's own zone is never assumed. A deadline
 * lasts to the end of the day, minute or second that it names. Any other time needs a time of day.
 */
export function readTime(
  text: string,
  zone: string | undefined,
  use: 'deadline' | 'event',
): DateTime | string {
  const [, year, month, day, hour, minute, second, fraction, half, offset] =
    ISO.exec(yearFirst(text.trim())) ?? [];
  if (!year) return `"${text}" is not a time that can be read in only one way. ${FORM}.`;
  if (!hour && use === 'event') return `"${text}" has no time of day. ${FORM}.`;
  if (!offset && !zone) {
    return `"${text}" names no time zone. Set "timezone" in exercise.yaml, or give --timezone, such as America/New_York.`;
  }

  const date = { year: Number(year), month: Number(month), day: Number(day) };
  const clock = hour && {
    hour: half ? (Number(hour) % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : Number(hour),
    minute: Number(minute),
    second: Number(second ?? 0),
    millisecond: Math.floor(Number(`0.${fraction?.slice(1) ?? 0}`) * 1000),
  };
  const written = offset
    ? `UTC${offset.replace(/^[a-z]+$/i, '').replace(/(\d\d)(\d\d)$/, '$1:$2')}`
    : zone;
  const time = DateTime.fromObject({ ...date, ...clock }, { zone: written });
  if (!time.isValid) return `"${text}" is not a real date and time. ${FORM}.`;
  const unit = second ? 'second' : hour ? 'minute' : 'day';
  return (use === 'deadline' && !fraction ? time.endOf(unit) : time).setZone(zone ?? written);
}

/** A spreadsheet rewrites a date in its own locale's order, which can be undone unless both orders make sense. */
function yearFirst(text: string): string {
  const [, first = '', separator, second = '', year, rest] =
    /^(\d\d?)([./-])(\d\d?)\2(\d{4}),?(.*)$/.exec(text) ?? [];
  if (separator === '.' || Number(first) > 12 || (year && Number(first) === Number(second)))
    return `${year}-${second}-${first}${rest}`;
  return Number(second) > 12 ? `${year}-${first}-${second}${rest}` : text;
}

/** Started days. Each runs to the deadline's own local time, plus the grace, so one may have 23 or 25 hours. */
export function daysLate(
  submitted: DateTime,
  due: DateTime,
  policy: LatePolicy | undefined,
): number {
  const endOfDay = (days: number): DateTime =>
    due.plus({ days }).plus({ minutes: policy?.graceMinutes ?? 0 });
  let days = Math.max(0, Math.floor(submitted.diff(endOfDay(0)).as('days')) - 1);
  while (submitted > endOfDay(days)) days++;
  return days;
}
