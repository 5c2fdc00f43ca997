import { posix } from 'node:path';
import * as z from 'zod';
import { isNotebook } from '../model/cells';
import { GraderFault } from '../model/errors';
import { Fraction } from '../model/fraction';
import { withoutExtension } from '../model/paths';
import type { Verdict } from '../model/result';
import { describeThrown, shorten } from '../runtime/protocol/faults';
import type { CellTest, Thrown } from '../runtime/protocol/messages';
import type { Field } from '../system/yaml';
import { joinSentences } from './common/failures';
import { uniqueNames } from './common/names';
import { scalar } from './common/schemas';
import type { CaseKind, CaseReader, PartContext } from './kind';
import { withheldVerdict } from './withheld';

const TYPES = ['cell', 'doctest', 'function'] as const;
const MAX_MESSAGE = 1500;
const MAX_VALUE = 2000;
const MAX_LINE = 200;
/** Points that were written with a few decimals may miss their sum by this much. */
const ROUNDING = 1e-6;

interface Test {
  name: string;
  points?: number;
  hidden: boolean;
  message?: string;
  /** Absent where it is withheld. */
  run?: CellTest;
}

export interface JupyterSpec {
  file: string;
  setup?: string;
  points: number;
  tests: Test[];
  /** The same notebook's tests in the cases above. */
  earlier: Test[];
}

const test = z.strictObject({
  name: scalar.optional(),
  cell: z.string().optional().describe('Code that passes unless it raises, as in nbgrader.'),
  doctest: z.string().optional().describe("A session with >>>, as in Otter's OK format."),
  function: z
    .string()
    .optional()
    .describe("A function whose parameters are the notebook's variables, as in Otter."),
  withheld: z.literal(true).optional().describe('A hidden test. "katabook pack" writes it.'),
  points: z.number().min(0).optional().describe("How many of the case's points it is worth."),
  hidden: z.boolean().optional().describe('Students see only whether it passed.'),
  message: z.string().optional().describe('Shown when it fails.'),
});

/** Tests that run among a notebook's cells, and with its variables. Each is a part. */
export const jupyter: CaseKind<JupyterSpec> = {
  key: 'jupyter',
  needs: 'jupyter',
  keys: {
    jupyter: z
      .strictObject({
        in: z.string().optional().describe("By default, the first of the exercise's notebooks."),
        at: scalar
          .optional()
          .describe('The nbgrader cell or the Otter check where the tests run. By default, last.'),
        setup: z.string().optional().describe('Code that runs before each cell.'),
        tests: z
          .array(test)
          .min(1)
          .describe('The tests, each with a cell, a doctest or a function.'),
      })
      .describe("Tests that run among a Jupyter notebook's cells. Each is a part."),
  },
  roles: { jupyter: 'input' },
  read,

  parts: ({ tests, points: total }) =>
    tests.map(({ name, hidden, points }) => ({
      name,
      ...(hidden && { hidden }),
      ...(points === 0 && total > 0 && { scored: false }),
      ...(points && { share: { points, among: 1 } }),
    })),
  judge,
};

function read(field: Field, reader: CaseReader): JupyterSpec {
  const written = field.get('jupyter');
  const [language] = reader.languages;
  const files = reader.setups[language?.id ?? '']?.files ?? [];
  const file = written.get('in').source() || (files.find(isNotebook) ?? files[0] ?? '');
  if (written.get('in').present && !files.includes(file))
    written.get('in').problem(`This should be one of the exercise's files: ${files.join(', ')}.`);

  const caseName = field.get('name').source().trim();
  const items = written.get('tests').items();
  const unique = uniqueNames();
  const tests = items.map((item, index): Test => {
    const given = [...TYPES, 'withheld'].filter((key) => item.get(key).present);
    if (given.length !== 1) item.problem('A test has one of "cell", "doctest" and "function".');
    const type = TYPES.find((key) => given.includes(key));
    const code = type ? item.get(type).source() : '';
    if (type === 'doctest' && !/^\s*>>> /m.test(code))
      item.get(type).problem('This tests nothing. Start each statement with ">>> ".');
    if (type === 'function' && !/^def /m.test(code))
      item.get(type).problem('This tests nothing. Define a function in it.');
    const at = written.get('at').source() || undefined;
    const plain = type === 'cell' ? (language?.plainCell?.(code) ?? code) : code;
    return {
      name: unique(
        item.get('name').source() || (items.length > 1 ? `Test ${index + 1}` : caseName),
      ),
      points: item.get('points').data as number | undefined,
      hidden: !type || item.get('hidden').data === true,
      message: item.get('message').data as string | undefined,
      ...(type && { run: { key: `${caseName} #${index}`, at, type, code: plain } }),
    };
  });

  const points = (field.get('points').data ?? 1) as number;
  const sum = Fraction.sum(tests.map((one) => Fraction.of(one.points ?? 0)));
  const rest = points - tests.reduce((total, one) => total + (one.points ?? 0), 0);
  if (rest < -ROUNDING || (rest > ROUNDING && tests.every((one) => one.points !== undefined)))
    written.problem(
      `The tests' points add up to ${sum.rounded()}, but the case has ${points}. Give it "points: ${sum.rounded()}".`,
    );

  const all = reader.once<Test[]>(`jupyter ${file}`, () => []);
  const earlier = [...all];
  const isHidden = field.get('hidden').data === true;
  all.push(...tests.map((one) => ({ ...one, hidden: one.hidden || isHidden })));
  const setup = written.get('setup').source() || undefined;
  // The parts of a hidden case are hidden without saying so, and may follow any other.
  const visible = (one: Test): Test => (isHidden ? { ...one, hidden: false } : one);
  return { file, setup, points, tests, earlier: earlier.map(visible) };
}

function judge(spec: JupyterSpec, { index, subject, session }: PartContext): Verdict {
  const judged = spec.tests[index] as Test;
  if (!judged.run) return withheldVerdict();
  const source = subject.sources.find(
    ({ path }) => withoutExtension(path) === withoutExtension(spec.file),
  );
  if (!source)
    return { status: 'not-found', message: `${posix.basename(spec.file)} was not handed in.` };

  // Code could print what it remembers of a hidden test, so none runs before a visible one.
  const tests = [...spec.earlier, ...spec.tests.slice(0, index + 1)]
    .flatMap(({ run, hidden }) => (run && (judged.hidden || !hidden) ? run : []))
    .filter((one, at, all) => !all.slice(at + 1).some((other) => isSameCell(one, other)));
  const { setup } = spec;
  const reply = session.conversation.ask({ op: 'cellTest', file: source.path, setup, tests });
  if ('thrown' in reply && reply.thrown) return explain(reply.thrown, judged.run, judged.message);
  if ('tampered' in reply) {
    throw new GraderFault(
      'This work needs a person. Its code replaces assertions, so the tests cannot be trusted to fail.',
    );
  }
  if (!('value' in reply)) return session.conversation.unexpected();
  return verdictOfResult(typeof reply.value === 'string' ? reply.value : 'nan', spec, judged);
}

/** Two versions of one cell, such as the one that students have and the one with its hidden tests. */
function isSameCell(one: CellTest, other: CellTest): boolean {
  return one.type === 'cell' && other.type === 'cell' && !!one.at && one.at === other.at;
}

/** As in nbgrader, a cell whose result is a number earns that many points. */
function verdictOfResult(result: string, { points, tests }: JupyterSpec, judged: Test): Verdict {
  const earned = Number(result.replace('inf', 'Infinity'));
  const rest = points - tests.reduce((total, one) => total + (one.points ?? 0), 0);
  const most = judged.points ?? rest / tests.filter((one) => one.points === undefined).length;
  if (!(earned >= 0) || most === 0 || Math.abs(earned - most) < ROUNDING)
    return { status: 'passed' };
  if (earned > most)
    throw new GraderFault(
      `The cell's result, ${earned}, counts as its points, but it is worth only ${most}. End its last line with ";" if that is no score.`,
    );
  const message = joinSentences(judged.message, `The test gave ${earned} of ${most} points`);
  return { status: 'failed', message, score: earned / most };
}

/** The trace will keep only the student's frames, so the test's own line is quoted. */
function explain(thrown: Thrown, { code }: CellTest, advice?: string): Verdict {
  const { outcome, expected, actual, trace } = thrown;
  const place = trace.find(({ file }) => file === '<test>');
  const line = place && code.split('\n')[place.line - 1]?.trim().replace(/^>>> /, '');
  const said = outcome
    ? shorten(thrown.message.trim(), MAX_MESSAGE) || 'An assertion did not hold.'
    : `${trace[0] && trace[0] !== place ? 'Your code' : 'The test'} threw ${describeThrown(thrown)}`;
  return {
    status: outcome ? 'failed' : 'error',
    message: advice ? `${joinSentences(advice)} ${said}` : said,
    ...(line && { call: shorten(line, MAX_LINE) }),
    ...(expected !== undefined &&
      actual !== undefined && {
        expected: shorten(expected, MAX_VALUE),
        actual: shorten(actual, MAX_VALUE),
      }),
    trace,
  };
}
