// Moodle writes a time for people, in the teacher's language: "Monday, 2 March 2026, 9:05 PM".

import { DateTime } from 'luxon';
import type { LmsTime } from '../../model/class';

const LANGUAGES = 'en de fr es ca pt it nl sv da nb fi pl cs sk hr hu ro tr el ru uk id'.split(' ');
const CLOCK = /^(.*[\s,T])(\d\d?)[:.h](\d\d)(?::(\d\d))?\s*(?:([ap])\.?\s?m\.?|uhr|h)?$/i;
/** The words for the half of the day, which precede the time in Chinese, Japanese and Korean. */
const HALF_OF_DAY = /午|晚|오[전후]/;

let monthsByName: Map<string, Set<number>> | undefined;

/** Undefined unless the text can be read in only one way. */
export function readMoodleTime(text: string): LmsTime | undefined {
  if (text.length > 80 || HALF_OF_DAY.test(text)) return undefined;
  const [, before, hours, minute, second = 0, half] = CLOCK.exec(text) ?? [];
  const date = before === undefined ? undefined : dateIn(before);
  if (!date || (half && Number(hours) > 12)) return undefined;

  const [year, month, day] = date;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const time = DateTime.utc(year, month, day, hour, Number(minute), Number(second));
  // Earlier years are those of other calendars, such as the Persian; later ones, the Thai.
  if (!time.isValid || year < 2000 || year > 2200) return undefined;
  return time.toISO({ includeOffset: false, suppressMilliseconds: true });
}

function dateIn(text: string): [year: number, month: number, day: number] | undefined {
  const [a, b, c, ...more] = (text.match(/\d+/g) ?? []).map(Number);
  if (a === undefined || b === undefined || more.length > 0) return undefined;
  if (c === undefined) {
    const month = monthIn(text);
    return month === undefined ? undefined : [Math.max(a, b), month, Math.min(a, b)];
  }
  if (a > 31) return [a, b, c];
  // 2/3/2026 is in March or in February.
  return a === b || a > 12 || b > 12 ? [c, Math.min(a, b), Math.max(a, b)] : undefined;
}

function monthIn(text: string): number | undefined {
  const names = (monthsByName ??= monthNames());
  const months = new Set(wordsIn(text).flatMap((word) => [...(names.get(word) ?? [])]));
  return months.size === 1 ? [...months][0] : undefined;
}

/** A name may be that of two months: listopad is October in Croatian and November in Polish. */
function monthNames(): Map<string, Set<number>> {
  const names = new Map<string, Set<number>>();
  const styles = [{ month: 'long' }, { month: 'long', day: 'numeric' }] as const;
  for (const language of LANGUAGES) {
    for (const style of styles) {
      const format = new Intl.DateTimeFormat(language, { ...style, timeZone: 'UTC' });
      for (let month = 1; month <= 12; month++) {
        const parts = format.formatToParts(Date.UTC(2026, month - 1));
        const name = wordsIn(parts.find(({ type }) => type === 'month')?.value ?? '').at(-1) ?? '';
        names.set(name, (names.get(name) ?? new Set<number>()).add(month));
      }
    }
  }
  return names;
}

function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/\p{L}+/gu) ?? [];
}
