import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { katabook } from '../support/cli';
import { dedent, type Files, writeFiles } from '../support/files';
import { courseWith } from '../support/grade';

export const RIGHT = 'export class Double { static of(n: number) { return n * 2; } }';
/** Right for 2 alone. */
export const WRONG = 'export class Double { static of(n: number) { return n + 2; } }';

export const EXERCISE = 'title: Doubling\nlanguages: { typescript: { files: [Double.ts] } }\n';
export const CASES = dedent(`
  - { name: Small, points: 6, call: Double.of, rows: [{ args: [2], returns: 4 }, { args: [3], returns: 6 }] }
  - { name: Large, points: 4, call: Double.of, hidden: true, rows: [{ args: [987654], returns: 1975308 }] }
  `);

/** A course with a class of two in class/: 007 earns 10 and bo earns 3. */
export function classroom(files: Files = {}) {
  const cwd = courseWith({
    exercise: EXERCISE,
    cases: CASES,
    course: {
      'solutions/sample/typescript/Double.ts': RIGHT,
      'class/007/Double.ts': `${RIGHT} // mine`,
      'class/bo/Double.ts': WRONG,
      ...files,
    },
  });
  const read = (path: string) => readFileSync(join(cwd, path), 'utf8');
  const run = (...args: string[]) => katabook(args, { cwd });
  return {
    cwd,
    read,
    run,
    write: (more: Files) => writeFiles(cwd, more),
    grade: (...args: string[]) => run('grade', 'sample', 'class', '--out', 'out', ...args),
    /** When each recording of `--steps` was written. */
    recordings: () =>
      readdirSync(join(cwd, 'out/.cache/steps')).map(
        (name) => statSync(join(cwd, 'out/.cache/steps', name)).mtimeMs,
      ),
    /** From the results file, by id. */
    results: () =>
      Object.fromEntries(
        JSON.parse(read('out/results.json')).submissions.map((result) => [
          result.student.id,
          result,
        ]),
      ),
    scores: () =>
      Object.fromEntries(
        JSON.parse(read('out/results.json')).submissions.map(({ student, score }) => [
          student.id,
          score,
        ]),
      ),
  };
}
