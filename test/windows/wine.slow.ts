import { needs } from '../support/needs';
import { copyForWindows, expectToPass, installMaven, withWine } from './wine';

describe("Windows's builds, under Wine", function () {
  this.timeout(3_600_000);
  needs('wine', 'junit');
  withWine();
  let root: string;
  before(() => {
    installMaven();
    root = copyForWindows();
  });

  it('pass the conformance suite', () =>
    expectToPass(root, ['test/conformance/conformance.test.ts']));

  it('grade the five assignments', () =>
    expectToPass(root, ['test/windows/assignments.windows.ts']));

  it('hold guests to their limits', () => expectToPass(root, ['test/windows/guests.windows.ts']));

  it('run the commands, and a class', () =>
    expectToPass(root, ['test/windows/commands.windows.ts']));

  it('install packages with pip, npm and Maven', () =>
    expectToPass(root, ['test/packages/base.test.ts']));
});
