import { readdirSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { crc32, gzipSync } from 'node:zlib';
import { expect } from 'chai';
import { readSubmission } from '../../graders/intake/folder';
import { ArchiveBudget } from '../../graders/intake/limits';
import { under, zipOf } from '../support/downloads';
import { type Files, folderWith } from '../support/files';
import { oddZip, tarOf, textsOf, tgzOf, type ZipEntry } from './support';

const MB = 1024 * 1024;
const WORK = { 'Rook.ts': 'rook', 'Knight.ts': 'knight' };
const ROOK = { name: 'Rook.ts', content: 'rook '.repeat(50) };

const read = (files: Files) => readSubmission(folderWith(files));
const readOne = (name: string, content: string | Uint8Array) =>
  readSubmission(join(folderWith({ [name]: content }), name));
const zipProblem = async (...entries: ZipEntry[]) =>
  (await readOne('work.zip', oddZip(entries))).problem;
const declaring = (size: number) => (record: Buffer) => record.writeUInt32LE(size, 24);
const many = (count: number, prefix: string) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`${prefix}${n}.js`, '']));

/** Changes a byte of a tar's header, and mends the checksum. The size is in octal, from 124. */
function withHeaderByte(tar: Buffer, at: number, byte: string): Buffer {
  const bytes = Buffer.from(tar);
  const header = bytes.subarray(at - (at % 512)).subarray(0, 512);
  bytes.write(byte, at, 'latin1');
  const checksum = header.fill(' ', 148, 156).reduce((sum, one) => sum + one, 0);
  header.write(`${checksum.toString(8).padStart(6, '0')}\0`, 148);
  return bytes;
}

describe('reading one submission', () => {
  it('takes a folder, a single file, or any kind of archive, and writes nothing', async () => {
    expect(textsOf(await read(WORK))).to.eql(WORK);
    expect(textsOf(await readOne('Rook.ts', 'rook'))).to.eql({ 'Rook.ts': 'rook' });
    const archives = {
      'a.ZIP': zipOf(WORK),
      'a.tar': await tarOf(under('./', WORK), [{ name: './', type: 'directory' }]),
      'a.tar.gz': await tgzOf(WORK),
      'a.tar-1.gz': await tgzOf(WORK),
      'a.tgz': await tgzOf(WORK),
      'renamed.zip': await tgzOf(WORK),
      'renamed.rar': zipOf(WORK),
    };
    const folder = folderWith(archives);
    for (const name of Object.keys(archives)) {
      const submission = await readSubmission(join(folder, name));
      expect(textsOf(submission), name).to.eql(WORK);
      expect(submission.notes).to.eql([`Unpacked ${name}`]);
    }
    expect(readdirSync(folder)).to.have.members(Object.keys(archives));
  });

  it('says what to give when the path is absent', async () => {
    const error = await readSubmission(join(folderWith(), 'gone')).catch((thrown) => thrown);
    expect(error.name).to.equal('UsageError');
    expect(error.message).to.match(/gone cannot be read: it does not exist\. Give/);
  });

  it('opens archives inside archives, and keeps those with neighbours apart', async () => {
    const inner = zipOf({ 'hw/deep.tgz': await tgzOf({ 'Rook.ts': 'old' }) });
    const submission = await read({ 'Rook.ts': 'new', 'old.zip': inner, 'lib.jar': zipOf(WORK) });
    expect(textsOf(submission)).to.eql({ 'Rook.ts': 'new', 'old.zip/hw/Rook.ts': 'old' });
  });

  it('passes over clutter and huge files without reading them', async () => {
    const zip = oddZip([
      ROOK,
      { name: 'demo.mp4', patch: declaring(4000 * MB) },
      { name: 'data.csv', patch: declaring(4000 * MB) },
      { name: 'node_modules/.bin/tsc', link: true },
      { name: '.git/HEAD' },
      { name: '__MACOSX/._Rook.ts' },
      { name: 'venv/pyvenv.cfg' },
      { name: 'venv/lib64', link: true },
      { name: 'venv/bin/python', link: true },
      { name: 'venv/helper.py', content: 'kept' },
      { name: 'old-env/bin/activate' },
      { name: 'old-env/lib/os.py', link: true },
      { name: 'conda/conda-meta/history' },
      { name: 'conda/ssl/cert.pem', link: true },
    ]);
    const submission = await readOne('work.zip', zip);
    expect(textsOf(submission)).to.have.all.keys('Rook.ts', 'venv/helper.py');
    expect(submission.unread).to.eql(['data.csv', 'demo.mp4']);

    const heavy = { ...WORK, ...many(11_000, 'node_modules/a/'), 'shot.png': 'x'.repeat(9 * MB) };
    const link = { name: 'node_modules/.bin/a', type: 'symlink', linkname: '../a' } as const;
    expect(textsOf(await readOne('work.tgz', await tgzOf(heavy, [link])))).to.eql(WORK);
  });

  it('names what was handed in when none of it is code', async () => {
    expect((await read({ 'report.pdf': '%PDF' })).problem).to.match(/only report\.pdf/);
  });

  it('never follows a link in a folder, and refuses where work could be behind it', async () => {
    const elsewhere = folderWith({ 'Knight.ts': 'secret' });
    const linked = (name: string, target: string) => {
      const folder = folderWith({ 'Rook.ts': 'rook' });
      symlinkSync(target, join(folder, name));
      return readSubmission(folder);
    };
    const file = join(elsewhere, 'Knight.ts');
    expect((await linked('Knight.ts', file)).problem).to.match(/^Knight\.ts is a link/);
    expect((await linked('src', elsewhere)).problem).to.match(/^src is a link/);
    for (const [name, target] of Object.entries({ 'a.txt': file, LICENSE: file, loop: '.' })) {
      const submission = await linked(name, target);
      expect(textsOf(submission)).to.eql({ 'Rook.ts': 'rook' });
      expect(submission.notes.join()).to.include(`Left out ${name}`);
    }
    expect((await linked('venv', elsewhere)).problem).to.equal(undefined);
  });

  it('refuses entries that point outside, and links', async () => {
    for (const name of ['../x.ts', 'a/../../x', '/etc/x', 'C:\\x.ts', '..\\x', '.git/../../x']) {
      expect(await zipProblem(ROOK, { name }), name).to.match(/in work\.zip points outside/);
      const tar = await readOne('work.tar', await tarOf({ ...WORK, [name]: '' }));
      expect(tar.problem, name).to.match(/points outside/);
      expect(tar.files).to.eql([]);
    }
    expect(await zipProblem(ROOK, { name: 'Knight.ts', link: true })).to.match(/is a link/);
    for (const type of ['link', 'symlink', 'fifo'] as const) {
      const tar = await tarOf(WORK, [{ name: 'x', type, linkname: 'Rook.ts' }]);
      expect((await readOne('w.tar', tar)).problem).to.match(/is a link|not an ordinary file/);
    }
  });

  it('names the cause for an archive that cannot be read', async () => {
    const patched = (patch: ZipEntry['patch']) => zipProblem({ ...ROOK, patch });
    expect(await patched((record) => (record[8]! |= 1))).to.match(/encrypted/);
    expect(await patched((record) => (record[10] = 9))).to.match(/Deflate64/);
    expect(await patched((record) => (record[16]! ^= 1))).to.match(/damaged/);
    expect(await patched((record) => (record[0] = 0))).to.match(/damaged/);
    const tar = await tarOf(WORK);
    const broken = {
      'a.rar': ['Rar!\x1a\x07', /RAR format/],
      'a.7z': [Buffer.from('7z\xbc\xaf\x27\x1c', 'latin1'), /damaged/],
      'a.zip': ['just text', /not an archive/],
      'empty.zip': ['', /empty file/],
      'cut.zip': [zipOf(WORK).subarray(0, 90), /damaged/],
      'cut.tar': [tar.subarray(0, 514), /damaged/],
      'cut-between.tar': [tar.subarray(0, 1024), /damaged/],
      'cut.tgz': [gzipSync(tar).subarray(0, 60), /damaged/],
      'Rook.ts.gz': [gzipSync('rook'), /damaged/],
    } as const;
    for (const [name, [content, cause]] of Object.entries(broken))
      expect((await read({ ...WORK, [name]: content })).problem, name).to.match(cause);
  });

  it('refuses two different sources under one name, but not two equal ones', async () => {
    expect(await zipProblem(ROOK, { name: 'Rook.ts', content: 'other' })).to.match(/twice/);
    expect(await zipProblem({ name: 'é.ts' }, { ...ROOK, name: 'e\u0301.ts' })).to.match(/twice/);
    expect(await zipProblem(ROOK, ROOK)).to.equal(undefined);
  });

  it('reads names in any encoding, and with either slash', async () => {
    const unflagged = (record: Buffer) => record.writeUInt16LE(record.readUInt16LE(8) & ~0x800, 8);
    const field = Buffer.concat([Buffer.from([1, 0, 0, 0, 0]), Buffer.from('ж.ts')]);
    field.writeUInt32LE(crc32('_.ts'), 1);
    const zip = oddZip([
      { name: 'ü.ts', patch: unflagged },
      { name: 'è.ts', patch: (record) => record.set([0x82, 0x82], 46) },
      { name: '_.ts', extra: { 0x7075: field } },
      { name: 'stale.ts', extra: { 0x7075: field } },
      { name: 'src\\n\u0303.ts' },
    ]);
    const names = ['ü.ts', 'éé.ts', 'ж.ts', 'stale.ts', 'src/ñ.ts'];
    expect(textsOf(await readOne('a.zip', zip))).to.have.all.keys(names);
    const files = Object.fromEntries(names.map((name) => [name, '']));
    expect(textsOf(await readOne('a.tar', await tarOf(files)))).to.have.all.keys(names);
  });

  it('gives the files whole or a problem, wherever an archive is corrupted', async () => {
    for (const archive of [zipOf(WORK), await tgzOf(WORK)]) {
      for (const at of archive.keys()) {
        for (const mask of [0x01, 0x20, 0x7c, 0x80]) {
          const bytes = Buffer.from(archive);
          bytes[at]! ^= mask;
          const submission = await readOne('work.zip', bytes);
          if (submission.problem) expect(submission.problem).to.include('work.zip');
          else expect(textsOf(submission), `byte ${at} ^ ${mask}`).to.eql(WORK);
        }
      }
    }
  });

  it('refuses a tar whose long name has no readable length', async () => {
    const tar = await tarOf({ 'Rook.ts': 'rook', 'é.ts': '' });
    const { problem } = await readOne('work.tar', withHeaderByte(tar, 1024 + 124, 'x'));
    expect(problem).to.match(/damaged/);
  });

  describe('limits', () => {
    it('refuses a source that is too large, wherever it is', async () => {
      const folder = folderWith(WORK);
      truncateSync(join(folder, 'Rook.ts'), 9 * MB);
      expect((await readSubmission(folder)).problem).to.match(/^Rook\.ts is larger than 8 MB/);
      const tgz = await tgzOf({ 'Rook.ts': Buffer.alloc(9 * MB) });
      expect((await readOne('a.tgz', tgz)).problem).to.match(/larger than 8 MB/);
      expect(await zipProblem({ ...ROOK, patch: declaring(9 * MB) })).to.match(/larger than 8/);
    });

    it('stops inflating at the size that an entry declares', async () => {
      const liar = { name: 'Rook.ts', content: Buffer.alloc(9 * MB), patch: declaring(10) };
      expect(await zipProblem(liar)).to.match(/damaged/);
    });

    it('adds up sources across archives', async () => {
      const zip = zipOf({ 'a.ts': Buffer.alloc(8 * MB) });
      const copies = Object.fromEntries([...'123456789'].map((n) => [`${n}.zip`, zip]));
      expect((await read(copies)).problem).to.match(/64 MB of source files/);
    });

    it('refuses what would unpack too large before inflating it', async () => {
      const inner = { name: 'inner.zip', patch: declaring(513 * MB) };
      expect(await zipProblem(inner)).to.match(/512 MB unpacked/);
      const header = withHeaderByte(await tarOf({ 'a.bin': '' }), 124, '1').subarray(0, 512);
      expect((await readOne('a.tgz', gzipSync(header))).problem).to.match(/512 MB unpacked/);
      expect((await readOne('a.tgz', gzipSync(Buffer.alloc(4 * MB)))).problem).to.match(/damaged/);
    });

    it('keeps one budget for all levels', () => {
      const budget = new ArchiveBudget({ archiveEntries: 10, unpackedMB: 1 });
      budget.spendEntries(10);
      budget.spendBytes(MB);
      expect(() => budget.spendEntries(1)).to.throw(/limit of 10 entries/);
      expect(() => budget.spendBytes(1)).to.throw(/limit of 1 MB/);
    });

    it('refuses too many files and too deep a nesting', async () => {
      const half = zipOf(many(5001, 'f'));
      expect((await read({ 'a.zip': half, 'b.zip': half })).problem).to.match(/10000 files/);
      expect((await read(under('a/'.repeat(33), WORK))).problem).to.match(/32 folders/);
      const nested = (depth: number): Files =>
        depth === 0 ? WORK : { 'in.zip': zipOf(nested(depth - 1)) };
      expect(textsOf(await read(nested(4)))).to.eql(WORK);
      expect((await read(nested(5))).problem).to.match(/4 archives inside each other/);
    });
  });
});
