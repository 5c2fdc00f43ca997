import { relative } from 'node:path';
import { REPOSITORY } from './files';

const { absentPrograms, installLine } = require('../../scripts/programs');

const absent = absentPrograms({ slow: process.argv.some((word) => word.includes('.slow.')) });
const skipped: string[] = [];

/** A test that needs a system program names it in its title: see scripts/programs.js. */
function skipWhatCannotRun(suite: Mocha.Suite): boolean {
  for (const test of suite.tests) {
    const name = `${relative(REPOSITORY, test.file ?? '')}: ${test.fullTitle()}`;
    if (absent.some(({ tests }) => tests.test(name))) {
      test.pending = true;
      skipped.push(name);
    }
  }
  const inner = suite.suites.map(skipWhatCannotRun);
  // A pending suite's own hooks do not run either.
  return (suite.pending =
    !suite.root && inner.every(Boolean) && suite.tests.every((test) => test.pending));
}

export const mochaHooks = {
  beforeAll(this: Mocha.Context) {
    if (absent.length > 0) skipWhatCannotRun(this.test!.parent!);
  },

  async afterAll() {
    // Only if some test loaded it: the engine is slow to load for a test that does not need it.
    await require.cache[require.resolve('./grade')]?.exports.closeSharedGrader();
    if (skipped.length === 0) return;
    console.log(`\nSkipped, for want of ${absent.map(({ name }) => name).join('; ')}:`);
    for (const name of skipped) console.log(`  ${name}`);
    if (installLine(absent)) console.log(`To run them: ${installLine(absent)}`);
  },
};
