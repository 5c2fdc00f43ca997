import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { needs } from '../support/needs';
import { ROOK, smallClass } from './small-class';
import { follow, page } from './support';

describe('the page on each LMS', () => {
  it('grades a download, clones and plain folders', async () => {
    needs('bubblewrap');
    const cwd = smallClass({
      'clones/cs1-chess-ada/Rook.ts': ROOK,
      'clones/scores.csv': [
        'username,first_name,last_name,email,section,score,max_score,datetime,submission_tag,submitted_by,review_url,late,override',
        'ada,Ada,Placeholder,,,1,1,2026-03-03T10:00:00Z,submit/x-aaaaaaa,ada,https://github.com/my-org/cs1-chess-ada/compare/0000000...aaaaaaa,false,',
      ].join('\n'),
      'handed-in/007/Rook.ts': ROOK,
    });
    const read = (path: string) => readFileSync(join(cwd, path), 'utf8');

    // No test runs gh, which needs GitHub.
    await follow(page('docs/lms.md'), cwd, {
      except: ['gh teacher download my-org cs1 chess -d clones'],
    });
    expect(read('results/gradebook.csv')).to.match(/4101,.*,10/);
    const [cloned] = JSON.parse(read('graded-clones/results.json')).submissions;
    expect([cloned.student.id, cloned.late.days]).to.deep.equal(['ada', 1]);
    expect(read('graded-folders/gradebook.csv')).to.match(/007,.*,10/);
  });
});
