import { folderWith } from '../support/files';
import { needsFramework } from '../support/needs';
import { follow, page } from './support';

describe("the page on students' tests", () => {
  it('has an exercise that verifies as written', async () => {
    needsFramework('python');
    await follow(page('docs/student-tests.md'), folderWith(), {});
  });
});
