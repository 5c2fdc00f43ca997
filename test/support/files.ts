import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export type Files = Record<string, string | Uint8Array>;

export const REPOSITORY = join(__dirname, '..', '..');

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'katabook-test-')));
process.once('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** A new folder with these files in it, which is removed when the tests end. */
export function folderWith(files: Files = {}): string {
  const folder = mkdtempSync(join(scratch, 'folder-'));
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder: string, files: Files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/** Removes the indentation that a text has only because it stands in a test. */
export function dedent(text: string): string {
  if (!text.startsWith('\n')) return text;
  const lines = text.slice(1).replace(/ +$/, '').split('\n');
  const indents = lines.filter((line) => line.trim() !== '').map((line) => line.search(/[^ ]/));
  return lines.map((line) => line.slice(Math.min(...indents))).join('\n');
}
