import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { unzipSync } from 'fflate';
import { smallClass } from './small-class';
import { follow, page } from './support';

describe('the page on handing out', () => {
  it('makes each kind of pack', async function () {
    this.timeout(300_000);
    const cwd = smallClass();
    const pathsIn = (zip: string) =>
      Object.keys(unzipSync(readFileSync(join(cwd, zip)))).join('\n');
    await follow(page('docs/handing-out.md'), cwd, {});
    expect(pathsIn('chess.zip')).to.include('cases.yaml').and.not.include('solutions/');
    expect(pathsIn('chess-with-engine.zip')).to.include('.katabook/');
    expect(pathsIn('template.zip')).to.include('katabook.yml').and.include('autograder.py');
    expect(pathsIn('autograder.zip')).to.include('setup.sh').and.include('solutions/');
  });
});
