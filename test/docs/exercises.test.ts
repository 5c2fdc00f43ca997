import { join } from 'node:path';
import { expect } from 'chai';
import { katabook } from '../support/cli';
import { folderWith } from '../support/files';
import { needs } from '../support/needs';
import { commandsIn, follow, page } from './support';

describe('the page on writing an exercise', () => {
  it('has an exercise, in Java and Python, that verifies as written', async () => {
    needs('java', 'python');
    const text = page('docs/exercises.md');
    const home = folderWith();
    await follow(text, home, {});
    const { stdout } = await katabook(commandsIn(text).at(-1), { cwd: join(home, 'my-course') });
    expect(stdout).to.include('10 / 10');
  });
});
