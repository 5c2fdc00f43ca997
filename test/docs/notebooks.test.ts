import { REPOSITORY } from '../support/files';
import { needs } from '../support/needs';
import { follow, page } from './support';

describe('the page on notebooks', () => {
  it('runs the chess notebook', async () => {
    needs('java', 'python');
    await follow(page('docs/reference/notebooks.md'), REPOSITORY, {});
  });
});
