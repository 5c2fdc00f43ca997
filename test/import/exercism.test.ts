import { expect } from 'chai';
import fc from 'fast-check';
import type { CallSpec } from '../../graders/cases/call/spec';
import { statuses } from '../support/grade';
import { needs } from '../support/needs';
import { imported, refusal } from './support';

const PATH = 'canonical-data.json';
const DATA = String.raw`{ "exercise": "tally-up", "cases": [
  { "uuid": "1", "description": "old", "property": "addUp", "input": { "a": 1, "b": 1 }, "expected": 3 },
  { "uuid": "2", "reimplements": "1", "description": "new", "property": "addUp", "input": { "a": 1, "b": 1 }, "expected": 2 },
  { "description": "large", "cases": [{ "description": "very", "cases": [
    { "uuid": "3", "description": "past 2^53", "property": "addUp", "input": { "b": 2, "a": 9007199254740991 }, "expected": 9007199254740993 }
  ] }] },
  { "uuid": "4", "description": "negative", "property": "addUp", "input": { "a": -1, "b": 1 }, "expected": { "error": "no" } },
  { "uuid": "5", "description": "third", "property": "third", "input": { "of": 2.0 }, "expected": 0.667 },
  { "uuid": "6", "description": "object", "property": "rename", "input": { "it": { "name": "007" } }, "expected": { "expr": "007" } }
] }`;
const withCases = (...cases: object[]) => ({ [PATH]: JSON.stringify({ exercise: 'a', cases }) });
const test = { description: 'a', property: 'f', input: {}, expected: 1 };

describe("importing Exercism's canonical-data.json", () => {
  it('grades TypeScript, Python and Java by it', async () => {
    needs('java', 'python');
    const { exercise, differences, grade } = await imported({ [PATH]: DATA }, PATH);
    expect(exercise.cases.map(({ name, points }) => [name, points])).to.deep.equal([
      ['addUp', 2],
      ['large: very', 1],
      ['third', 1],
      ['rename', 1],
    ]);
    for (const word of [
      'left out. (old)',
      'message is not compared',
      'third: 0.0005',
      'TallyUp.addUp(a, b)',
    ])
      expect(differences).to.include(word);

    const python = `
      def add_up(a, b):
          if a < 0:
              raise ValueError("negative")
          return a + b
      def third(of): return of / 3
      def rename(it): return {"expr": it["name"]}`;
    const java = `
      import java.util.Map;
      class TallyUp {
        static long addUp(long a, long b) { if (a < 0) throw new IllegalArgumentException(); return a + b; }
        static double third(double of) { return of / 3; }
        static Map<String, String> rename(Map<String, String> it) { return Map.of("expr", it.get("name")); }
      }`;
    const sloppy = `
      export const addUp = (a, b) => a + b;
      export const third = () => 0.666;
      export const rename = (it) => ({ expr: it.name });`;
    expect((await grade({ 'tally_up.py': python })).score).to.equal(5);
    expect((await grade({ 'TallyUp.java': java })).score).to.equal(5);
    expect(statuses(await grade({ 'tally-up.ts': sloppy }))).to.deep.equal([
      'passed',
      'failed',
      'failed',
      'failed',
      'passed',
    ]);
  });

  it("takes the names of a track's stub", async () => {
    needs('java', 'python');
    const data = withCases(
      { description: 'a', property: 'leapYear', input: { year: 4, step: 2 }, expected: 6 },
      { description: 'b', property: 'zero', input: { year: 4 }, expected: 0 },
    );
    const stubs = {
      'Years.java': `class Years {
        Years(int year) { this.year = year; }
        int year;
        int isLeapYear(int step) { return year + step; }
        static int nothing(int year) { return 0; }
      }`,
      'years.py':
        'def leap_year(year, step):\n    return year + step\ndef get_zero(year):\n    return 0\n',
      'years.ts': `export class Calendar {
        isLeap(year: number, step: number) { return year + step; }
        zero(year: number) { return 0; }
      }`,
    };
    for (const [path, text] of Object.entries(stubs)) {
      const { grade, differences } = await imported({ ...data, [path]: text });
      expect((await grade({ [path]: text })).score, differences).to.equal(2);
    }
  });

  it("leaves a last null to the stub's default, and says that dates are text", async () => {
    const data = withCases(
      { description: 'a', property: 'day', input: { date: null }, expected: 'today' },
      { description: 'b', property: 'day', input: { date: '2020-01-02' }, expected: '2020-01-02' },
    );
    const work = { 'days.ts': "export function day(date = 'today') { return date; }" };
    const { grade, differences } = await imported({ ...data, ...work });
    expect(await grade(work)).to.include({ score: 2, max: 2 });
    expect(differences).to.include('A date is passed and compared as text');
  });

  it('keeps every text as it is', async () => {
    const awkward = [
      '',
      ' a ',
      '007',
      'null',
      '~',
      'true',
      '1e3',
      '0o7',
      '.inf',
      'a: b',
      '# c',
      '- d',
      '"\\',
      'e\n\n',
      '\r',
      '\u2028\u0085\ufeff',
      '\0\x7f',
      '\ud83d',
      '{{x}}',
      '[',
      ',',
      '"a": 1',
    ];
    const texts = [
      ...awkward,
      ...fc.sample(fc.string({ unit: 'binary' }), { seed: 7, numRuns: 100 }),
      ...fc.sample(fc.string(), { seed: 7, numRuns: 300 }),
    ];
    const cases = texts.map((text) => ({
      ...test,
      description: text,
      input: { text },
      expected: [{ [text]: text }],
    }));
    const { exercise } = await imported(withCases(...cases));
    expect(
      (exercise.cases[0]?.spec as CallSpec).rows.map(({ args, returns }) => [args, returns]),
    ).to.deep.equal(texts.map((text) => [[text], [{ map: [[text, text]] }]]));
  });

  it('takes a count under the key "error" for a result', async () => {
    const cases = [1, 'no', true].map((error) => ({
      ...test,
      description: `is ${error}`,
      expected: { error },
    }));
    const { exercise } = await imported(withCases(...cases), PATH);
    const { rows } = exercise.cases[0]?.spec as CallSpec;
    expect(rows.map(({ returns }) => returns !== undefined)).to.deep.equal([true, false, false]);
  });

  it('says what a row cannot show', async () => {
    const { exercise, differences } = await imported(
      withCases(
        { description: 'chance', scenarios: ['random'], cases: [test] },
        { ...test, input: { operations: [], more: 1 }, expected: [{ error: 'x' }, 2] },
        { ...test, description: 'short', input: { more: 1 } },
      ),
      '.',
      '--language',
      'typescript',
    );
    expect(Object.keys(exercise.languages)).to.deep.equal(['typescript']);
    expect(exercise.cases.map(({ kind }) => kind)).to.deep.equal(['call', 'manual']);
    for (const word of [
      '"random"',
      'list of steps',
      'inside a result',
      'order of a list',
      'null. (short)',
    ])
      expect(differences).to.include(word);
  });

  it('refuses what it cannot read, by its place', async () => {
    const inGroup = { description: 'group', cases: [test, { ...test, property: 'f(); g' }] };
    expect(await refusal(withCases(inGroup))).to.include('group > case 2 > property');
    expect(await refusal(withCases({ ...test, expected: undefined }))).to.include('expected');
    expect(
      await refusal(withCases({ ...test, expected: JSON.parse('['.repeat(50) + ']'.repeat(50)) })),
    ).to.include('nested');
    expect(await refusal(withCases(test), '.', '--language', 'c')).to.include(
      'only whole programs',
    );
  });
});
