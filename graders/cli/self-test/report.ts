import { availableParallelism, release, totalmem, type } from 'node:os';
import { printable } from '../../reports/printable';
import { renderTable } from '../../reports/terminal/table';
import { STUDENTS, type Verdict } from './grade';

const WORDS = { right: 'ok', wrong: 'WRONG', reached: 'no sandbox' };

export function describeMachine(): string {
  const size = `${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GB`;
  const user = process.getuid?.() === 0 ? ', as root' : '';
  return `${type()} ${release()} on ${process.arch}, ${size}, Node ${process.versions.node}${user}`;
}

/** A table of each student in each language, and then what went wrong. */
export function renderSelfTest(
  katabook: string,
  verdicts: Verdict[],
  display: { width: number; color: boolean },
): string {
  const languages = [...new Set(verdicts.map(({ language }) => language))];
  const rows = Object.entries(STUDENTS).map(([name, { does }]) => [
    does,
    ...languages.map((id) => {
      const verdict = verdicts.find(({ student, language }) => student === name && language === id);
      return verdict ? WORDS[verdict.outcome] : 'not tried';
    }),
  ]);
  const wrong = verdicts.filter(({ outcome }) => outcome === 'wrong');
  // A fault of a whole language is said once.
  const problems = new Map<string, string[]>();
  for (const { language, student, problem } of wrong) {
    const key = `${language}: ${problem?.trim()}`;
    problems.set(key, [...(problems.get(key) ?? []), STUDENTS[student].does]);
  }
  return [
    '',
    `Self-test of Katabook ${katabook}`,
    describeMachine(),
    renderTable(['Submission', ...languages], rows, display).trimEnd(),
    ...[...problems].map(
      ([problem, students]) => `\nIn ${printable(problem)}\n  (${students.join('; ')})`,
    ),
    '',
    wrong.length === 0
      ? `All ${verdicts.length} submissions were graded as they should be.`
      : `${wrong.length} of ${verdicts.length} submissions were not graded as they should be. Please paste all of this into a bug report.`,
    '',
  ].join('\n');
}
