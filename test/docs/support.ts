import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect } from 'chai';
import { katabook } from '../support/cli';
import { REPOSITORY, writeFiles } from '../support/files';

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

/** The words of each command in a shell block, without their quotes or a comment. */
function wordsOf(block: string): string[][] {
  const lines = block.replaceAll('\\\n', '').trim().split('\n');
  return lines.map((line) =>
    [...line.matchAll(/(?:"[^"]*"|'[^']*'|[^\s#])+|#.*/g)]
      .filter(([word]) => !word.startsWith('#'))
      .map(([word]) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2')),
  );
}

/** The words after `katabook` of each such command in a page. */
export function commandsIn(text: string): string[][] {
  return blocksIn(text)
    .filter(({ language }) => language === 'sh')
    .flatMap(({ content }) => wordsOf(content))
    .filter(([program]) => program === 'katabook')
    .map((words) => words.slice(1));
}

interface Reading {
  /** Commands that are shown and not run here. Any other that cannot be run is a failure. */
  except?: string[];
  /** How to run a command of Katabook's that goes on until it is stopped, by its name. */
  servers?: Record<string, (args: string[]) => Promise<unknown>>;
  statusOf?: (command: string) => number;
  /** Where a `text` block is not what the command before it printed. */
  ignoresOutput?: boolean;
}

/** Does as a page says, from the top: writes its files, runs its commands, and compares their output. */
export async function follow(
  text: string,
  cwd: string,
  { except = [], servers = {}, statusOf = () => 0, ignoresOutput }: Reading,
): Promise<void> {
  const skipped: string[] = [];
  let printed = '';
  for (const { path, language, content } of blocksIn(text)) {
    if (path) writeFiles(cwd, { [path]: content });
    else if (language === 'text' && !ignoresOutput) expect(printed).to.include(content);
    else if (language === 'sh') {
      for (const [program, ...args] of wordsOf(content)) {
        const line = [program, ...args].join(' ');
        if (program === 'cd') cwd = resolve(cwd, args[0]);
        else if (program !== 'katabook' || except.includes(line)) skipped.push(line);
        else if (args[0] in servers) await servers[args[0]](args);
        else {
          const { status, stdout, stderr } = await katabook(args, { cwd });
          expect(status, `${line}: ${stderr}`).to.equal(statusOf(args[0]));
          printed = stdout;
        }
      }
    }
  }
  expect(skipped, 'the commands that were not run').to.deep.equal(except);
}
