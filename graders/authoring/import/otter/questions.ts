// Otter's tests of one question, in its OK format and its exception format.

import * as z from 'zod';
import { parse } from '../../../analysis/parser';
import type { SyntaxNode } from '../../../analysis/tree';
import type { DraftCase } from '../format';
import type { ImportSource } from '../source';
import { NotLiteral, valueOf } from './python-values';

const points = z.number().min(0).nullish();
const text = z.coerce.string().nullish();

export const testSettings = z.looseObject({
  name: text,
  points,
  hidden: z.boolean().optional(),
  failure_message: text,
  success_message: text,
});
export const questionSettings = z.looseObject({
  name: z.coerce.string(),
  points: z.union([points, z.array(points), z.object({ each: z.number().default(1) })]),
  all_or_nothing: z.boolean().optional(),
});
const okFormat = questionSettings.extend({
  suites: z.tuple([
    z.looseObject({
      cases: z.array(testSettings.extend({ code: z.string() })),
      ...{ setup: z.literal('').nullish(), teardown: z.literal('').nullish() },
    }),
  ]),
});

export type Test = z.output<typeof testSettings> & {
  type: 'doctest' | 'function';
  code: string;
  /** For a `function`, what its file defines besides the tests. */
  helpers?: string;
};
export type Question = Pick<
  z.output<typeof questionSettings>,
  'name' | 'points' | 'all_or_nothing'
> & {
  tests: Test[];
  manual?: boolean;
};

/** From a notebook's metadata, or the text of a file in tests/. Undefined for a file with no tests. */
export async function readQuestion(
  source: ImportSource,
  path: string,
  written: unknown,
): Promise<Question | undefined> {
  if (typeof written !== 'string') return fromOkFormat(source, path, written);
  try {
    const tree = await parse('python', written);
    if (!tree || tree.errors.length > 0) throw new NotLiteral('cannot be read as Python');
    const { children } = tree.root;
    const assigned = (name: string): unknown => {
      const value = children.findLast((node) => assigns(node, name))?.children[0]?.field('right');
      return value && valueOf(value);
    };
    const marked = children.filter((node) => decoratorOf(node));
    if (marked.length === 0) {
      const test = assigned('test');
      return test === undefined ? undefined : fromOkFormat(source, path, test);
    }

    const keys = ['name', 'points', 'all_or_nothing'];
    const settings = Object.fromEntries(keys.map((key) => [key, assigned(key)]));
    const helpers = children
      .filter((node) => !marked.includes(node) && node.type !== 'comment')
      .filter((node) => ![...keys, 'OK_FORMAT'].some((key) => assigns(node, key)))
      .filter((node) => !/^(from|import) otter\b/.test(node.text))
      .map((node) => `${node.text}\n`)
      .join('');
    // A later function of the same name replaces an earlier one, in its place.
    const byName = new Map(
      marked.map((node) => [node.field('definition')?.field('name')?.text, node]),
    );
    const tests = [...byName.values()].map((node): Test => {
      const code = node.field('definition')?.text ?? '';
      return {
        ...source.validate(path, argumentsOf(node), testSettings),
        type: 'function',
        code,
        helpers,
      };
    });
    return { ...source.validate(path, settings, questionSettings), tests };
  } catch (error) {
    if (!(error instanceof NotLiteral)) throw error;
    throw source.problem(path, `${error.message}. Write its tests out, and import it again.`);
  }
}

function fromOkFormat(source: ImportSource, path: string, data: unknown): Question {
  const { suites, ...settings } = source.validate(path, data, okFormat);
  const tests = suites[0].cases.map((one): Test => ({
    ...one,
    hidden: one.hidden ?? true,
    type: 'doctest',
    code: dedented(one.code),
  }));
  return { ...settings, tests };
}

function assigns({ children: [assignment] }: SyntaxNode, name: string): boolean {
  return assignment?.type === 'assignment' && assignment.field('left')?.text === name;
}

function decoratorOf(node: SyntaxNode): SyntaxNode | undefined {
  return node.ofType('decorator').find(({ text }) => /^@\s*([\w.]+\.)?test_case\(/.test(text));
}

function argumentsOf(node: SyntaxNode): Record<string, unknown> {
  const order = ['name', 'points', 'hidden', 'success_message', 'failure_message'];
  const given = decoratorOf(node)?.children[0]?.field('arguments')?.children ?? [];
  return Object.fromEntries(
    given
      .filter(({ type }) => type !== 'comment')
      .map((one, index) =>
        one.type === 'keyword_argument'
          ? [one.field('name')?.text, valueOf(one.field('value') ?? one)]
          : [order[index], valueOf(one)],
      ),
  );
}

function dedented(code: string): string {
  const lines = code
    .replace(/^\s*\n/, '')
    .trimEnd()
    .split('\n');
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return lines.map((line) => line.slice(indent)).join('\n');
}

/** With Otter's own rules for points. Those that it shares out equally stay unsaid. */
export function caseOf(question: Question, setup?: string): DraftCase {
  const { name, tests, points: written, all_or_nothing: isAllOrNothing } = question;
  const own = tests.map(
    (test, index) => (Array.isArray(written) ? written[index] : test.points) ?? undefined,
  );
  const sum = Number(own.reduce<number>((total, each) => total + (each ?? 0), 0).toPrecision(15));
  let total = typeof written === 'number' ? written : undefined;
  if (written && typeof written === 'object' && 'each' in written)
    total = written.each * tests.length;
  const hasRest = own.includes(undefined);
  total = hasRest ? Math.max(total ?? (sum || 1), sum) : sum;

  const isHidden = tests.every(({ hidden }) => hidden);
  const items = tests.map((test, index) => ({
    name: test.name || undefined,
    [test.type]: (test.helpers ?? '') + test.code,
    points: isAllOrNothing ? undefined : (own[index] ?? (total === sum ? 0 : undefined)),
    hidden: (test.hidden && !isHidden) || undefined,
    message: test.failure_message || undefined,
  }));
  return {
    name,
    points: total,
    ...(isAllOrNothing && { credit: 'all' }),
    ...(isHidden && { hidden: true }),
    jupyter: { at: name, setup, tests: items },
  };
}

/** The visible tests, for the metadata of the students' notebook, where Otter's `check` finds them. */
export function publicTests({ name, tests }: Question): unknown {
  const visible = tests.filter(({ hidden }) => !hidden);
  if (tests[0]?.type === 'doctest') {
    const cases = visible.map(({ code, failure_message, success_message }) => ({
      ...{ code, hidden: false, locked: false, failure_message, success_message },
    }));
    return { name, points: null, suites: [{ cases, scored: true, type: 'doctest' }] };
  }
  return [
    'from otter.test_files import test_case\nOK_FORMAT = False',
    `name = ${JSON.stringify(name)}`,
    visible[0]?.helpers ?? '',
    ...visible.map(({ code }) => `@test_case()\n${code}\n`),
  ].join('\n');
}
