import { folderWith } from '../support/files';
import { needs } from '../support/needs';
import { follow, page } from './support';

describe('the page on time limits', () => {
  it('stops its quadratic sort', async () => {
    needs('python');
    await follow(page('docs/time-limits.md'), folderWith(), { statusOf: () => 1 });
  });
});
