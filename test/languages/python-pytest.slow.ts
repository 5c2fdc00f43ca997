// The same suite under Debian's Python and its pytest, and under
// the Pythons listed in KATABOOK_TEST_PYTHONS, which are separated as the PATH is.

import { expect } from 'chai';
import { delimiter } from 'node:path';
import { python } from '../../graders/languages/python';
import { openSandbox } from '../../graders/sandbox';
import { needs } from '../support/needs';
import { withEnvironment } from './python-agent';
import { BUSY_PROGRAM, EVERY_FEATURE, OUTCOMES } from './python-samples';
import { useToolchain } from './scripting-support';

const MORE = process.env.KATABOOK_TEST_PYTHONS?.split(delimiter) ?? [];

for (const executable of ['/usr/bin/python3', ...MORE]) {
  describe(`The Python ${executable}`, () => {
    needs('python', 'pytest');
    const { plain, measured } = useToolchain(python, () =>
      withEnvironment({ KATABOOK_PYTHON: executable }, async () =>
        python.open(await openSandbox()),
      ),
    );

    it('runs every feature of pytest', async () => {
      expect(await (await plain(EVERY_FEATURE)).outcomes('test_calc.py')).to.deep.equal(OUTCOMES);
    });

    it('runs instrumented code as the original', async () => {
      const seen = async (student) => [await student.run('busy', 'abc\n'), student.printed];
      const student = await measured({ 'busy.py': BUSY_PROGRAM });
      expect(await seen(student)).to.deep.equal(
        await seen(await plain({ 'busy.py': BUSY_PROGRAM })),
      );
      expect(student.coverage('busy.py').missed).to.deep.equal([]);
    });
  });
}
