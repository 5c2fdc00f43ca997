import { expect } from 'chai';
import { strToU8, zipSync } from 'fflate';
import { readExercise } from '../../graders/course/exercise';
import { katabook } from '../support/cli';
import { folderWith } from '../support/files';
import { needsFramework } from '../support/needs';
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

describe('the page on importing', () => {
  it('imports an autograder that verifies, and a table of calls', async () => {
    needsFramework('python');
    const cwd = folderWith({
      'autograder.zip': Buffer.from(zipSync(AUTOGRADER)),
      'canonical-data.json': JSON.stringify(LEAP),
    });
    await katabook(['init'], { cwd });
    await follow(page('docs/importing.md'), cwd, {});
    expect((await readExercise(cwd, 'leap')).languages).to.have.keys('java');
  });
});
