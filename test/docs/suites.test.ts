import { folderWith } from '../support/files';
import { needsFramework } from '../support/needs';
import { follow, page } from './support';

describe('the page on suites', () => {
  it("has an exercise that verifies as written, also with students' tests", async () => {
    needsFramework('python');
    await follow(page('docs/suites.md'), folderWith(), {});
  });
});
