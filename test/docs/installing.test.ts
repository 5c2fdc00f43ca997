import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { folderWith } from '../support/files';
import { follow, page } from './support';

describe('the page on installing', () => {
  it('examines the machine and makes a course', async () => {
    const cwd = folderWith();
    await follow(page('docs/installing.md'), cwd, {
      except: [
        // test/install/ runs these.
        'npm pack',
        'npm install --global katabook-0.1.0.tgz',
        // npm start runs this.
        'npm ci',
        // test/vscode/ builds the extension, and installs it in code-server.
        'npm run build:vsix',
        'code --install-extension katabook.vsix',
      ],
    });
    expect(existsSync(join(cwd, 'my-course/examples/tutorial'))).to.equal(true);
  });
});
