import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY } from '../support/files';

export const page = (path: string) => readFileSync(join(REPOSITORY, path), 'utf8');

/** A page's fenced blocks, each with the file that the paragraph before it names, if it does. */
export function blocksIn(text: string) {
  return [...text.matchAll(/^(?:`([\w/.-]+)`\n\n)?```(\w*)\n([^]*?)^```/gm)].map(
    ([, path, language, content]) => ({ path, language, content }),
  );
}

export function filesIn(text: string): Record<string, string> {
  const named = blocksIn(text).filter(({ path }) => path);
  return Object.fromEntries(named.map(({ path, content }) => [path, content]));
}

/** The words of each command in a shell block. */
export function wordsOf(block: string): string[][] {
  const lines = block.replaceAll('\\\n', '').trim().split('\n');
  return lines.map((line) => line.replace(/#.*/, '').trim().split(/\s+/));
}

/** The words after `katabook` of each such command in a page. */
export function commandsIn(text: string): string[][] {
  return blocksIn(text)
    .filter(({ language }) => language === 'sh')
    .flatMap(({ content }) => wordsOf(content))
    .filter(([program]) => program === 'katabook')
    .map((words) => words.slice(1));
}
