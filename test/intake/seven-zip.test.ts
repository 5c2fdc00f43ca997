import { join } from 'node:path';
import sevenZip from '7z-wasm';
import { expect } from 'chai';
import { Archives } from '../../graders/intake/archives';
import { readSubmission } from '../../graders/intake/folder';
import { under } from '../support/downloads';
import { type Files, folderWith } from '../support/files';
import { opened, tarOf, textsOf } from './support';

const WORK = { 'Zoë/Rook.ts': 'rook '.repeat(99), 'Zoë/日本.ts': 'knight', 'Zoë/empty.ts': '' };

/** A text that starts with an arrow makes a link. */
async function packed(type: string, files: Files, ...options: string[]): Promise<Buffer> {
  const program = await sevenZip({ print: () => {} });
  const { FS } = program;
  FS.mkdir('/in');
  FS.chdir('/in');
  for (const folder of new Set(Object.keys(files).flatMap((path) => /.*\//.exec(path) ?? [])))
    FS.mkdir(folder);
  for (const [path, content] of Object.entries(files)) {
    if (typeof content === 'string' && content.startsWith('->')) FS.symlink(content.slice(2), path);
    else FS.writeFile(path, content);
  }
  const { exitCode } = process;
  program.callMain(['a', `-t${type}`, '-snl', '-mx1', ...options, '/out.bin', '*']);
  process.exitCode = exitCode;
  return Buffer.from(FS.readFile('/out.bin'));
}

const tarIn = async (type: string, files: Files) => packed(type, { 'a.tar': await tarOf(files) });
const readOne = (name: string, content: Uint8Array) =>
  readSubmission(join(folderWith({ [name]: content }), name));

describe('a 7z, or a tar in xz or bzip2', () => {
  it('is read, with its names as they were', async () => {
    const archives = {
      'a.7z': await packed('7z', WORK),
      'a.tar.xz': await tarIn('xz', WORK),
      'a.tar.bz2': await tarIn('bzip2', WORK),
    };
    for (const [name, bytes] of Object.entries(archives))
      expect(textsOf(await readOne(name, bytes)), name).to.eql(WORK);
  });

  it("may be a class's download", async () => {
    const work = { 'Rook.ts': 'rook' };
    const bytes = await packed('7z', { ...under('jo/', work), ...under('bo/', work) });
    const { texts } = await opened(join(folderWith({ 'class.7z': bytes }), 'class.7z'));
    expect(texts).to.eql({ jo: work, bo: work });
  });

  it('is refused with the cause when it is damaged, encrypted or has a link', async () => {
    const [plain, xz] = [await packed('7z', WORK, '-m0=copy'), await tarIn('xz', WORK)];
    const refused: [Buffer, RegExp][] = [
      [plain.subarray(0, -9), /damaged/],
      [Buffer.from(plain).fill('x', 40, 41), /damaged/],
      [xz.subarray(0, -9), /damaged/],
      [await packed('7z', WORK, '-psecret'), /encrypted/],
      [await packed('7z', WORK, '-psecret', '-mhe'), /encrypted/],
      [await packed('7z', { ...WORK, 'Zoë/Pawn.ts': '->Rook.ts' }), /Pawn.ts .*is a link/],
    ];
    for (const [bytes, cause] of refused)
      expect((await readOne('a.7z', bytes)).problem).to.match(cause);
  });

  it('is held to the limits on unpacking', async () => {
    const large = { 'a.bin': Buffer.alloc(600_000), 'b.bin': Buffer.alloc(600_000) };
    const refused: [Buffer, RegExp][] = [
      [await packed('7z', large), /limit of 1 MB unpacked/],
      [await tarIn('xz', large), /limit of 1 MB unpacked/],
      [await packed('7z', WORK), /limit of 2 entries/],
    ];
    for (const [bytes, cause] of refused) {
      const file = {
        kind: 'file',
        name: 'a',
        size: bytes.length,
        read: async () => bytes,
      } as const;
      const archives = new Archives({ archiveEntries: 2, unpackedMB: 1 });
      expect(await archives.open(file).catch(({ message }) => message)).to.match(cause);
    }
  });
});
