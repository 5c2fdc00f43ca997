import { needs } from '../support/needs';
import { copyForWindows, expectToPass, withWine } from './wine';

if (process.platform === 'win32') {
  require('./guests.windows');
  require('./commands.windows');
  require('./assignments.windows');
} else {
  describe("Windows's builds, under Wine", () => {
    needs('wine');
    withWine();

    it('grade each language within its limits, and refuse a class', async function () {
      this.timeout(900_000);
      await expectToPass(copyForWindows(), ['test/windows/*.windows.ts', '--fgrep', '(quick)']);
    });
  });
}
