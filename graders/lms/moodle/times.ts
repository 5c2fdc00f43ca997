// Moodle writes a time for people, in the teacher's language: "Monday, 2 March 2026, 9:05 PM".

import { Info } from 'luxon';
import type { LmsTime } from '../../model/class';
import { isoTime } from '../downloads/attempts';

const LANGUAGES = 'en de fr es ca pt it nl sv da nb fi pl cs sk hr hu ro tr el ru uk id'.split(' ');
const CLOCK = /^(.*[\s,T])(\d\d?)[:.h](\d\d)(?::(\d\d))?\s*(?:([ap])\.?\s?m\.?|uhr|h)?$/i;
/** The words for the half of the day, which precede the time in Chinese, Japanese and Korean. */
const HALF_OF_DAY = /午|晚|오[전후]/;

/** A name may be that of two months: listopad is October in Croatian and November in Polish. */
let monthNames: { word: string; month: number }[] | undefined;

/** Undefined unless the text can be read in only one way. */
export function readMoodleTime(text: string): LmsTime | undefined {
  if (text.length > 80 || HALF_OF_DAY.test(text)) return undefined;
  const [, before = '', hour = '', minute = '', second = 0, half] = CLOCK.exec(text) ?? [];
  const date = dateIn(before);
  // Earlier years are those of other calendars, such as the Persian; later ones, the Thai.
  if (!date || date[0] < 2000 || date[0] > 2200) return undefined;
  return isoTime([...date, hour, minute, second], half);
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
  monthNames ??= LANGUAGES.flatMap((locale) => [
    Info.months('long', { locale }),
    Info.monthsFormat('long', { locale }),
  ]).flatMap((names) =>
    names.map((name, at) => ({ word: wordsIn(name).at(-1) ?? '', month: at + 1 })),
  );
  const words = wordsIn(text);
  const [first, ...others] = monthNames.filter(({ word }) => words.includes(word));
  return others.every(({ month }) => month === first?.month) ? first?.month : undefined;
}

function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/\p{L}+/gu) ?? [];
}
