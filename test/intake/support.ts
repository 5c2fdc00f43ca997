import { gzipSync } from 'node:zlib';
import { Zip, ZipDeflate } from 'fflate';
import { type Headers, pack } from 'tar-stream';
import { readClass } from '../../graders/lms/downloads';
import type { RosterRow } from '../../graders/model/class';
import type { Exercise } from '../../graders/model/exercise';
import type { Submission } from '../../graders/model/submission';
import { zipFileWith } from '../support/downloads';
import type { Files } from '../support/files';

export function exerciseOf(languages: Record<string, string[]>): Exercise {
  const setups = Object.entries(languages).map(([id, files]) => [id, { files, optional: [] }]);
  return { id: 'chess', languages: Object.fromEntries(setups) } as Exercise;
}

export const CHESS = exerciseOf({
  typescript: ['Rook.ts', 'Knight.ts'],
  python: ['rook.py', 'knight.py'],
});

export function row(id: string, name: string, more: { aliases?: string[]; group?: string } = {}) {
  return { person: { id, name, aliases: more.aliases ?? [] }, group: more.group };
}

export function textsOf({ files }: Submission): Record<string, string> {
  return Object.fromEntries(files.map(({ path, bytes }) => [path, Buffer.from(bytes).toString()]));
}

/** Reads a download, zipped unless it is a path, and opens all its hand-ins at once. */
export async function opened(
  download: Files | string,
  query: { exercise?: Exercise; roster?: RosterRow[]; exclude?: string[] } = {},
) {
  const path = typeof download === 'string' ? download : zipFileWith(download);
  const { system, handIns, concerns, close } = await readClass(path, {
    exercise: CHESS,
    exclude: [],
    ...query,
  });
  const all = await Promise.all(
    handIns.map(async (handIn) => {
      const submission = await handIn.open();
      return { ...handIn, ...handIn.people[0]!, ...submission, texts: textsOf(submission) };
    }),
  );
  close();
  return {
    system,
    ids: handIns.flatMap(({ people }) => people.map(({ id }) => id)),
    of: Object.fromEntries(all.map((one) => [one.id, one])),
    texts: Object.fromEntries(all.map((one) => [one.id, one.problem ?? one.texts])),
    concerns: concerns.map(({ message }) => message),
  };
}

export interface ZipEntry {
  name: string;
  content?: string | Uint8Array;
  link?: boolean;
  extra?: Record<number, Uint8Array>;
  /** Changes its record in the zip's list, which starts the buffer. */
  patch?(record: Buffer): void;
}

/** A zip that ordinary tools would not write. */
export function oddZip(entries: ZipEntry[]): Buffer {
  const chunks: Uint8Array[] = [];
  const zip = new Zip((_, chunk) => chunks.push(chunk));
  for (const { name, content = '', link, extra } of entries) {
    const file = Object.assign(new ZipDeflate(name), { extra });
    if (link) Object.assign(file, { os: 3, attrs: 0o120777 << 16 });
    zip.add(file);
    file.push(Buffer.from(content), true);
  }
  zip.end();
  const bytes = Buffer.concat(chunks);
  let at = bytes.readUInt32LE(bytes.length - 6);
  for (const { patch } of entries) {
    const record = bytes.subarray(at);
    at += 46 + record.readUInt16LE(28) + record.readUInt16LE(30);
    patch?.(record);
  }
  return bytes;
}

export async function tarOf(files: Files, others: Headers[] = []): Promise<Buffer> {
  const tar = pack();
  for (const [name, content] of Object.entries(files)) tar.entry({ name }, Buffer.from(content));
  for (const header of others) tar.entry(header);
  tar.finalize();
  const chunks: Buffer[] = [];
  for await (const chunk of tar) chunks.push(chunk);
  return Buffer.concat(chunks);
}

export async function tgzOf(files: Files, others: Headers[] = []): Promise<Buffer> {
  return gzipSync(await tarOf(files, others));
}
