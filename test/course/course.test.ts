import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { findCourse } from '../../graders/course/course';
import { readExercise } from '../../graders/course/exercise';
import { readMistakes } from '../../graders/course/solutions';
import { CourseError } from '../../graders/model/errors';
import { dedent } from '../support/files';
import { courseWith } from '../support/grade';

const exercise = 'languages: { typescript: { files: [Main.ts] }, python: { files: [main.py] } }';
const read = (cases, more = {}) => readExercise(courseWith({ exercise, cases, ...more }), 'sample');

async function problems(cases, more = {}) {
  const error = await read(cases, more).catch((thrown) => thrown);
  expect(error).to.be.instanceOf(CourseError);
  return error.message.replaceAll(/^\w+\/sample\//gm, '').split('\n');
}

describe('the course reader', () => {
  it('fills in the defaults, and lays limits over each other', async () => {
    const { cases, title } = await read('- { name: A, run: Main, limits: { seconds: 5 } }', {
      exercise: `${exercise}\nlimits: { memoryMB: 64 }`,
    });
    expect(title).to.equal('sample');
    expect(cases[0]).to.include({ points: 1, credit: 'each', hidden: false, penalty: 0 });
    expect(cases[0].limits).to.include({ seconds: 5, memoryMB: 64, outputKB: 1024 });
  });

  it('takes a text as it was written', async () => {
    const { cases } = await read(
      '- { name: 007, run: Main, args: [1.10, true, ~, 0x1F, .inf], stdin: 1e3, stdout: 007 }',
    );
    expect(cases[0].name).to.equal('007');
    expect(cases[0].spec).to.deep.include({
      args: ['1.10', 'true', '~', '0x1F', '.inf'],
      stdin: '1e3',
      stdout: ['007'],
    });
  });

  it('reads integers exactly, in rows and in tables', async () => {
    const { cases } = await read(
      `
      - { name: A, call: f, rows: [{ args: [9007199254740993, 2.0, "3"], returns: ~ }] }
      - { name: B, call: f, rows: { file: t.csv } }`,
      {
        fixtures: {
          't.csv': 'a,b,c,returns\n9007199254740993,2.0,"""3""",null\n007,"[1, 2]",a b,TRUE\n',
        },
      },
    );
    expect(cases[0].spec.rows).to.deep.equal([
      { args: [{ int: '9007199254740993' }, { float: '2' }, '3'], returns: null },
    ]);
    expect(cases[1].spec.rows).to.deep.equal([
      cases[0].spec.rows[0],
      { args: ['007', [1, 2], 'a b'], returns: true },
    ]);
  });

  it('gives every problem at once, each with its file and line', async () => {
    const cases = `
      - name: A
        run: Main
        stdot: hi
        points: -1
      - name: A
        call: f
        rows:
          - { args: [1], retruns: 2 }
      - name: C
        script: |
          const a = 1;
          const = 2;
        stdout: { file: persn.out }
        requires: [D]
      - name: E
      - run: { typescript: Main }
        compare: { whitespace: loose }`;
    expect(
      await problems(cases, {
        exercise: `${exercise}\nlimits: { second: 1 }`,
        fixtures: { 'person.out': '' },
      }),
    ).to.deep.equal([
      'exercise.yaml:2: Unknown key "second". Did you mean "seconds"?',
      'cases.yaml:3: Unknown key "stdot". Did you mean "stdout"?',
      'cases.yaml:4: "points" should be at least 0.',
      'cases.yaml:5: The case on line 1 is also named "A". Rename one.',
      'cases.yaml:8: Unknown key "retruns". Did you mean "returns"?',
      'cases.yaml:12: This is not valid TypeScript: Expected identifier but found "=".',
      'cases.yaml:13: fixtures/sample/persn.out cannot be read: it does not exist. The nearest name there is person.out.',
      'cases.yaml:14: No case is named "D". Did you mean "A"?',
      'cases.yaml:15: This case does not say what it does. Add one of: run, script, call, checks, rule, suite, studentTests, jupyter, tool, manual, withheld.',
      'cases.yaml:16: "name" is missing. Add it.',
      'cases.yaml:17: "whitespace" should be one of exact, trailing, collapse, ignore.',
    ]);
  });

  for (const [cases, message, more] of [
    ['- { name: A, run: { typescript: Main } }', /says nothing for python/],
    ['- { name: A, run: { typescript: Main, pyton: main } }', /"pyton". Did you mean "python"/],
    ['- { name: A, rule: { usess: push } }', /"usess". Did you mean "uses"/],
    ['- { name: A, rule: { forbids: [loops] } }', /lower case and the singular/],
    ['- { name: A, run: Main, output: a }', /Did you mean "stdout"/],
    ['- { name: A, run: Main, dialog: [{ expect: a, send: b }] }', /an item of its own/],
    ['- { name: A, run: Main, compare: { tolerance: 0.1 } }', /absolute: …, relative/],
    ['- { name: A, run: 3 }', /"run" should be a name/],
    ['- { name: A, run: { file: D.ts } }', /D.ts is not Python/, { fixtures: { 'D.ts': '' } }],
    ['- { name: A, run: Main, script: x }', /does one thing/],
    ['- { name: A, run: Main, stdout: { fiel: x } }', /"fiel". Did you mean "file"/],
    ['- { name: A, run: Main, stdout: [a] }', /should be a text/],
    ['- { name: A, run: Main, stdout: "(", compare: { pattern: true } }', /pattern|expression/],
    ['- { name: A, run: Main, stdin: a, dialog: [{ send: b }] }', /not both/],
    ['- { name: A, run: Main, inputs: { ../x: a } }', /inside the working folder/],
    ['- { name: A, run: Main, requires: B }\n- { name: B, run: Main, requires: A }', /circle/],
    ['- { name: A, manual: true }\n- { name: B, run: Main, requires: A }', /marked by a person/],
    ['- { name: A, call: f, rows: [{ args: [1] }] }', /checks nothing/],
    ['- { name: A, call: "f()", rows: [{ returns: 1 }] }', /without brackets/],
    ['- { name: A, call: f, rows: [{ returns: 1, scored: false }] }', /No row is scored/],
    [
      '- { name: A, call: f, rows: { file: t.csv, unscored: [[9]] } }',
      /No row of t.csv has/,
      { fixtures: { 't.csv': 'a,returns\n1,2' } },
    ],
    [
      '- { name: A, call: f, rows: { file: t.csv } }',
      /t.csv:3: This row has 3 cells/,
      { fixtures: { 't.csv': 'a,returns\n1,2\n1,2,3' } },
    ],
    [
      '- { name: A, call: f, rows: { file: t.csv } }',
      /t.csv:2: 1,5 could be a number/,
      { fixtures: { 't.csv': 'a;returns\n1,5;2' } },
    ],
    [
      '- { name: A, call: f, rows: { file: t.csv } }',
      /line 2 has a quote/,
      { fixtures: { 't.csv': 'a,returns\n"1,2\n3,4' } },
    ],
    [
      '- { name: A, call: f, rows: { file: t.csv } }',
      /named "returns"/,
      { fixtures: { 't.csv': '1,2' } },
    ],
    [
      '- { name: A, checks: { file: a.ts } }',
      /a.ts:2: /,
      { fixtures: { 'a.ts': 'it("a", () => {\n  let = ;\n});' } },
    ],
    [
      '- { name: A, call: f, rows: { file: t.csv } }',
      /t.csv:3: 1,200 could be a number/,
      { fixtures: { 't.csv': 'a,returns\n7,2\n"1,200",2' } },
    ],
    ['- name:\u00a0A\n  run: Main', /cases.yaml:1: .*no-break space/],
    ['- name: A\n\trun: Main', /cases.yaml:2: .*tab/],
    ['- { name: A, name: B }', /twice/],
    ['- name: A\n  run: Main\n  stdout: *star*', /quotes/],
    ['- &loop [*loop]', /nested more than/],
    ['['.repeat(20_000), /nested more than|not valid YAML/],
    ['name: A', /list of cases/],
    ['', /list of cases/],
    [
      '- { name: A, run: Main }',
      /not a time zone/,
      { exercise: `${exercise}\ntimezone: Mars/Olympus` },
    ],
    [
      '- { name: A, run: Main }',
      /inside the student's folder/,
      { exercise: 'languages: { python: { files: [../a.py] } }' },
    ],
    ['- { name: A, run: Main }', /at least one language/, { exercise: 'languages: {}' }],
  ]) {
    it(`refuses with ${message}`, async () =>
      expect((await problems(cases, more)).join('\n')).to.match(message));
  }

  it('refuses aliases that would grow without bound', async () => {
    const levels = Array.from(
      { length: 12 },
      (_, level) => `- &a${level + 1} [${Array(9).fill(`*a${level}`)}]`,
    );
    expect((await problems(['- &a0 [x]', ...levels].join('\n')))[0]).to.match(
      /more than 1000000 values/,
    );
  });

  it('reads files the same however Windows and spreadsheets save them', async () => {
    const cases = dedent(`
      - name: É
        run: Main
        stdin: { file: a.in }
        stdout: |
          a
          b
      - { name: B, call: f, rows: { file: t.csv } }`);
    const clean = await read(cases, {
      fixtures: { 'a.in': '1\n2\n', 't.csv': 'a,returns\né,true\n' },
    });
    const utf16 = (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');
    const saved = await read(utf16(cases), {
      fixtures: {
        'a.in': '\ufeff1\r\n2\r\n',
        't.csv': Buffer.from(
          'sep=;\r\nMy table;;\r\n;;\r\na;Returns;\r\né;TRUE;\r\n;;\r\n',
          'latin1',
        ),
      },
    });
    expect(saved).to.deep.equal(clean);
  });

  it('makes a one-point run of each NAME.in beside a NAME.out', async () => {
    const course = courseWith({
      exercise,
      cases: '',
      fixtures: { '10.in': 'b', '10.out': 'B', '2.in': 'a', '2.out': 'A' },
    });
    rmSync(join(course, 'fixtures/sample/cases.yaml'));
    const { cases } = await readExercise(course, 'sample');
    expect(
      cases.map(({ name, points, spec }) => [
        name,
        points,
        spec.stdin,
        spec.stdout,
        spec.program.python,
      ]),
    ).to.deep.equal([
      ['2', 1, 'a', ['A'], 'main.py'],
      ['10', 1, 'b', ['B'], 'main.py'],
    ]);
    rmSync(join(course, 'fixtures/sample/2.out'));
    expect(await readExercise(course, 'sample').catch(String)).to.match(/2.in: There is no 2.out/);
    expect(findCourse(join(course, 'fixtures/sample'))).to.equal(course);
  });

  it('lays a known mistake over the reference, and checks the cases that it names', async () => {
    const files = {
      'solutions/sample/python/main.py': 'a',
      'solutions/sample/python/more.py': 'b',
      'solutions/sample/wrong/slip/main.py': 'c',
    };
    const mistakes = async (caughtBy) => {
      const course = courseWith({
        exercise,
        cases: '- { name: Sum, run: Main }',
        course: { ...files, 'solutions/sample/wrong/slip/mistake.yaml': `caughtBy: ${caughtBy}` },
      });
      return readMistakes(course, await readExercise(course, 'sample'));
    };
    const [{ submission }] = await mistakes('Sum');
    expect(submission.files.map(({ path, bytes }) => `${path} ${bytes}`)).to.deep.equal([
      'main.py c',
      'more.py b',
    ]);
    expect(await mistakes('[Sun]').catch(String)).to.match(
      /mistake.yaml:1: No case is named "Sun"/,
    );
  });
});
