import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { format, resolveConfig } from 'prettier';
import { checksApi } from '../../graders/cases/checks/api';
import { withoutSubmission } from '../../graders/cases/checks/no-submission';
import { folderWith, REPOSITORY } from '../support/files';
import { surfaceOf } from './declarations';

const ENTRIES = { katabook: 'index', 'katabook/checks': 'checks' };
const ADVICE =
  'The public types have changed. From one release to the next they may grow, and never shrink. ' +
  'If this only adds to them, run "UPDATE_SNAPSHOTS=1 npx mocha test/api/surface.test.ts"';

describe('the public types', () => {
  for (const [name, file] of Object.entries(ENTRIES)) {
    const surface = () => surfaceOf(join(REPOSITORY, 'graders', `${file}.ts`));

    it(`of ${name} are those that were promised`, async () => {
      const path = join(__dirname, `${file}.types.txt`);
      const source = surface().map(({ text }) => text);
      const style = { ...(await resolveConfig(__filename)), filepath: 'surface.d.ts' };
      const actual = await format(source.join('\n\n'), style);
      if (process.env.UPDATE_SNAPSHOTS) writeFileSync(path, actual);
      expect(actual, ADVICE).to.equal(readFileSync(path, 'utf8'));
    });

    it(`of ${name} can each be imported, and have a comment`, () => {
      const lacking = (key) => surface().flatMap((each) => (each[key] ? [] : each.name));
      expect(lacking('isExported'), 'Reached, but not exported').to.eql([]);
      expect(lacking('isDocumented'), 'With no doc comment').to.eql([]);
    });
  }

  it('cover every entry of the package', () => {
    const paths = Object.keys(require('../../package.json').exports);
    expect(paths.map((path) => path.replace('.', 'katabook'))).to.have.members([
      ...Object.keys(ENTRIES),
      'katabook/package.json',
    ]);
  });

  it('name all that a checks file is handed while grading', () => {
    const handed = checksApi({ ...withoutSubmission(), dataFiles: [] });
    expect(Object.keys(handed)).to.have.members(Object.keys(require('../../graders/checks')));
  });

  it('are followed into other files, under other names', () => {
    const folder = folderWith({
      'entry.ts': "export { open } from './open';",
      'open.ts':
        "import type { A as B } from './a';\n/** Opens. */\nexport function open(b: B): void {}",
      'a/index.ts': 'export interface A extends Base {}\ninterface Base {}\nexport type Other = 1;',
    });
    const found = surfaceOf(join(folder, 'entry.ts'));
    expect(found.map((each) => [each.name, each.isExported, each.isDocumented])).to.eql([
      ['A', false, false],
      ['Base', false, false],
      ['open', true, true],
    ]);
  });
});
