import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { folderWith, REPOSITORY } from '../support/files';
import { needs } from '../support/needs';
import { follow, page } from './support';

describe('the page on bringing a course', () => {
  it('moves a project in', async () => {
    needs('java', 'junit', 'bubblewrap');
    const home = folderWith();
    cpSync(join(REPOSITORY, 'examples/tutorial'), home, { recursive: true });
    await follow(page('docs/bring-your-course.md'), home, {});
    expect(existsSync(join(home, 'course/results/grades.csv'))).to.equal(true);
  });
});
