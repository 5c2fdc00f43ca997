import { katabook } from '../support/cli';
import { folderWith } from '../support/files';
import { needs } from '../support/needs';
import { follow, page } from './support';

describe('the page on Jupyter notebooks', () => {
  it('imports the example, and finds the mistake in its submission', async () => {
    needs('python');
    const cwd = folderWith();
    await katabook(['init', '--examples'], { cwd });
    await follow(page('docs/jupyter.md'), cwd, {
      statusOf: (command) => (command === 'check' ? 1 : 0),
    });
  });
});
