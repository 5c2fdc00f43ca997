import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { unzipSync } from 'fflate';
import { katabook } from '../support/cli';
import { folderWith } from '../support/files';
import { needs } from '../support/needs';
import { follow, page } from './support';

describe('the page for students', () => {
  it('goes from the starter to a zip to hand in', async () => {
    needs('python');
    const cwd = folderWith({ 'chess/chess_runner.py': 'print("Your move")' });
    await katabook(['init', '--examples'], { cwd });
    await follow(page('docs/students.md'), cwd, {
      statusOf: (command) => (['check', 'notebook'].includes(command) ? 1 : 0),
      // test/cli/kata.test.ts runs watch mode.
      except: ['katabook check chess chess --watch'],
    });
    expect(existsSync(join(cwd, 'chess/chess.kata.md'))).to.equal(true);
    expect(unzipSync(readFileSync(join(cwd, 'chess.zip')))).to.include.keys('rook.py');
  });
});
