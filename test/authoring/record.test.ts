import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { planRecording, saveChanges } from '../../graders/authoring/record';
import { Grader } from '../../graders/engine/grader';
import { katabook } from '../support/cli';
import { dedent, type Files, folderWith, writeFiles } from '../support/files';
import { needs } from '../support/needs';

const CASES = 'fixtures/calc/cases.yaml';

const TYPESCRIPT = {
  'exercises/calc/exercise.yaml': 'languages: { typescript: { files: [Calc.ts] } }',
  'solutions/calc/typescript/Calc.ts': `
    import { readFileSync, writeFileSync } from 'node:fs';
    export const echo = (value) => value;
    export const third = () => 1 / 3;
    export const language = () => 'ts';
    export const toss = () => Math.random() < 0.5;
    export const now = () => Math.floor(Date.now() / 1000);
    export const date = () => [new Date()];
    export function sort(items) { items.sort(); }
    export function refuse() { throw new RangeError('no'); }
    if (require.main === module) {
      const text = readFileSync(0, 'utf8');
      process.stdout.write(text);
      console.error('done');
      writeFileSync('loud.txt', text.toUpperCase());
    }`,
};

const PYTHON_TOO = {
  'exercises/calc/exercise.yaml':
    'languages: { typescript: { files: [Calc.ts] }, python: { files: [calc.py] } }',
  'solutions/calc/python/calc.py': dedent(`
    def third(): return 0.333333
    def language(): return "py"
    def refuse(): raise ValueError("no")
  `),
};

const courseWith = (cases: string | undefined, files: Files = {}) =>
  folderWith({ ...TYPESCRIPT, ...(cases && { [CASES]: dedent(cases) }), ...files });
const read = (course: string, path = CASES) => readFileSync(join(course, path), 'utf8');

describe('record', () => {
  const grader = new Grader({ jobs: 1 });
  after(() => grader.close());

  async function record(course: string, options = {}) {
    const recording = await planRecording(grader, course, 'calc', options);
    saveChanges(recording.changes);
    const refused = recording.refused.map((answer) => [answer.case, answer.reason]);
    return { ...recording, reasons: Object.fromEntries(refused) };
  }

  it('fills in every kind of blank, keeps the rest of each file, and then verifies', async () => {
    const cases = (blank: (answer: string, stand?: string) => string) => `
      # The rubric
      - name: Streams   # aligned
        run: Calc
        stdin: "one\\n  two\\n"
        stdout:${blank(' |')} # kept${blank('\n          one\n            two')}
        stderr: { file: goldens/streams.err }
        writes: { loud.txt: ${blank('"ONE\\n  TWO\\n" ')}}

      - name: Script
        hidden: true
        requires: Streams
        script: console.log(Calc.echo(3))${blank('\n        stdout: |\n          3')}
      - name: Rows
        call: Calc.echo
        rows:
          - { args: [12345678901234567890]${blank(', returns: 12345678901234567890')} }  # big
          - args: [{ a: [1.5] }]${blank('\n            returns: { "a": [1.5] }')}
          - { args: [1], returns: { expr: 2 - 1 } }
      - { name: In place, call: Calc.sort, rows: [{ args: [[2, 1]]${blank(', after: [[1, 2]]')} }] }
      - { name: Throws, call: Calc.refuse, rows: [{ args: []${blank(', throws: RangeError')} }] }
      - { name: Table, call: Calc.echo, rows: { file: table.csv } }
    `;
    const table = 'fixtures/calc/table.csv';
    const cwd = courseWith(
      cases(() => ''),
      { [table]: 'x;returns\r\n1.5;\r\nword\r\n2;2.0\r\n' },
    );

    const { status, stdout } = await katabook(['record', 'calc'], { cwd });
    expect(status).to.equal(0);
    expect(stdout).to.include('10 filled in, 1 already right');
    expect(read(cwd)).to.equal(dedent(cases((answer) => answer)));
    expect(read(cwd, 'fixtures/calc/goldens/streams.err')).to.equal('done\n');
    expect(read(cwd, table)).to.equal('x;returns\r\n1.5;1.5\r\nword;word\r\n2;2.0\r\n');
    expect(await katabook(['verify', '--strict'], { cwd })).to.include({ status: 0 });
  });

  it('says what an in-place method must leave alone, too', async () => {
    const cases = (...answers: string[]) => `
      - name: In place
        call: Calc.sort
        rows: [{ args: [[1, 2]]${answers[0] ?? ''} }, { args: [[4, 3]]${answers[1] ?? ''} }]
    `;
    const course = courseWith(cases());
    await record(course);
    expect(read(course)).to.equal(dedent(cases(', after: [[1, 2]]', ', after: [[3, 4]]')));
  });

  it("writes the tuples that a Python reference gives, which are another language's lists", async () => {
    needs('python');
    const cases = (answer = '') => `
      - { name: Pair, call: Calc.echo, rows: [{ args: [[1]]${answer} }] }
    `;
    const python = 'def echo(items): return (items[0],)';
    const cwd = courseWith(cases(), { ...PYTHON_TOO, 'solutions/calc/python/calc.py': python });
    expect((await record(cwd)).reasons).to.eql({});
    expect(read(cwd)).to.equal(dedent(cases(', returns: { tuple: [1] }')));
    expect(await katabook(['verify'], { cwd })).to.include({ status: 0 });
  });

  it('shows a diff of an answer that differs, and replaces it only when told to', async () => {
    const cases = (answer: string) => `
      - { name: Stale, call: Calc.echo, rows: [{ args: [1], ${answer} }] }
      - { name: Other, run: Calc, stdin: new, stdout: { file: old.out } }
      - { name: Loose, run: Calc, stdin: a  b, stdout: A B, compare: { case: ignore, whitespace: collapse } }
    `;
    const golden = 'fixtures/calc/old.out';
    const cwd = courseWith(cases('throws: true'), { [golden]: 'old\n' });

    const shown = await katabook(['record', 'calc'], { cwd });
    expect(shown.status).to.equal(1);
    expect(shown.stdout).to.include('-old\n+new\n').and.include('katabook record calc --replace');
    expect(read(cwd)).to.equal(dedent(cases('throws: true')));

    const told = await katabook(['record', 'calc', '--replace', '--case', 'Stale', '--json'], {
      cwd,
    });
    expect(told.status).to.equal(0);
    expect(told.json().answers).to.deep.equal([
      { case: 'Stale', part: 'Calc.echo(1)', status: 'replaced' },
    ]);
    expect(read(cwd)).to.equal(dedent(cases('returns: 1')));
    expect(read(cwd, golden)).to.equal('old\n');
  });

  it('refuses what varies or cannot be written, and says why', async () => {
    const cases = `
      - { name: Clock, call: Calc.now, rows: [{}] }
      - { name: Coin, script: console.log(Calc.toss()), stdout: { file: coin.out } }
      - { name: Object, call: Calc.date, rows: [{}] }
      - { name: Absent, call: Calc.absent, rows: [{}] }
      - { name: Unwritten, run: Calc, writes: { other.txt: } }
      - { name: Pattern, run: Calc, stdin: a, stdout: '\\d+', compare: { pattern: true } }
      - { name: Choice, run: Calc, stdin: a, stdout: { anyOf: [b, c] } }
      - { name: Dialog, run: Calc, dialog: [{ expect: }] }
      - { name: Shared, run: Calc, stdin: a, stdout: &same b }
      - { name: Sharing, run: Calc, stdin: b, stdout: *same }
      - { name: Table, call: Calc.refuse, rows: { file: table.csv } }
      - { name: Outside, run: Calc, stdin: a, stdout: { file: ../../../outside.out } }
    `;
    const course = courseWith(cases, { 'fixtures/calc/table.csv': 'x,returns\n1,\n' });
    const { reasons, changes } = await record(course);
    const expected = {
      Clock: 'differs between two runs',
      Coin: 'differs with another seed',
      Object: 'holds an object',
      Absent: 'gave no answer',
      Unwritten: 'does not write this file',
      Pattern: 'It is a pattern',
      Choice: 'It is a choice',
      Dialog: 'which words of a dialog',
      Shared: 'Cases share this answer',
      Table: 'throws RangeError, which a CSV table cannot say',
      Outside: 'outside the course',
    };
    expect(reasons).to.have.all.keys(expected);
    for (const [name, words] of Object.entries(expected)) expect(reasons[name]).to.include(words);
    expect(changes).to.deep.equal([]);
    expect(existsSync(join(course, 'fixtures/calc/coin.out'))).to.equal(false);
  });

  it('says where the Python and TypeScript references disagree', async () => {
    needs('python');
    const course = courseWith(
      `
      - { name: Language, call: Calc.language, rows: [{}] }
      - { name: Near, call: Calc.third, rows: [{}], compare: { tolerance: { absolute: 0.001 } } }
      - { name: Throws, call: Calc.refuse, rows: [{}] }
      `,
      PYTHON_TOO,
    );
    const { reasons } = await record(course);
    expect(reasons).to.have.all.keys('Language');
    expect(reasons.Language).to.match(/disagree.*typescript: "ts".*python: +"py"/s);
    expect(read(course)).to.include('throws: { typescript: RangeError, python: ValueError }');

    writeFiles(course, { [CASES]: read(course).replace('ValueError', 'KeyError') });
    await record(course, { language: 'python' });
    expect(read(course)).to.include('returns: "py"');
    expect(read(course)).to.include('typescript: RangeError, python: ValueError');
  });

  it('writes the NAME.out of each NAME.in, where there is no cases.yaml', async () => {
    const course = courseWith(undefined, { 'fixtures/calc/more/1.in': 'one\n' });
    await record(course);
    expect(read(course, 'fixtures/calc/more/1.out')).to.equal('one\n');
    expect(existsSync(join(course, CASES))).to.equal(false);
  });

  it('writes nothing over a file that was saved meanwhile', async () => {
    const course = courseWith('- { name: a, call: Calc.third, rows: [{}] }');
    const { changes } = await planRecording(grader, course, 'calc');
    writeFiles(course, { [CASES]: '# saved' });
    expect(() => saveChanges(changes)).to.throw('has just changed');
    expect(read(course)).to.equal('# saved');
  });

  it('reports any other problem on its own line, and wrong usage', async () => {
    const cwd = courseWith(`
      - name: a
        call: Calc.echo
        rows:
          - args: [1]
          - args: [2]
        pints: 2
    `);
    expect((await katabook(['record', 'calc'], { cwd })).stderr).to.match(
      /^\S+:6: Unknown key.*\n$/,
    );
    writeFiles(cwd, { [CASES]: '- { name: Marked, manual: true }' });
    for (const [args, words] of [
      [['--case', 'Mark'], 'Did you mean "Marked"?'],
      [['--language', 'ruby'], 'It has typescript.'],
    ] as const) {
      const { status, stderr } = await katabook(['record', 'calc', ...args], { cwd });
      expect([status, stderr.includes(words)], stderr).to.deep.equal([2, true]);
    }
  });
});
