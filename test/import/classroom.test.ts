import { expect } from 'chai';
import fc from 'fast-check';
import { expectationOf } from '../../graders/authoring/import/classroom/comparison';
import type { RunSpec } from '../../graders/cases/run/spec';
import { compareText } from '../../graders/compare/text';
import { statuses } from '../support/grade';
import { imported, refusal } from './support';

const PATH = 'lab-1/.github/classroom/autograding.json';
const file = (...tests: object[]) => ({ [PATH]: JSON.stringify({ tests }) });

describe("importing Classroom's autograding.json", () => {
  it('keeps input, arguments, points and each comparison', async () => {
    const sum = { run: 'node sum.js', input: '1 2', timeout: 0.05, points: 2 };
    const { exercise, differences, grade } = await imported(
      file(
        { ...sum, name: 'adds', output: 'is 3', setup: 'npm ci' },
        { ...sum, name: 'adds', output: 'Hi\r\nSum is 3\n', comparison: 'exact' },
        { ...sum, name: 'only', output: 'Sum is 3', comparison: 'exact' },
        { ...sum, name: 'pattern', output: 'is \\d$', comparison: 'regex' },
        { ...sum, name: 'anchored', output: '^Sum', comparison: 'regex' },
        {
          name: 'ends',
          run: `node sum.js 007 'a b'`,
          input: '',
          output: '',
          comparison: 'exact',
          points: null,
        },
      ),
      PATH,
    );
    expect(exercise.id).to.equal('lab-1');
    expect(exercise.cases.map(({ name }) => name)).to.include('adds (2)');
    expect(exercise.cases.map(({ limits }) => limits.seconds)).to.deep.equal([3, 3, 3, 3, 3, 10]);
    expect((exercise.cases[5]?.spec as RunSpec).args).to.deep.equal(['007', 'a b']);
    for (const word of ['(npm ci)', 'longer number', '"exact"', '"regex"', 'timeout'])
      expect(differences).to.include(word);

    const result = await grade({ 'sum.js': 'console.log("Hi\\nSum is 3")' });
    expect(statuses(result)).to.deep.equal([
      'passed',
      'passed',
      'failed',
      'passed',
      'failed',
      'passed',
    ]);
    expect(result).to.include({ score: 6, max: 10 });
  });

  for (const [setup, run, language, expected, ...options] of [
    ['', 'python3 -u src/main.py', 'python', { files: ['src/main.py'] }],
    ['javac *.java', 'java -cp . lab.Main', 'java', { files: ['lab/Main.java'] }],
    ['', 'npx ts-node ./app.ts', 'typescript', { files: ['app.ts'] }],
    [
      'gcc -std=c99 a.c main.c -o go -lm',
      './go',
      'c',
      { files: ['a.c', 'main.c'], flags: ['-std=c99', '-lm'] },
    ],
    ['', 'g++ *.cpp && ./a.out', 'cpp', { files: ['main.cpp'] }],
    ['gcc go.cc util.h -o go', './go', 'cpp', { files: ['go.cc'] }],
    ['g++ go.c -o go', './go', 'c', { files: ['go.c'] }],
    ['make', './hello', 'c', { files: ['hello.c'] }, '--language', 'c'],
    ['', 'ruby hi.rb', 'ruby', { commands: { extensions: ['.rb'], run: 'ruby {main}' } }],
  ] as const) {
    it(`finds the program of ${run.replace('++', 'xx').replace(/java|python/i, '…')}`, async () => {
      const { exercise } = await imported(
        file({ name: 'a', setup, run, output: 'x' }),
        'lab-1',
        ...options,
      );
      expect(exercise.languages[language]).to.deep.include(expected);
      expect(exercise.cases[0]).to.include({ kind: 'run', points: 1 });
    });
  }

  it('leaves to a person, with its points, each test that is more than a program', async () => {
    const runs = [
      'gradle test',
      'node a.js < in.txt',
      'node a.js | sort',
      'node a.js $HOME',
      'cd src && node a.js',
      'A=1 node a.js',
      'node a.test.js',
      'bash run_tests.sh',
      './built',
      'node ../a.js',
      'ruby a.rb',
    ];
    const tests = [
      { name: 'fine', run: 'node a.js', points: 3 },
      { name: 'pattern', run: 'node a.js', output: '(', comparison: 'regex', points: 3 },
      ...runs.map((run) => ({ name: run, run, points: 3 })),
    ];
    const { exercise, differences, grade } = await imported(file(...tests));
    expect(exercise.cases.filter(({ kind }) => kind !== 'manual')).to.have.length(1);
    expect(differences)
      .to.include('suite case')
      .and.include('sort')
      .and.include('not a valid regular');
    expect(await grade({ 'a.js': '' })).to.include({ status: 'incomplete', earned: 3, max: 39 });
  });

  it('is known by its content, however it was saved', async () => {
    const json = JSON.stringify(
      { tests: [{ name: 'é', run: 'make test' }], allOrNothing: true },
      null,
      2,
    );
    const bytes = Buffer.from(`\ufeff${json.replaceAll('\n', '\r\n')}`, 'utf16le');
    const { exercise, differences } = await imported({ 'Week 1.txt': bytes }, 'Week 1.txt');
    expect(exercise.cases[0]?.name).to.equal('é');
    expect(differences).to.include('allOrNothing').and.include('is a guess');
  });

  it('says where a broken file is broken', async () => {
    expect(await refusal({ [PATH]: '{\n"tests": [],\n}' })).to.include('not valid JSON on line 3');
    expect(await refusal(file({ name: 'a' }))).to.include('tests > item 1 > run');
    expect(await refusal(file({ run: 'a', points: -1 }))).to.include('points');
    expect(await refusal({ 'a.json': '// mine\n{}' }, 'a.json')).to.include('not valid JSON');
    expect(await refusal({ [PATH]: '' })).to.include('is empty');
    expect(await refusal(file())).to.include('at least one test');
  });

  it("anchors a pattern as Classroom's trimmed output does", () => {
    const text = (...units: string[]) =>
      fc.string({ unit: fc.constantFrom(...units), maxLength: 5 });
    const patterns = fc.tuple(
      fc.constantFrom('', '^'),
      fc.constantFrom('a', 'a+b?', 'a\\nb', '[^$b\\s]', 'a$|^b'),
      fc.constantFrom('', '$'),
    );
    fc.assert(
      fc.property(patterns, text('a', 'b', ' ', '\n'), (pieces, printed) => {
        const output = pieces.join('');
        const { stdout, compare } = expectationOf(
          { input: '', output, comparison: 'regex' },
          () => {},
        )!;
        expect(!compareText([stdout!], printed, compare!)).to.equal(
          new RegExp(output).test(printed.trim()),
        );
      }),
      { seed: 7, numRuns: 2000 },
    );
  });
});
