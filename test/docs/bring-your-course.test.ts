import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { strToU8, zipSync } from 'fflate';
import { readExercise } from '../../graders/course/exercise';
import { katabook } from '../support/cli';
import { folderWith, REPOSITORY } from '../support/files';
import { needs, needsFramework } from '../support/needs';
import { follow, page } from './support';

const AUTOGRADER = {
  run_autograder: strToU8('cp /autograder/submission/calculator.py /autograder/source/\n'),
  'solution/calculator.py': strToU8('def add(a, b):\n    return a + b\n'),
  'tests/test_add.py': strToU8(
    'from calculator import add\n\ndef test_add():\n    assert add(1, 2) == 3\n',
  ),
};

const LEAP = {
  exercise: 'leap',
  cases: [{ description: 'an odd year', property: 'isLeap', input: { year: 7 }, expected: false }],
};

describe('the page on bringing a course', () => {
  const [project, importing] = page('docs/bring-your-course.md').split('## Import from');

  it('moves a project in', async () => {
    needs('java', 'junit', 'bubblewrap');
    const home = folderWith();
    cpSync(join(REPOSITORY, 'examples/tutorial'), home, { recursive: true });
    await follow(project, home, {});
    expect(existsSync(join(home, 'course/results/grades.csv'))).to.equal(true);
  });

  it('imports an autograder that verifies, and a table of calls', async () => {
    needsFramework('python');
    const cwd = folderWith({
      'autograder.zip': Buffer.from(zipSync(AUTOGRADER)),
      'canonical-data.json': JSON.stringify(LEAP),
    });
    await katabook(['init'], { cwd });
    await follow(importing, cwd, {});
    expect(await katabook(['verify', 'calculator'], { cwd })).to.include({ status: 0 });
    expect((await readExercise(cwd, 'leap')).languages).to.have.keys('java');
  });
});
