import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { REPOSITORY } from '../support/files';
import { needs } from '../support/needs';
import { ROOK, smallClass } from './small-class';
import { follow, page } from './support';

describe('the page on coverage', () => {
  const [reference, rest] = page('docs/coverage.md').split('## Measure one submission');

  it("shows the figures of the bundled exercise's reference", async () => {
    needs('python');
    await follow(reference, REPOSITORY, {});
  });

  it('measures a submission and a class', async () => {
    needs('bubblewrap');
    const cwd = smallClass({ 'work/Rook.ts': ROOK });
    const read = (path: string) => readFileSync(join(cwd, path), 'utf8');
    // test/coverage/coverage.test.ts runs nyc on such a folder, with other reporters.
    await follow(rest, cwd, {
      except: [
        'nyc report --temp-dir coverage --no-exclude-after-remap --reporter cobertura --report-dir other',
      ],
    });
    expect(read('coverage/lcov.info')).to.include('Rook.ts');
    const [{ coverage }] = JSON.parse(read('results/results.json')).submissions;
    expect(coverage.functions).to.deep.equal({ covered: 1, total: 1 });
  });
});
