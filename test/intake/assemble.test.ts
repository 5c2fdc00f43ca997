import { expect } from 'chai';
import fc from 'fast-check';
import { assemble } from '../../graders/intake/assemble';

const ROOK = 'class Rook {}';
const OTHER_ROOK = 'class Rook { int row; }';
const KNIGHT = 'class Knight {}';
const FILES = {
  java: ['Rook.java', 'Knight.java'],
  typescript: ['Rook.ts', 'Knight.ts'],
  python: ['rook.py', 'knight.py'],
};
const texts = (files) => Object.entries(files).map(([path, text]) => ({ path, text }));

/** `setups` adds to each language's setup, and `answers` to the submission. */
async function read(files, setups = {}, answers = {}) {
  const languages = Object.fromEntries(
    Object.entries(FILES).map(([id, names]) => [
      id,
      { files: names, optional: [], starter: [], support: [], libraries: [], ...setups[id] },
    ]),
  );
  const assembly = await assemble({ languages, main: [], cases: [] } as never, {
    student: { id: '1', name: 'Student One' },
    files: Object.entries<string>(files).map(([path, text]) => ({
      path,
      bytes: Buffer.from(text),
    })),
    notes: [],
    ...answers,
  });
  if ('problem' in assembly) return assembly;
  const places = assembly.sources.map(({ path, shownAs, origin }) => [
    path,
    origin === 'course' ? origin : shownAs,
  ]);
  return { ...assembly, places: Object.fromEntries(places) };
}

describe('assemble', () => {
  it('takes a plain submission as it is', async () => {
    const { language, sources, missing, notes } = await read({
      'Rook.java': ROOK,
      'Rook.class': '',
      'shot.png': '',
    });
    expect({ language: language.id, sources, missing, notes }).to.deep.equal({
      language: 'java',
      sources: [{ path: 'Rook.java', text: ROOK, origin: 'student', shownAs: 'Rook.java' }],
      missing: ['Knight.java'],
      notes: [],
    });
  });

  for (const path of [
    'hw/src/main/java/chess/Rook.java',
    'rook.JAVA',
    'Rook-1.java',
    'Rook (1)-2.java',
    'Rook-0f8fad5b-d9cb-469f-a165-70867728950e.java',
    'Rook.java.txt',
    'Rook.java.java',
    'studentone_LATE_12_345_Rook-1.java',
    'backup/Rook.java',
  ]) {
    it(`finds ${path} by its name`, async () => {
      const { places, notes } = await read({ [path]: '// no class yet' });
      expect(places).to.deep.equal({ 'Rook.java': path });
      expect(notes).to.deep.equal([`Read ${path} as Rook.java`]);
    });
  }

  it('finds classes in files of other names, several in one', async () => {
    const one = await read({ 'Main.java': `${ROOK} ${KNIGHT}`, 'Notes.java': '// class Rook' });
    expect(one.places).to.deep.equal({ 'Rook.java': 'Main.java', 'Notes.java': 'Notes.java' });
    expect(one.missing).to.deep.equal([]);
    const two = await read({ 'knight.py': 'class Rook: pass\nclass Knight: pass' });
    expect(two.places).to.deep.equal({ 'knight.py': 'knight.py' });
    expect(two.notes).to.deep.equal(['Found the class Rook in knight.py']);
  });

  it('keeps the extension handed in, and prefers a source to what was compiled from it', async () => {
    const { places } = await read({
      'Rook.ts': ROOK,
      'Rook.js': OTHER_ROOK,
      'Rook.d.ts': 'declare class Rook {}',
      'Knight.js': KNIGHT,
      'util.ts': 'a',
      'util.js': 'b',
    });
    expect(places).to.deep.equal({
      'Rook.ts': 'Rook.ts',
      'Knight.js': 'Knight.js',
      'util.ts': 'util.ts',
    });
  });

  it('sees past what real folders hold, in any order', async () => {
    const files = Object.entries({
      'hw/src/Rook.ts': `import './lib/util'; import '../common/moves'; ${ROOK}`,
      'hw/src/lib/util.ts': 'a',
      'hw/common/moves.ts': 'b',
      'hw/dist/Rook.js': OTHER_ROOK,
      'hw/dist/lib/util.js': 'c',
      'hw/old version/Rook.ts': OTHER_ROOK,
      'hw/src/Rook copy.ts': OTHER_ROOK,
      'hw/src/Rook.test.ts': 'import { it } from "vitest";',
      'hw/test/setup.ts': 'd',
      'hw/node_modules/chess/Knight.ts': KNIGHT,
      'hw/.history/Knight.ts': KNIGHT,
      '__MACOSX/hw/src/._Rook.ts': '\0',
      'hw/env/pyvenv.cfg': '',
      'hw/env/bin/rook.py': 'e',
      'hw/env/lib/python3.11/site-packages/knight.py': 'f',
    });
    const orders = fc.shuffledSubarray(files, { minLength: files.length });
    const property = fc.asyncProperty(orders, async (order) => {
      const { places, missing, notes } = await read(Object.fromEntries(order));
      expect(places).to.deep.equal({
        'Rook.ts': 'hw/src/Rook.ts',
        'lib/util.ts': 'hw/src/lib/util.ts',
        'common/moves.ts': 'hw/common/moves.ts',
      });
      expect(missing).to.deep.equal(['Knight.ts']);
      expect(notes).to.deep.equal([
        'Read hw/src/Rook.ts as Rook.ts',
        'Used hw/src/Rook.ts, not hw/dist/Rook.js, hw/old version/Rook.ts',
        'Left out hw/src/Rook copy.ts: it declares Rook again, and hw/src/Rook.ts is the one that counts',
        'Left out hw/src/Rook.test.ts: it needs a test or build tool',
      ]);
    });
    await fc.assert(property, { seed: 1, numRuns: 10 });
  });

  it('counts identical copies once', async () => {
    const { places } = await read({
      'a/Rook.java': ROOK,
      'a/Util.java': 'x',
      'b/Rook.java': `${ROOK}\r\n`,
      'b/Util.java': 'x',
    });
    expect(places).to.deep.equal({ 'Rook.java': 'a/Rook.java', 'Util.java': 'a/Util.java' });
  });

  for (const paths of [
    ['a/Rook.java', 'b/Rook.java'],
    ['Rook-1.java', 'Rook-2.java'],
    ['One.java', 'Two.java'],
  ]) {
    it(`does not guess between ${paths.join(' and ')}, but takes a person's word`, async () => {
      const files = { [paths[0]]: ROOK, [paths[1]]: OTHER_ROOK };
      const { problem, choices } = await read(files);
      expect(problem).to.contain(paths.join(', '));
      expect(choices).to.deep.equal(paths.map((path) => ({ file: 'Rook.java', path })));
      const { places } = await read(files, {}, { readAs: { 'Rook.java': paths[1] } });
      expect(places).to.deep.equal({ 'Rook.java': paths[1] });
    });
  }

  it('tells versions apart by the exact name and by the class', async () => {
    const cased = await read({ 'rook.java': ROOK, 'Rook.java': OTHER_ROOK });
    expect(cased.places).to.deep.equal({ 'Rook.java': 'Rook.java' });
    const suffixed = await read({ 'Rook-1.java': ROOK, 'Rook.java': OTHER_ROOK });
    expect(suffixed.places).to.deep.equal({ 'Rook.java': 'Rook.java' });
    expect(suffixed.notes).to.include('Used Rook.java, not Rook-1.java');
    expect(suffixed.choices).to.deep.equal([{ file: 'Rook.java', path: 'Rook-1.java' }]);
    const declared = await read({ 'Rook.java': '// see the other', 'Rook-1.java': ROOK });
    expect(declared.places).to.deep.equal({ 'Rook.java': 'Rook-1.java' });
  });

  it('prefers work to an untouched starter, in files and in languages', async () => {
    const starters = { 'Rook.java': ROOK, 'Knight.java': KNIGHT };
    const setups = { java: { starter: texts(starters) } };
    for (const path of ['mine/Rook.java', 'MyRook.java']) {
      const { places } = await read({ 'Rook.java': ROOK, [path]: OTHER_ROOK }, setups);
      expect(places).to.deep.equal({ 'Rook.java': path });
    }
    expect((await read({ ...starters, 'rook.py': 'x = 1' }, setups)).language.id).to.equal(
      'python',
    );
    expect((await read(starters, setups)).missing).to.deep.equal([]);
  });

  it('lays supplied, optional and support files', async () => {
    const starter = texts({
      'Knight.java': KNIGHT,
      'Board.java': 'class Board {}',
      'Game.java': 'g',
      'Menu.java': 'm',
      'README.md': '',
    });
    const java = {
      starter,
      optional: ['Game.java', 'Menu.java', 'Extra.java'],
      support: texts({ 'Driver.java': 'd' }),
    };
    const { places, missing, notes } = await read(
      {
        'Rook.java': ROOK,
        'board-1.java': 'edited',
        'MyBoard.java': 'class Board {}',
        'Game.java': 'mine',
        'Driver.java': 'mine',
      },
      { java },
    );
    expect(places).to.deep.equal({
      'Rook.java': 'Rook.java',
      'Game.java': 'Game.java',
      'Board.java': 'course',
      'Menu.java': 'course',
      'Driver.java': 'course',
    });
    expect(missing).to.deep.equal(['Knight.java']);
    expect(notes).to.include("Used the exercise's own Board.java in place of board-1.java");
  });

  it("follows the exercise's folders", async () => {
    const setups = { python: { files: ['a/util.py', 'b/util.py'] } };
    const both = await read(
      { 'hw/a/util.py': '1', 'hw/b/util.py': '2', 'hw/a/more.py': '3', 'hw/top.py': '4' },
      setups,
    );
    expect(both.places).to.deep.equal({
      'a/util.py': 'hw/a/util.py',
      'b/util.py': 'hw/b/util.py',
      'a/more.py': 'hw/a/more.py',
      'top.py': 'hw/top.py',
    });
    expect((await read({ 'b/util.py': '2' }, setups)).missing).to.deep.equal(['a/util.py']);
  });

  it("takes an LMS's suffix off a helper only where it is one", async () => {
    const { places, sources } = await read({
      'Rook.ts': 'import "./moves"; import "./step-1"; import "./build/table";',
      'moves-1.ts': 'a',
      'step-1.ts': 'b',
      'part-2.ts': 'c',
      'runner (1).ts': 'd',
      'build/table.ts': 'e',
    });
    expect(places).to.have.all.keys(
      'Rook.ts',
      'moves.ts',
      'step-1.ts',
      'part-2.ts',
      'runner.ts',
      'build/table.ts',
    );
    expect(sources.filter(({ helper }) => !helper).map(({ path }) => path)).to.deep.equal([
      'Rook.ts',
    ]);
  });

  it('does not guess between versions of a helper that is used', async () => {
    const files = { 'Util.java': 'class Util {}', 'Util-1.java': 'class Util { int x; }' };
    expect((await read({ ...files, 'Rook.java': ROOK })).places).to.have.all.keys(
      'Rook.java',
      'Util.java',
    );
    const used = { ...files, 'Rook.java': 'class Rook { Util u; }' };
    expect((await read(used)).choices).to.deep.equal(
      ['Util-1.java', 'Util.java'].map((path) => ({ file: 'Util.java', path })),
    );
    const { places } = await read(used, {}, { readAs: { 'Util.java': 'Util-1.java' } });
    expect(places).to.deep.equal({ 'Rook.java': 'Rook.java', 'Util.java': 'Util-1.java' });
  });

  it('keeps a second copy of a class if its file holds something that is used', async () => {
    const { places } = await read({
      'Rook.java': 'class Rook { Square s; }',
      'Bits.java': `${ROOK} class Square {}`,
    });
    expect(places).to.have.all.keys('Rook.java', 'Bits.java');
  });

  it('decodes, with notes', async () => {
    const { sources, notes } = await read({
      'rook.py': Buffer.from('\uFEFFa\r\nb', 'utf16le'),
      'knight.py': Buffer.from('é\rb', 'latin1'),
    });
    expect(sources.map(({ text }) => text)).to.deep.equal(['a\nb', 'é\nb']);
    expect(notes).to.deep.equal([
      'Decoded rook.py from UTF-16LE',
      'Decoded knight.py from Windows-1252',
      'Converted CRLF line endings in rook.py',
      'Converted CR line endings in knight.py',
    ]);
  });

  it('leaves work in two languages to a person, whichever has more files', async () => {
    const tie = { 'Rook.java': ROOK, 'rook.py': 'x' };
    expect((await read({ ...tie, 'knight.py': 'y' })).choices).to.eql([
      { language: 'java' },
      { language: 'python' },
    ]);
    expect((await read(tie)).problem).to.contain('Java (Rook.java) and in Python (rook.py)');
    expect((await read({ ...tie, 'rook.py': '' })).notes).to.eql([
      'Graded the Java files, since no work has been done in Python (rook.py)',
    ]);
    expect((await read(tie, {}, { language: 'java' })).language.id).to.equal('java');
    expect((await read(tie, {}, { readAs: { 'rook.py': 'rook.py' } })).language.id).to.equal(
      'python',
    );
  });

  it('says what it saw when it finds nothing, or cannot follow a choice', async () => {
    const files = { 'essay.docx': '' };
    const problemWith = async (answers) => (await read(files, {}, answers)).problem;
    expect(await problemWith({}))
      .to.contain('Rook.java, Knight.java (Java)')
      .and.contain('Handed in: essay.docx.');
    expect((await read({})).problem).to.contain('No files were handed in.');
    expect(await problemWith({ problem: 'The zip is damaged.' })).to.equal('The zip is damaged.');
    expect(await problemWith({ language: 'c' })).to.contain('java, typescript, python');
    expect(await problemWith({ readAs: { 'Rook.java': 'gone.java' } })).to.contain('gone.java');
    expect(await problemWith({ readAs: { 'Rook.c': 'essay.docx' } })).to.contain('Rook.c');
  });

  it('has limits, which unused files do not trip', async () => {
    const large = ' '.repeat(1024 * 1024) + ROOK;
    expect((await read({ 'Rook.java': large })).problem).to.contain('larger than 1 MB');
    expect((await read({ 'Rook.java': ROOK, 'Data.java': large })).places).to.have.all.keys(
      'Rook.java',
    );
    const many = (count) =>
      Object.fromEntries(
        Array.from({ length: count }, (_, n) => [`H${n}.java`, `H${n + 1} next;`]),
      );
    expect((await read({ ...many(250), 'Rook.java': 'H249 last;' })).places).to.have.all.keys(
      'Rook.java',
      'H249.java',
    );
    expect((await read({ ...many(250), 'Rook.java': 'H0 first;' })).problem).to.contain(
      'more than 200',
    );
    expect((await read(many(2001))).problem).to.contain('the limit is 2000');
  });
});
