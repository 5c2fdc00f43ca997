// What a student typed or pasted into the LMS's own box.

import { posix } from 'node:path';
import { decodeText } from '../../system/decode';
import type { Contents } from '../../intake/collect';
import { type File, Refusal } from '../../intake/items';
import { LIMITS, MB } from '../../intake/limits';
import type { ExerciseFiles } from './exercise-files';

const NAME = 'text-entry';
const ENTITY = /&(#?\w{1,10});/g;
const NAMED = new Map(
  Object.entries({
    ...{ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: ' ', szlig: 'ß', deg: '°' },
    ...{ lsquo: '‘', rsquo: '’', ldquo: '“', rdquo: '”', ndash: '–', mdash: '—', hellip: '…' },
  }),
);
const ACCENTS = new Map(
  Object.entries({
    ...{ grave: '\u0300', acute: '\u0301', circ: '\u0302', tilde: '\u0303' },
    ...{ uml: '\u0308', ring: '\u030a', cedil: '\u0327' },
  }),
);

export async function htmlOf(page: File): Promise<string> {
  if (page.size > LIMITS.sourceMB * MB)
    throw new Refusal(`is larger than ${LIMITS.sourceMB} MB, the limit. Ask for the files.`);
  return decodeText(await page.read()).text;
}

/**
 * The text is graded only when there is no source beside it and it is code in just one of the
 * languages. Otherwise it is a plain file, which a person can choose: an apology must not earn a zero.
 */
export async function withTypedAnswer(
  contents: Contents,
  html: string,
  wanted: ExerciseFiles,
): Promise<Contents> {
  const text = plainText(html);
  if (text.trim() === '') return contents;
  const hasSources = contents.files.some(({ path }) => wanted.isSource(path));
  const isDecoded = [...html.matchAll(ENTITY)].every(([, name]) => characterOf(name!));
  const source = hasSources || !isDecoded ? undefined : await sourceName(text, wanted);
  const path = source ?? `${NAME}.txt`;
  return {
    ...contents,
    files: [...contents.files, { path, bytes: Buffer.from(text) }],
    notes: [...contents.notes, `Read the text entry as ${path}`],
  };
}

async function sourceName(text: string, wanted: ExerciseFiles): Promise<string | undefined> {
  if (!/[({]/.test(text) || text.length > MB) return undefined;
  const names: string[] = [];
  for (const { language, files } of wanted.languages) {
    // With no grammar, code cannot be told from prose.
    if (!language.can.includes('syntax')) continue;
    const name = files.length === 1 ? files[0]! : NAME + posix.extname(files[0] ?? '');
    const { errorLine, tooComplex } = await language.outline(name, text);
    if (errorLine === undefined && !tooComplex) names.push(name);
  }
  return names.length === 1 ? names[0] : undefined;
}

function plainText(html: string): string {
  const text = html
    .replace(/^.*<\/head>/is, '')
    .replace(/(<br\s*\/?>|<\/(p|div|pre|li|h\d)>)(\r?\n)?/gi, '\n')
    .replace(/<[a-z/!][^<>]*>/gi, '')
    .replace(ENTITY, (entity, name: string) => characterOf(name) ?? entity)
    .replaceAll('\u00a0', ' ');
  return `${text.trim()}\n`;
}

function characterOf(name: string): string | undefined {
  if (name.startsWith('#')) {
    const code = Number(name.replace('#', '0'));
    return code > 0 && code <= 0x10ffff ? String.fromCodePoint(code) : undefined;
  }
  const accent = ACCENTS.get(name.slice(1));
  return NAMED.get(name) ?? (accent && (name[0] + accent).normalize('NFC'));
}
