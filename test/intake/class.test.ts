import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { canvasDownload, DOWNLOADS, under, zipFileWith, zipOf } from '../support/downloads';
import { type Files, folderWith, REPOSITORY } from '../support/files';
import { exerciseOf, oddZip, opened, row, tgzOf } from './support';

const ADA = { 'Rook.ts': 'ada rook', 'Knight.ts': 'ada knight' };
const BO = { 'rook.py': 'bo rook' };
const WORKS = [
  { id: '007', name: 'Ada Placeholder', files: ADA },
  { id: '4102', name: 'Bö Sample', files: { 'work.zip': zipOf(BO) } },
];
const TWO = { ...under('ada/', ADA), ...under('bo/', BO) };

const SHAPES: Record<string, (files: Files) => string | Promise<string>> = {
  'a zip': zipFileWith,
  'a folder': folderWith,
  'a tar.gz': async (files) => join(folderWith({ 'a.tgz': await tgzOf(files) }), 'a.tgz'),
  'a zip with wrappers': (files) =>
    zipFileWith({
      ...under('week 3/lab/', files),
      ...under('__MACOSX/week 3/lab/._', files),
      'week 3/.DS_Store': '',
    }),
  'a zip in a zip': (files) => zipFileWith({ 'inner.zip': zipOf(files) }),
  'a folder with the zip in it': (files) => folderWith({ 'lab.zip': zipOf(files) }),
  "a folder with macOS's twins": (files) => folderWith({ ...files, ...under('._', files) }),
};

describe('reading a class', () => {
  for (const [system, build] of Object.entries(DOWNLOADS)) {
    for (const [shape, pack] of Object.entries(SHAPES)) {
      it(`finds ${system} in ${shape}`, async () => {
        const download = await opened(await pack(build(WORKS)));
        expect(download).to.deep.include({ system, texts: { '007': ADA, 4102: BO }, concerns: [] });
      });
    }

    it(`finds a class of one from ${system}, and lists what is nobody's`, async () => {
      const download = await opened({ ...build(WORKS.slice(0, 1)), 'notes.pdf': '' });
      expect(download).to.deep.include({ system, texts: { '007': ADA } });
      expect(download.concerns).to.have.length(1);
      expect(download.concerns[0]).to.match(/^Not graded: notes\.pdf /);
    });
  }

  it('lists 3,000 students, each with their own files', async () => {
    const works = Array.from({ length: 3000 }, (_, n) => ({
      id: `${1000 + n}`,
      name: 'Ada Placeholder',
      files: { 'Rook.ts': `${1000 + n}` },
    }));
    const { texts } = await opened(canvasDownload(works));
    expect(texts).to.eql(Object.fromEntries(works.map(({ id, files }) => [id, files])));
  });

  it('gives the cause and the next step for a download that it cannot use', async () => {
    const file = (content: string | Uint8Array) => join(folderWith({ 'a.zip': content }), 'a.zip');
    const causes: [string, RegExp][] = [
      [join(folderWith(), 'gone.zip'), /gone\.zip cannot be read: it does not exist/],
      [folderWith({ '.DS_Store': '' }), /is empty/],
      [file(zipOf({})), /is empty/],
      [file(''), /is an empty file/],
      [file('<html>Sign in'), /is not an archive/],
      [file(zipOf(TWO).subarray(0, 200)), /damaged or cut short/],
      [folderWith({ 'export.csv': '' }), /no submissions, only export\.csv/],
      [folderWith(ADA), /one student's work.*katabook check/],
      [folderWith({ ...under('src/', ADA), 'test/a.ts': '' }), /one student's work/],
    ];
    for (const [path, cause] of causes) {
      const error = await opened(path).catch((thrown) => thrown);
      expect(error.name, String(cause)).to.equal('UsageError');
      expect(error.message).to.match(cause).and.include('Give the zip');
    }
  });

  it("refuses a bad entry of the class's zip for its student alone", async () => {
    const zip = oddZip([
      { name: 'a/../../Rook.ts' },
      { name: 'b/Rook.ts', link: true },
      { name: 'c/Rook.ts', patch: (record) => (record[8]! |= 1) },
      { name: 'd/Rook.ts', patch: (record) => (record[8]! |= 0x41) },
      { name: 'e/Rook.ts', patch: (record) => record.writeUInt32LE(7, 42) },
      { name: '../f/Rook.ts' },
      { name: 'f/Knight.ts' },
      { name: '/tmp/nobody.ts' },
      { name: 'g.rar', content: 'Rar!' },
      { name: 'z/Rook.ts', content: 'fine' },
    ]);
    const { texts, concerns } = await opened(join(folderWith({ 'a.zip': zip }), 'a.zip'));
    const causes = { a: 'outside', b: 'link', c: 'encrypted', d: 'damaged', e: 'damaged' };
    for (const [id, cause] of Object.entries({ ...causes, f: 'outside', g: 'RAR' }))
      expect(texts[id], id).to.include(cause);
    expect(texts.z).to.eql({ 'Rook.ts': 'fine' });
    expect(concerns.join()).to.match(/^Not graded: \/tmp\/nobody\.ts points outside/);
  });

  describe('wrappers', () => {
    const idsIn = async (files: Files, query = {}) => (await opened(folderWith(files), query)).ids;

    it("takes neither a lone student nor a student's folders for one", async () => {
      const layouts = [
        under('ada/src/', ADA),
        under('ada/chess/src/main/', ADA),
        { ...under('ada/src/', ADA), ...under('ada/backup/', ADA), ...under('ada/dist/', ADA) },
        { ...under('ada/v1/', ADA), ...under('ada/v2/', ADA) },
        { 'ada/chess/Rook.ts': '', 'ada/pictures/a.png': '' },
        { 'ada.zip': zipOf(under('chess/', ADA)) },
        under('lab-submissions/ada/chess/', ADA),
      ];
      for (const files of layouts) expect(await idsIn(files)).to.eql(['ada']);
    });

    it('lets the roster settle it', async () => {
      const roster = [row('1', 'Ada Placeholder', { aliases: ['ADA'] })];
      expect(await idsIn(under('week/ada/chess/', ADA), { roster })).to.eql(['ada']);
      expect(await idsIn(under('ada/', TWO), { roster: [row('bo', 'Bo')] })).to.eql(['ada', 'bo']);
      const tries = { ...under('ada/one/', ADA), ...under('ada/two/', ADA) };
      expect(await idsIn(tries, { roster })).to.eql(['ada']);
    });

    it('says so when it could be either', async () => {
      const { ids, concerns } = await opened(
        folderWith({ 'x/a/Rook.ts': '', 'x/b/Knight.ts': '' }),
      );
      expect(ids).to.eql(['x']);
      expect(concerns.join()).to.include("x is graded as one student's work");
    });
  });

  describe('a folder of folders', () => {
    it('takes single files, and reads each as the one that the exercise asks for', async () => {
      const exercise = exerciseOf({ typescript: ['Sum.ts'], python: ['sum.py'] });
      const files = { 'ada.py': 'a', 'bo.js': 'b', 'c.d.ts': 'c' };
      const { ids, of } = await opened(under('week/', files), { exercise });
      expect(ids).to.eql(['ada', 'bo', 'c.d']);
      expect([of.ada.readAs, of.bo.readAs]).to.eql([{ 'sum.py': 'ada.py' }, { 'Sum.ts': 'bo.js' }]);
    });

    it('drops nobody, follows no link, and passes over the output folder', async () => {
      const folder = folderWith({ ...TWO, 'Rook.ts': '', 'out/chess/results.json': '' });
      mkdirSync(join(folder, 'empty'));
      symlinkSync(join(folder, 'ada'), join(folder, 'linked'));
      const { ids, texts, concerns } = await opened(folder, {
        exclude: [join(folder, 'out', 'chess'), join(folder, 'not yet')],
      });
      expect(ids).to.eql(['ada', 'bo', 'empty', 'linked']);
      expect(texts.linked).to.match(/is a link/);
      expect(concerns.join()).to.match(/^Not graded: Rook\.ts /);
    });

    it('reads a folder whose name is not UTF-8', async function () {
      if (process.platform !== 'linux') this.skip();
      const folder = folderWith(TWO);
      const path = (rest: string) =>
        Buffer.concat([Buffer.from(folder), Buffer.from(rest, 'latin1')]);
      mkdirSync(path('/zoë'));
      writeFileSync(path('/zoë/Rook.ts'), 'z');
      expect((await opened(folder)).texts['zoë']).to.eql({ 'Rook.ts': 'z' });
    });

    it('never merges students whose names collide', async () => {
      const { texts, of, concerns } = await opened({
        'ada/Rook.ts': '1',
        'ada.zip': zipOf({ 'Rook.ts': '2' }),
        'Bo/Rook.ts': '3',
        'bo/Rook.ts': '4',
        'Jose\u0301/Rook.ts': '5',
        'José/Rook.ts': '6',
        'Zoe\u0308/Rook.ts': '7',
      });
      const rooks = Object.entries(texts).map(([id, files]) => `${id}=${files['Rook.ts']}`);
      const apart = 'ada=1,ada.zip=2,Bo=3,bo=4,José (1)=5,José (2)=6,Zoë=7';
      expect(rooks).to.have.members(apart.split(','));
      expect(of['ada.zip'].aliases).to.eql(['ada']);
      expect(concerns).to.have.length(3);
    });

    it("does not take dated or numbered names for Canvas's", async () => {
      const zip = zipOf(ADA);
      for (const names of [
        ['ada_2026_03_work.zip', 'bo_2026_03_work.zip'],
        ['cs_101_1_ada.zip', 'cs_101_2_bo.zip'],
        ['hw_1_2026_ada.py', 'hw_1_2026_bo.py'],
        ['ada_1_2_x/a.zip', 'bo_3_4_x/a.zip'],
      ]) {
        const { system, ids } = await opened(Object.fromEntries(names.map((name) => [name, zip])));
        expect([system, ids.length], names[0]).to.eql(['folders', 2]);
      }
    });

    it("gives each clone's login as an alias", async () => {
      const aliases = async (prefix: string, names: string[]) => {
        const files = Object.fromEntries(names.map((name) => [`${prefix}${name}/Rook.ts`, '']));
        return Object.values((await opened(files)).of).map((one) => one.aliases.join());
      };
      expect(await aliases('', ['lab-1-ada-x', 'lab-1-bo', 'other'])).to.eql([
        '1-ada-x,ada-x',
        '1-bo,bo',
        '',
      ]);
      expect(await aliases('lab-1-submissions/', ['lab-1-ada-x'])).to.eql(['ada-x']);
      expect(await aliases('', ['mary-ann', 'bo'])).to.eql(['', '']);
    });
  });

  describe('the sample class', () => {
    const sample = join(REPOSITORY, 'examples', 'chess-class');

    it('is what its script makes', () => {
      const out = folderWith();
      execFileSync(process.execPath, [join(REPOSITORY, 'scripts', 'make-sample-class.js'), out]);
      for (const name of ['submissions.zip', 'export.csv']) {
        const isCurrent = readFileSync(join(out, name)).equals(readFileSync(join(sample, name)));
        expect(isCurrent, `${name} is stale: run node scripts/make-sample-class.js`).to.equal(true);
      }
    });
  });
});
