import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect } from 'chai';
import { CASE_KINDS } from '../../graders/cases';
import { LANGUAGES } from '../../graders/languages';
import { SYSTEMS } from '../../graders/lms';
import { foldersIn } from '../../graders/system/files';
import { REPOSITORY } from '../support/files';

describe('the lists of what can be added', () => {
  const foldersBut = (parent: string, shared: string[]) =>
    foldersIn(join(REPOSITORY, 'graders', parent)).filter((name) => !shared.includes(name));

  it('have every language and every LMS that has a folder', () => {
    expect(LANGUAGES.map(({ id }) => id)).to.have.members(foldersBut('languages', ['command']));
    expect(SYSTEMS.map(({ id }) => id)).to.have.members(
      foldersBut('lms', ['downloads', 'gradebooks']),
    );
  });

  it('say of every key of every kind of case what students get', () => {
    for (const { key, keys, roles } of CASE_KINDS)
      expect(Object.keys(roles), key).to.have.members(Object.keys(keys));
  });

  it('load no toolchain, class report or aid to authoring until it is used', () => {
    const script = `require('./graders/languages'); require('./graders/reports');
      console.log(Object.keys(require.cache).join('\\n'));`;
    const loaded = execFileSync(process.execPath, ['-r', './scripts/register.js', '-e', script], {
      cwd: REPOSITORY,
      encoding: 'utf8',
    })
      .replaceAll('\\', '/')
      .split('\n')
      .flatMap((path) => path.split('/graders/')[1] ?? []);
    expect(loaded).to.include('languages/index.ts');
    expect(
      loaded.filter((path) =>
        /toolchain|authoring|^analysis|^reports\/(html|grades-csv)/.test(path),
      ),
    ).to.deep.equal([]);
  });
});
