import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { katabook } from '../support/cli';
import { folderWith, writeFiles } from '../support/files';
import { courseWith } from '../support/grade';

const RIGHT = 'export class Double { static of(n: number) { return n * 2; } }';
const WRONG = 'export class Double { static of(n: number) { return n + 2; } }';

const course = (files = {}) =>
  courseWith({
    exercise: 'title: Doubling\nlanguages: { typescript: { files: [Double.ts] } }',
    cases: `
      - { name: Small, call: Double.of, hint: Multiply., rows: [{ args: [2], returns: 4 }, { args: [3], returns: 6 }] }
      - { name: Large, call: Double.of, hidden: true, rows: [{ args: [987654], returns: 1975308 }] }`,
    course: {
      'solutions/sample/typescript/Double.ts': RIGHT,
      'solutions/sample/wrong/adds/Double.ts': WRONG,
      'solutions/sample/wrong/adds/mistake.yaml': 'caughtBy: [Small, Large]\nscore: 0.5',
      'exercises/sample/starter/typescript/Double.ts':
        'export class Double { static of(n: number) { return 0; } }',
      ...files,
    },
  });

describe('the command line', () => {
  it('lists the sound exercises beside a broken one, and exits with 2', async () => {
    const cwd = course({ 'exercises/half/exercise.yaml': 'title: Half\nlanguagse: {}' });
    const { status, stdout, stderr } = await katabook(['list'], { cwd });
    expect(status).to.equal(2);
    expect(stdout).to.match(/half .*broken[^]*sample .*Doubling/);
    expect(stderr).to.include('exercises/half/exercise.yaml:2');
    const { exercises, broken } = (await katabook(['list', '--json'], { cwd })).json();
    expect([exercises, broken].map((some) => some.map(({ id }) => id))).to.deep.equal([
      ['sample'],
      ['half'],
    ]);
  });

  it('points from the course itself to the folder that "start" made', async () => {
    const cwd = course();
    await katabook(['start', 'sample'], { cwd });
    for (const words of [
      ['check', 'sample'],
      ['run', 'sample', '.'],
      ['coverage', 'sample', '.'],
    ]) {
      const { status, stderr } = await katabook(words, { cwd });
      expect([status, stderr.split('\n')[1]]).to.deep.equal([
        2,
        `  katabook ${words[0]} sample sample`,
      ]);
    }
  });

  it('warns of an extension that "grade" could not read without a zone', async () => {
    const extend = async (due) =>
      (await katabook(['override', 'sample', '1', '--due', due], { cwd: course() })).stderr;
    expect(await extend('2026-03-09')).to.include('names no time zone');
    expect(await extend('2026-03-09 23:59:59-05:00')).to.equal('');
  });

  it('lists the bundled course outside any other, and says how to get it for the rest', async () => {
    const cwd = folderWith();
    const points = async (...more) =>
      (await katabook(['list', '--json', ...more], { cwd }))
        .json()
        .exercises.map(({ id, max }) => `${id} ${max}`);
    const five = [
      'chess 100',
      'mind-game 20',
      'solitaire 100',
      'string-list 10',
      'word-scramble 100',
    ];
    expect(await points()).to.deep.equal(five);
    expect((await katabook(['check', 'chess'], { cwd })).stderr).to.include('init --examples');
    expect((await katabook(['init', '--examples', 'mine'], { cwd })).status).to.equal(0);
    expect(await points('--course', 'mine')).to.deep.equal(five);
    expect((await katabook(['init', '--examples', 'mine'], { cwd })).stderr).to.include(
      'already exists',
    );
  });

  describe('check', () => {
    const check = (source, args = [], options = {}) =>
      katabook(['check', 'sample', '--course', course(), ...args], {
        cwd: folderWith(source),
        ...options,
      });

    it('prints a plain table in a pipe, with each failure and nothing of a hidden case', async () => {
      const { status, stdout } = await check({ 'Double.ts': WRONG });
      expect(status).to.equal(1);
      expect(stdout)
        .to.include('0.5 / 2')
        .and.include('Double.of(3)')
        .and.include('Double.ts:1')
        .and.include('Multiply.');
      expect(stdout).to.not.include('\x1b').and.not.include('987654');
    });

    it('uses colour in a terminal, unless NO_COLOR is set', async () => {
      expect((await check({ 'Double.ts': RIGHT }, [], { columns: 80 })).stdout).to.include('\x1b[');
      expect(
        (await check({ 'Double.ts': RIGHT }, [], { columns: 80, env: { NO_COLOR: '1' } })).stdout,
      ).not.to.include('\x1b');
    });

    it('prints JSON alone, and hidden cases only with --reveal', async () => {
      const out = folderWith();
      const concealed = await check({ 'Double.ts': WRONG }, [
        '--json',
        '--junit',
        join(out, 'a.xml'),
        '--tap',
        join(out, 'a.tap'),
      ]);
      expect(concealed.json()).to.include({
        format: 1,
        exercise: 'sample',
        language: 'typescript',
        status: 'graded',
        score: 0.5,
        max: 2,
      });
      const written = ['a.xml', 'a.tap'].map((name) => readFileSync(join(out, name), 'utf8'));
      for (const text of [concealed.stdout, ...written])
        expect(text).to.include('Large').and.not.include('987654');
      expect((await check({ 'Double.ts': WRONG }, ['--json', '--reveal'])).stdout).to.include(
        '987654',
      );
    });

    it('exits with 3 when unsure which file is meant, and with 0 once told', async () => {
      const files = { 'a/Double.ts': WRONG, 'b/Double.ts': RIGHT };
      expect((await check(files)).status).to.equal(3);
      expect((await check(files, ['--file', 'Double.ts=b/Double.ts'])).status).to.equal(0);
    });

    it('says when it runs without a sandbox', async () => {
      const { stderr, json } = await check({ 'Double.ts': RIGHT }, ['--json', '--no-sandbox']);
      expect(stderr).to.include('limits alone');
      expect(json()).to.include({ sandbox: 'none', score: 2 });
    });
  });

  describe('verify', () => {
    it('passes a sound exercise', async () => {
      const { status, stdout } = await katabook(['verify', '--strict'], { cwd: course() });
      expect(status).to.equal(0);
      expect(stdout)
        .to.match(/^sample/)
        .and.match(/adds .* caught/)
        .and.match(/References at full marks: +1 of 1/);
    });

    it('fails a wrong reference, a mistake that is not caught, and one with another score', async () => {
      const cwd = course({
        'solutions/sample/typescript/Double.ts': WRONG,
        'solutions/sample/wrong/adds/mistake.yaml': 'caughtBy: Small\nscore: 1',
        'solutions/sample/wrong/fine/Double.ts': RIGHT,
        'solutions/sample/wrong/fine/mistake.yaml': 'caughtBy: Small',
      });
      const { status, stderr, json } = await katabook(['verify', 'sample', '--json'], { cwd });
      expect([status, json().ok]).to.deep.equal([1, false]);
      expect(stderr)
        .to.include('reference earns 0.5 of 2')
        .and.include('fine is not caught by "Small"')
        .and.include('mistake.yaml says 1');
    });

    it('only warns of a doubt or an absent language, unless strict', async () => {
      const cwd = course({ 'exercises/sample/starter/typescript/Double.ts': RIGHT });
      expect(await katabook(['verify'], { cwd }))
        .to.include({ status: 0 })
        .and.have.property('stderr')
        .that.includes('already earns full marks');
      expect((await katabook(['verify', '--strict'], { cwd })).status).to.equal(1);

      writeFiles(cwd, {
        'exercises/sample/exercise.yaml':
          'languages: { typescript: { files: [Double.ts] }, java: { files: [Double.java] } }',
      });
      const jdk = process.env.KATABOOK_JAVA;
      process.env.KATABOOK_JAVA = join(cwd, 'no-such-jdk');
      try {
        expect(await katabook(['verify'], { cwd }))
          .to.include({ status: 0 })
          .and.have.property('stderr')
          .that.matches(/not tried in java[^]*install/);
        expect((await katabook(['verify', '--strict'], { cwd })).status).to.equal(3);
        const { status, json } = await katabook(
          ['check', 'sample', folderWith({ 'Double.java': 'class Double {}' }), '--json'],
          { cwd },
        );
        expect([status, json().status, json().score]).to.deep.equal([3, 'ungraded', null]);
        expect((await katabook(['doctor'])).stdout).to.match(/java .* not found[^]*install/);
      } finally {
        if (jdk === undefined) delete process.env.KATABOOK_JAVA;
        else process.env.KATABOOK_JAVA = jdk;
      }
    });
  });

  describe('run', () => {
    const program =
      'const n = require("fs").readFileSync(0, "utf8"); console.log(n * 2, process.argv[2], "\\x1b[2J");\nif (n < 0) throw new Error("negative");';

    it("plays the reference's program, and shows its escapes as text", async () => {
      const cwd = course({ 'solutions/sample/typescript/Double.ts': program });
      expect(await katabook(['run', 'sample', '--', '007'], { cwd, stdin: '21\n' })).to.include({
        status: 0,
        stdout: '42 007 <ESC>[2J\n',
      });
    });

    it("plays a student's, and points to the line that threw", async () => {
      const args = ['run', 'sample', folderWith({ 'Double.ts': program })];
      const { status, stderr } = await katabook(args, { cwd: course(), stdin: '-1' });
      expect(status).to.equal(1);
      expect(stderr).to.include('Error: negative').and.include('Double.ts:2');
      expect((await katabook([...args, '--main', 'Other'], { cwd: course() })).stderr).to.include(
        'no program named Other',
      );
    });
  });
});
