import { rmSync } from 'node:fs';
import { expect } from 'chai';
import { readExercise } from '../../graders/course/exercise';
import type { CachedOutcomes } from '../../graders/engine/cache';
import { Grader } from '../../graders/engine/grader';
import { languageById } from '../../graders/languages';
import { hashOf } from '../../graders/system/hash';
import { writeFiles } from '../support/files';
import { courseWith, sharedGrader, submissionOf } from '../support/grade';

const WORK = { 'Answer.ts': 'export const answer = () => 42;' };
const EXERCISE = 'languages: { typescript: { files: [Answer.ts] } }';

/** Grades the same work again and again, as a regrade does. Gives the score, and whether anything ran. */
function regrader(course: string) {
  const entries = new Map<string, CachedOutcomes>();
  const store = {
    withEntry(key, use) {
      if (!entries.has(hashOf(key))) entries.set(hashOf(key), { cases: {} });
      return use(entries.get(hashOf(key)));
    },
  };
  return async (grader = sharedGrader()) => {
    let ran = false;
    const exercise = await readExercise(course, 'sample');
    const hooks = { store, onCase: () => (ran = true) };
    const { score, reason } = await grader.grade(exercise, submissionOf(WORK), hooks);
    return [score ?? reason, ran];
  };
}

const courseReading = (expression: string) =>
  courseWith({
    exercise: EXERCISE,
    cases: '- { name: Answer, checks: { file: answer.checks.ts } }',
    fixtures: {
      'answer.checks.ts': `
        import { execFileSync } from 'node:child_process';
        import * as fs from 'node:fs';
        import { readFile } from 'node:fs/promises';
        import { join } from 'node:path';
        import { expect, student } from 'katabook/checks';
        const common = (name) => join(__dirname, '..', 'common', name);
        it('answers', async () => expect(student.Answer.answer()).to.equal(Number(${expression})));`,
    },
    course: {
      'fixtures/common/n.json': '41',
      'fixtures/common/outer.js': "module.exports = require('./n.json');",
    },
  });

describe('A cached case', () => {
  for (const [how, expression] of Object.entries({
    reads: "fs.readFileSync(common('n.json'), 'utf8')",
    'reads with a promise': "await readFile(common('n.json'), 'utf8')",
    imports: "require('../common/n.json')",
    'requires by a computed path': "require(common('n.json'))",
    'reaches through a module that it requires': "require(common('outer.js'))",
  })) {
    it(`runs again only once a file changes that its check ${how}`, async () => {
      const course = courseReading(expression);
      const regrade = regrader(course);
      expect([await regrade(), await regrade()]).to.eql([
        [0, true],
        [0, false],
      ]);
      writeFiles(course, { 'fixtures/common/n.json': '42' });
      expect([await regrade(), await regrade()]).to.eql([
        [1, true],
        [1, false],
      ]);
    });
  }

  for (const [what, expression] of Object.entries({
    'looked for': "fs.existsSync(common('new')) ? 42 : 0",
    'would have listed': "39 + fs.readdirSync(common('.')).length",
  })) {
    it(`runs again when a file comes or goes that its check ${what}`, async () => {
      const course = courseReading(expression);
      const regrade = regrader(course);
      expect(await regrade()).to.eql([0, true]);
      writeFiles(course, { 'fixtures/common/new': '' });
      expect(await regrade()).to.eql([1, true]);
      rmSync(`${course}/fixtures/common/new`);
      expect(await regrade()).to.eql([0, true]);
    });
  }

  it('always runs again if its check starts a program, which could read anything', async () => {
    const regrade = regrader(courseReading("execFileSync(process.execPath, ['-p', '42'])"));
    expect([await regrade(), await regrade()]).to.eql([
      [1, true],
      [1, true],
    ]);
  });

  it('runs a suite again on another version of its framework', async () => {
    const regrade = regrader(
      courseWith({
        exercise: EXERCISE,
        cases: '- { name: Suite, suite: { file: answer.test.ts } }',
        fixtures: {
          'answer.test.ts': "import { answer } from './Answer'; it('runs', () => { answer(); });",
        },
        course: { 'solutions/sample/typescript/Answer.ts': WORK['Answer.ts'] },
      }),
    );
    expect([await regrade(), await regrade()]).to.eql([
      [1, true],
      [1, false],
    ]);

    const upgraded = new Grader();
    const toolchain = await upgraded.toolchain(languageById('typescript'));
    toolchain.framework = async () => 'mocha 99';
    expect(await regrade(upgraded).finally(() => upgraded.close())).to.eql([1, true]);
  });
});
