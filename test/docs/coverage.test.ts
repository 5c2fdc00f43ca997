import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { REPOSITORY } from '../support/files';
import { needs } from '../support/needs';
import { ROOK, smallClass } from './small-class';
import { blocksIn, follow, page } from './support';

describe('the page on coverage', () => {
  it('measures a submission and a class, and has nyc write another format', async () => {
    needs('bubblewrap');
    const cwd = smallClass({ 'work/Rook.ts': ROOK });
    const read = (path: string) => readFileSync(join(cwd, path), 'utf8');
    const [measuring, converting] = page('docs/reference/coverage.md').split('## Files');
    await follow(measuring, cwd, {});
    expect(read('coverage/lcov.info')).to.include('Rook.ts');
    const [{ coverage }] = JSON.parse(read('results/results.json')).submissions;
    expect(coverage.functions).to.deep.equal({ covered: 1, total: 1 });

    const [, ...args] = blocksIn(converting)[0].content.trim().split(' ');
    // The nyc that measures these tests adds its settings to any environment that Node passes on.
    const nyc = join(REPOSITORY, 'node_modules/nyc/bin/nyc.js');
    execFileSync('env', ['-i', process.execPath, nyc, ...args], { cwd });
    expect(read('other/cobertura-coverage.xml')).to.include('Rook.ts');
  });
});
