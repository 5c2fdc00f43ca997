// What a student typed or pasted into the LMS's own box.

import { posix } from 'node:path';
import { decodeText } from '../../system/decode';
import type { CollectedFiles } from '../../intake/collect';
import { type File, Refusal } from '../../intake/items';
import { LIMITS, MB } from '../../intake/limits';
import type { ExerciseFiles } from './exercise-files';
import { textOfHtml } from './html-text';

const NAME = 'text-entry';

export async function htmlOf(page: File): Promise<string> {
  if (page.size > LIMITS.sourceMB * MB)
    throw new Refusal(`is larger than ${LIMITS.sourceMB} MB, the limit. Ask for the files.`);
  const { text, problem } = decodeText(await page.read());
  if (problem) throw new Refusal(problem);
  return text;
}

/**
 * The text is graded only when there is no source beside it and it is code in just one of the
 * languages. Otherwise it is a plain file, which a person can choose: an apology must not earn a zero.
 */
export async function withTypedAnswer(
  contents: CollectedFiles,
  html: string,
  wanted: ExerciseFiles,
): Promise<CollectedFiles> {
  const text = textOfHtml(html);
  if (text.trim() === '') return contents;
  const hasSources = contents.files.some(({ path }) => wanted.isSource(path));
  const source = hasSources ? undefined : await sourceName(text, wanted);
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
