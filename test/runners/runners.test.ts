import { expect } from 'chai';
import { assignmentOn, holdToRunner, JEST_29, PARTLY_RIGHT, VITEST_3 } from './assignment';

for (const setting of [JEST_29, VITEST_3]) {
  describe(`A ${setting.runner} suite`, function () {
    this.timeout(600_000);

    it("gives the score of the runner's own command, and says what went wrong", async () => {
      const parts = await holdToRunner(setting, assignmentOn(setting), PARTLY_RIGHT);
      const [wrong, early] = parts.filter(({ status }) => status !== 'passed');
      expect(wrong).to.include({
        name: 'takes 50 less 20 percent',
        status: 'failed',
        expected: '40',
        actual: '30',
        call: 'expect(discount(price, percent)).toBe(less);  (cart.test.ts:26)',
      });
      expect(early.call).to.contain('not.toHaveBeenCalled');
    });
  });
}
