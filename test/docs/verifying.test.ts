import { folderWith } from '../support/files';
import { needs } from '../support/needs';
import { follow, page } from './support';

describe('the page on verifying', () => {
  it('catches its mistake, finds its survivor, and ends with no warning', async () => {
    needs('python');
    await follow(page('docs/verifying.md'), folderWith(), {});
  });
});
