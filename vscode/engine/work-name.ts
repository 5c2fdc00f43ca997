import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, parse } from 'node:path';
import type { Exercise } from '../../graders';

const COMMON = ['src', 'main', 'code', 'work', 'submission', 'handin', 'files'];
const MOST_NAMES = 6;

/** The end of the work's path, from the first name that is not everyone's: `alice/chess/src`, and not `src`. */
export function nameOfWork(
  work: string,
  { id, title, languages, files, course }: Exercise,
): string {
  const common = [...COMMON, id, title, ...languages, ...Object.values(files).flat()].map(stemOf);
  const names = [basename(work)];
  for (let path = work; names.length < MOST_NAMES; path = dirname(path)) {
    const parent = dirname(path);
    if (parent === course || basename(parent) === '') break;
    if (!common.includes(stemOf(path)) && !isInMostSiblings(parent, basename(path))) break;
    names.unshift(basename(parent));
  }
  return names.join('/');
}

function stemOf(path: string): string {
  return parse(path)
    .name.toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** Whether most of the folders beside this one hold the name too, as a class's hold `lab3`. */
function isInMostSiblings(folder: string, name: string): boolean {
  try {
    const all = readdirSync(dirname(folder), { withFileTypes: true }).filter((each) =>
      each.isDirectory(),
    );
    const holding = all.filter((each) => existsSync(join(dirname(folder), each.name, name)));
    return holding.length > Math.max(1, all.length / 2);
  } catch {
    return false;
  }
}
