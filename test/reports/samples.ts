import { expect } from 'chai';
import fc from 'fast-check';
import { compareText } from '../../graders/compare/text';
import type { CompareOptions } from '../../graders/model/comparison';
import type { CaseResult, PartResult, Result } from '../../graders/model/result';

export function part(name: string, rest: Partial<PartResult> = {}): PartResult {
  return { name, status: 'passed', ...rest };
}

/** A part that failed by printing `actual`. */
export function printed(golden: string, actual: string, options: CompareOptions = {}): PartResult {
  return { name: 'output', status: 'failed', ...compareText([golden], actual, options) };
}

/** A case whose parts are worth a point each. */
export function caseOf(
  name: string,
  parts: PartResult[],
  rest: Partial<CaseResult> = {},
): CaseResult {
  const counting = parts.filter((each) => each.scored !== false);
  const score = counting.filter(({ status }) => status === 'passed').length;
  const failure = counting.find(({ status }) => status !== 'passed')?.status;
  const status = failure && score > 0 ? 'partial' : (failure ?? 'passed');
  return { name, status, score, max: counting.length, hidden: false, parts, ...rest };
}

export function resultOf(cases: CaseResult[], rest: Partial<Result> = {}): Result {
  const total = (points: number[]) => points.reduce((a, b) => a + b, 0);
  const counted = cases.filter((each) => !each.void);
  const earned = Math.max(0, total(counted.map(({ score }) => score)));
  return {
    format: 1,
    exercise: 'chess',
    student: { id: '1042', name: 'Student, Sample' },
    language: 'java',
    status: 'graded',
    reason: null,
    earned,
    late: null,
    score: earned,
    max: total(counted.filter(({ extra }) => !extra).map(({ max }) => max)),
    cases,
    compileErrors: [],
    notes: [],
    sandbox: 'bubblewrap',
    overrides: [],
    provenance: { katabook: '0', runtime: null, exercise: 'e', submission: 's' },
    ...rest,
  };
}

export function ungraded(reason: string): Result {
  return resultOf([], { status: 'ungraded', reason, earned: null, score: null, max: 100 });
}

/** A result with this text wherever a student, an instructor or a marker could put one. */
export function resultFullOf(text: string): Result {
  const frame = { file: text, line: 3, name: text };
  const told = { message: text, steps: [text, text], call: text, input: text, trace: [frame] };
  const cases = [
    caseOf(
      text,
      [part(text, { status: 'failed', ...told, expected: text, actual: text }), part(text)],
      { hint: text },
    ),
    caseOf(`${text}2`, [printed(`${text}a\n${text}`, `${text}b${text}\n${text}`)]),
    caseOf(`${text}3`, [
      part(text, { status: 'failed', expected: `"${text}a"`, actual: `"${text}"` }),
    ]),
    caseOf(`${text}4`, [
      part(text, { status: 'error', ...told }),
      part(text, { status: 'error', ...told }),
    ]),
  ];
  return resultOf(cases, {
    exercise: text,
    language: text,
    student: { id: text, name: text },
    status: 'incomplete',
    reason: text,
    score: null,
    notes: [text],
    compileErrors: [{ ...frame, column: 2, message: text, source: text }],
    overrides: [{ case: text, comment: text, by: text, due: text }],
  });
}

export function studentOf(id: number) {
  return { id: String(id), name: `Sample ${id}` };
}

/** One of a class, out of 10. Without a score it is ungraded. */
export function scored(id: number, score: number | null, rest: Partial<Result> = {}): Result {
  const status = score === null ? 'ungraded' : 'graded';
  return resultOf([], { student: studentOf(id), status, earned: score, score, max: 10, ...rest });
}

export const pieces = [
  '\x1b[2J',
  '\x9b',
  '\x07',
  '\0',
  '\r',
  '\n',
  '\t',
  '\u202e',
  '\u2066',
  '\u2028',
  '\ud800',
  '\uffff',
  '::error::',
  ':',
  '##[',
  '#',
  '[',
  ' ',
  ' ',
  'word',
  'w'.repeat(37),
  '日本語',
  '😀',
  'é',
  '$&',
];
export const hostile = fc
  .array(fc.constantFrom(...pieces), { maxLength: 25, size: 'max' })
  .map((each) => each.join(''));

export function expectHarmless(text: string) {
  expect(text).to.not.match(/(?!\n)[\p{Cc}\p{Cf}\p{Cs}\u2028\uffff]/u);
  expect(text).to.not.match(/^\s*::|##\[/m);
}
