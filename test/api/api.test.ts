import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect } from 'chai';
import * as api from '../../graders';
import { filesIn, page } from '../docs/support';
import { dedent, folderWith, REPOSITORY } from '../support/files';

const double = (body: string) => `export class Double { static of(n: number) { return ${body}; } }`;
const fence = (info: string, text: string) => `\`\`\`${info}\n${text}\n\`\`\`\n`;

const FILES = {
  'exercises/double/exercise.yaml': dedent(`
    title: Doubling
    languages:
      typescript: { files: [Double.ts, Another.ts] }
  `),
  'exercises/double/double.kata.md':
    fence('ts kata', 'Double.of(2)') + fence('output', '4') + fence('check kata', 'Secret'),
  'fixtures/double/cases.yaml': dedent(`
    - { name: Two, points: 2, call: Double.of, rows: [{ args: [2], returns: 4 }] }
    - { name: Secret, hidden: true, call: Double.of, rows: [{ args: [333], returns: 666 }] }
  `),
  'solutions/double/typescript/Double.ts': double('n * 2'),
  'right/Double.ts': double('n * 2'),
  'wrong/Double.ts': double('n + 2'),
};

describe('the exported API', () => {
  let course: string, exercise: api.Exercise, grader: api.Grader;

  before(async () => {
    course = folderWith(FILES);
    exercise = await api.readExercise(course, 'double');
    grader = api.openGrader(course, { jobs: 1 });
  });
  after(() => grader.close());

  it('gives an outline of an exercise, and nothing that its cases expect', () => {
    expect(exercise).to.eql({
      course,
      id: 'double',
      title: 'Doubling',
      languages: ['typescript'],
      files: { typescript: ['Double.ts', 'Another.ts'] },
      max: 3,
      cases: [
        { name: 'Two', points: 2, hidden: false },
        { name: 'Secret', points: 1, hidden: true },
      ],
    });
  });

  it('grades a reference for a named student', async () => {
    const student = { id: '7', name: 'Student Seven' };
    const result = await grader.grade(exercise, await grader.findReference(exercise), { student });
    expect(result).to.deep.include({ student, score: 3 });
    expect(api.hasFullMarks(result)).to.equal(true);
    expect(api.renderResult(result)).to.include('3 / 3');
  });

  it('conceals hidden cases in a kernel, unless asked', async () => {
    for (const reveal of [undefined, true]) {
      const kernel = grader.openKernel(exercise, join(course, 'wrong'), { reveal });
      const outcome = await kernel.run({ fence: 'check', text: '' }).finally(() => kernel.close());
      expect(JSON.stringify(outcome.result.cases).includes('666')).to.equal(reveal === true);
    }
  });

  it('starts an exercise', async () => {
    const folder = folderWith({ 'Another.ts': 'mine' });
    expect((await api.startExercise(exercise, 'typescript', folder)).kept).to.eql(['Another.ts']);
    expect(existsSync(join(folder, 'Double.ts'))).to.equal(true);
  });

  it("edits a notebook that has been through an editor's JSON", () => {
    const notebook = JSON.parse(JSON.stringify(api.parseNotebook('~~~ts kata\r\n1\r\n~~~\r\n')));
    notebook.cells[0] = api.withGolden(notebook.cells[0], '1\n');
    expect(api.serializeNotebook(notebook)).to.equal(
      '~~~ts kata\r\n1\r\n~~~\r\n\r\n```output\r\n1\r\n```\r\n',
    );
  });

  it('says what was used wrongly', async () => {
    const work = join(course, 'right');
    const closed = api.openGrader(course);
    await closed.close();
    const misuses = {
      'that readExercise gave': () => grader.grade({ ...exercise }, work),
      'no language "cobol"': () => grader.grade(exercise, work, { language: 'cobol' }),
      'cannot be read': () => grader.grade(exercise, join(course, 'absent')),
      'This grader is for': () => api.openGrader(folderWith()).grade(exercise, work),
      'is closed': () => closed.grade(exercise, work),
      'jobs should be': async () => api.openGrader(course, { jobs: 0 }),
      'no exercise "triple"': () => api.readExercise(course, 'triple'),
    };
    for (const [words, misuse] of Object.entries(misuses)) {
      const error = await misuse().catch((thrown) => thrown);
      expect(error, words).to.be.instanceOf(api.UsageError);
      expect(error.message).to.include(words);
    }
  });
});

describe('docs/reference/api.md', () => {
  const text = page('docs/reference/api.md');

  /** In a process of its own, which must also end by itself. `katabook` is the source. */
  async function run(...args: string[]) {
    const source = JSON.stringify(join(REPOSITORY, 'graders'));
    const cwd = folderWith({
      ...FILES,
      ...filesIn(text),
      'node_modules/katabook/index.js': Object.keys(api)
        .map((name) => `exports.${name} = require(${source}).${name};`)
        .join('\n'),
    });
    const register = ['-r', join(REPOSITORY, 'scripts', 'register.js')];
    const options = { cwd, timeout: 100_000 };
    return (await promisify(execFile)(process.execPath, [...register, ...args], options)).stdout;
  }

  it('grades folders', async () => {
    const printed = await run('grade.mjs', '.', 'double', 'right', 'wrong');
    expect(printed).to.include('right: 3\n').and.include('wrong: 2\n').and.include('2 / 3');
    expect(printed).not.to.include('666');
  });

  it('runs a notebook', async () => {
    expect(await run('cells.mjs', 'exercises/double/double.kata.md', 'wrong')).to.equal(
      'passed\nfailed\n',
    );
  });

  it('names every export', () => {
    for (const name of Object.keys(api))
      expect(text).to.match(new RegExp(`\`${name}[\`(]|${name}\\(`));
  });
});
