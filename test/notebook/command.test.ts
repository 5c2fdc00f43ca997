import { join } from 'node:path';
import { expect } from 'chai';
import { placeOfNotebook } from '../../graders/notebook/place';
import { katabook } from '../support/cli';
import { type Files, folderWith } from '../support/files';
import { courseWith } from '../support/grade';

const greeter = (word: string) => `
  import { readFileSync } from 'node:fs';
  export class Greeter {
    static greet(name) { return '${word}, ' + name; }
    static ask() { process.stdout.write('Who? '); return readFileSync(0, 'utf8').trim(); }
  }
`;
const NOTEBOOK = [
  '# Greet',
  '```ts kata\nGreeter.greet("Ada")\n```\n```output\nHello, Ada\n```',
  '```python kata\n1\n```',
  '```ts kata\nGreeter.greet(Greeter.ask())\n```',
  '```check kata\nSecret\n```',
].join('\n\n');

const courseOf = (files: Files = {}) =>
  courseWith({
    exercise: 'languages: { typescript: { files: [Greeter.ts] } }',
    cases: `
      - { name: Greets, call: Greeter.greet, rows: [{ args: [A], returns: "Hello, A" }] }
      - { name: Secret, hidden: true, call: Greeter.greet, rows: [{ args: [Zed], returns: "Hello, Zed" }] }
    `,
    course: {
      'exercises/sample/sample.kata.md': NOTEBOOK,
      'solutions/sample/typescript/Greeter.ts': greeter('Hello'),
      ...files,
    },
  });
const IN_COURSE = 'exercises/sample/sample.kata.md';

describe('katabook notebook', () => {
  it("runs a course's notebook against the reference, with input from standard input", async () => {
    const { status, stdout } = await katabook(['notebook', IN_COURSE], {
      cwd: courseOf(),
      stdin: 'Bo\n',
    });
    expect(status).to.equal(0);
    expect(stdout).to.include(
      'Cell 1 (ts kata, line 3)\n│ Greeter.greet("Ada")\nHello, Ada\n✓ passed',
    );
    expect(stdout).to.include('Who? Bo\n').and.include('Hello, Bo');
    expect(stdout).to.match(/Secret.*1 \/ 1[^]*4 cells: 3 passed, 1 skipped\n$/);
  });

  it("runs a student's copy against the code beside it", async () => {
    const cwd = folderWith({ 'sample.kata.md': NOTEBOOK, 'Greeter.ts': greeter('Hi\\x1b') });
    const args = ['notebook', 'sample.kata.md', '--course', courseOf()];
    const plain = await katabook(args, { cwd });
    expect(plain.status).to.equal(1);
    expect(plain.stdout).to.include('Hi<ESC>, Ada').and.include('Expected').and.not.include('Zed');

    const revealed = await katabook([...args, '--json', '--reveal'], { cwd });
    const { ok, cells } = revealed.json();
    expect([ok, cells[0].fileLine, cells[0].outcome.status]).to.eql([false, 3, 'failed']);
    expect(revealed.stdout).to.include('Zed');
  });

  it('exits with 3 for work that cannot be graded', async () => {
    const { status } = await katabook(['notebook', IN_COURSE, folderWith({})], { cwd: courseOf() });
    expect(status).to.equal(3);
  });

  it('exits with 2 for wrong usage', async () => {
    const cwd = courseOf({
      'sample.kata.md': '',
      'work/simple.kata.md': '',
      'work/sample.kata.md': ' '
        .repeat(5 * 1024 * 1024)
        .concat('x')
        .replace(' ', 'x'),
      'exercises/bare/exercise.yaml': 'languages: { typescript: { files: [A.ts] } }',
      'exercises/bare/bare.kata.md': '',
      'fixtures/bare/cases.yaml': '- { name: A, manual: true }',
    });
    const mistakes: [string[], string][] = [
      [['absent.kata.md'], 'it does not exist'],
      [[IN_COURSE, 'nowhere'], 'it does not exist'],
      [[IN_COURSE, '--language', 'java'], 'no language "java"'],
      [['sample.kata.md'], 'the course itself'],
      [['work/simple.kata.md'], 'such as sample.kata.md'],
      [['work/sample.kata.md'], 'larger than 4 MB'],
      [['exercises/bare/bare.kata.md'], 'no reference'],
    ];
    for (const [args, words] of mistakes) {
      const { status, stderr } = await katabook(['notebook', ...args], { cwd });
      expect(stderr).to.include(words);
      expect(status).to.equal(2);
    }
  });

  it("finds a notebook's exercise by its name or its folder", () => {
    const course = courseOf({ 'exercises/sample-2/exercise.yaml': '' });
    const place = (path: string) => {
      const { id, inCourse } = placeOfNotebook(join(course, path));
      return `${id} ${inCourse}`;
    };
    expect(place('exercises/sample/more.kata.md')).to.equal('sample true');
    expect(place('work/Sample (1).kata.md')).to.equal('sample false');
    expect(place('work/sample/sample-2-notes.kata.md')).to.equal('sample-2 false');
    expect(place('work/sample/java/notes.kata.md')).to.equal('sample false');
    expect(() => placeOfNotebook(join(folderWith({}), 'sample.kata.md'))).to.throw('no course');
  });
});

describe('notebooks in verify', () => {
  it('runs them against each reference, giving the end of input', async () => {
    const { status, stdout } = await katabook(['verify'], { cwd: courseOf() });
    expect(stdout).to.match(/sample\.kata\.md +│ typescript +│ 4 cells: 3 passed, 1 skipped/);
    expect(status).to.equal(0);
  });

  it('fails on a stale golden and on a case that is gone', async () => {
    const stale = NOTEBOOK.replace('Hello, Ada', 'Hi, Ada').replace('Secret', 'Secrets');
    const { status, stderr } = await katabook(['verify'], {
      cwd: courseOf({ [IN_COURSE]: stale }),
    });
    expect(stderr).to.include(`${IN_COURSE}:3: this cell fails against the typescript reference.`);
    expect(stderr).to.include('Did you mean "Secret"?');
    expect(status).to.equal(1);
  });
});
