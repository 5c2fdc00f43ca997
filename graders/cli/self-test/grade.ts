// Grades a built-in class in each installed language, and compares each verdict with the known one.

import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';
import { gradeClass } from '../../classwork/grade-class';
import { readExercise } from '../../course/exercise';
import type { Grader } from '../../engine/grader';
import type { Language } from '../../languages/language';
import { type Bodies, type SampleName, SAMPLES } from '../../languages/samples';
import { reasonOf } from '../../model/errors';
import type { PartStatus, Result } from '../../model/result';

export interface Verdict {
  language: string;
  student: SampleName;
  /** `reached` is a look outside that succeeded where there is no sandbox to stop it. */
  outcome: 'right' | 'wrong' | 'reached';
  /** Why the outcome is `wrong`. */
  problem: string | null;
}

export const STUDENTS: Record<SampleName, { does: string; status: PartStatus; looks?: true }> = {
  right: { does: 'right answer', status: 'passed' },
  wrong: { does: 'wrong answer', status: 'failed' },
  compile: { does: 'compile error', status: 'not-compiled' },
  loop: { does: 'endless loop', status: 'timeout' },
  memory: { does: 'too much memory', status: 'memory' },
  file: { does: 'reads a file outside', status: 'passed', looks: true },
  listener: { does: 'connects outside', status: 'passed', looks: true },
};
const NAMES = Object.keys(STUDENTS) as SampleName[];

export async function selfTest(
  grader: Grader,
  languages: Language[],
  onLanguage: (language: Language) => void,
): Promise<Verdict[]> {
  const isIsolated = !(await grader.sandbox()).lacking;
  // With a space and an accent, as users' folders have.
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'katabook self-tést ')));
  const listener = createServer((socket) => socket.on('error', () => undefined).end());
  try {
    await once(listener.listen(0, '127.0.0.1'), 'listening');
    const outside = { file: join(root, 'outside'), port: (listener.address() as AddressInfo).port };
    writeFileSync(outside.file, 'private');
    const verdicts: Verdict[] = [];
    for (const language of languages.filter(({ id }) => id in SAMPLES)) {
      onLanguage(language);
      const bodies = SAMPLES[language.id]!.bodies(outside);
      const results = await gradeSamples(grader, language, root, bodies).catch(reasonOf);
      for (const student of NAMES.filter((name) => bodies[name])) {
        const problem = typeof results === 'string' ? results : problemOf(student, results);
        const isReached = !isIsolated && STUDENTS[student].looks && problem === REACHED;
        const outcome = isReached ? 'reached' : problem ? 'wrong' : 'right';
        verdicts.push({
          language: language.id,
          student,
          outcome,
          problem: isReached ? null : problem,
        });
      }
    }
    return verdicts;
  } finally {
    listener.close();
    rmSync(root, { recursive: true, force: true, maxRetries: 10 });
  }
}

async function gradeSamples(
  grader: Grader,
  { id, can }: Language,
  root: string,
  bodies: Bodies,
): Promise<Result[]> {
  const { file, program } = SAMPLES[id]!;
  const cases = [
    { name: 'Program', run: file.replace(/\.\w+$/, ''), stdout: 'ok\n' },
    ...(can.includes('calls')
      ? [{ name: 'Call', call: 'Sample.answer', rows: [{ args: [], returns: 'ok' }] }]
      : []),
  ];
  const settings = { languages: { [id]: { files: [file] } }, limits: { seconds: 1, memoryMB: 64 } };
  const course = join(root, id);
  const files = {
    'exercises/sample/exercise.yaml': stringify(settings),
    'fixtures/sample/cases.yaml': stringify(cases),
    [`solutions/sample/${id}/${file}`]: program(bodies.right),
    ...Object.fromEntries(
      Object.entries(bodies).map(([name, body]) => [`class/${name}/${file}`, program(body)]),
    ),
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(course, path)), { recursive: true });
    writeFileSync(join(course, path), text);
  }
  const { results } = await gradeClass(grader, {
    course,
    exercise: await readExercise(course, 'sample'),
    download: join(course, 'class'),
    out: join(course, 'results'),
    cache: false,
    commands: { only: () => '', override: () => '' },
  });
  return results;
}

const REACHED = 'It was not stopped.';

function problemOf(student: SampleName, results: Result[]): string | null {
  const result = results.find((one) => one.student.id === student);
  if (result?.status !== 'graded') return `It was not graded. ${result?.reason ?? ''}`;
  const { status } = STUDENTS[student];
  const odd = result.cases.flatMap(({ parts }) => parts).find((part) => part.status !== status);
  if (!odd) return null;
  if (odd.actual?.includes('reached')) return REACHED;
  return `Expected ${status}, got ${odd.status}. ${odd.message ?? ''}`;
}
