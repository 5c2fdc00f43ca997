// The files that `katabook coverage` writes: Istanbul's JSON, LCOV and a page.

import { mkdtempSync, readdirSync, readFileSync, rmdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, posix } from 'node:path';
import { createCoverageMap } from 'istanbul-lib-coverage';
import { createContext } from 'istanbul-lib-report';
import { create } from 'istanbul-reports';
import type { CoverageMap } from '../model/coverage';
import { UsageError } from '../model/errors';
import { decodeText } from '../system/decode';
import { unwritable, filesUnder, isFile, isFolder } from '../system/files';
import { hashOf } from '../system/hash';
import { writeAtomically } from '../system/write-atomically';
import type { CoveredFile } from './index';

const JSON_FILE = 'coverage-final.json';
/** The name and hash of each copy in `sources/`, so that the next report can remove them. */
const COPIES = '.copies.json';

export interface FileGroup {
  /** The folder that its files stand under in the report. Empty where there is only one group. */
  label: string;
  /** Where the files were read from, which may be an archive. */
  folder: string;
  files: CoveredFile[];
}

interface ReportFile extends Pick<CoveredFile, 'map'> {
  /** On disk, for other tools to read: the file itself where they can, and otherwise a copy. */
  path: string;
}

/** Paths in the LCOV file are relative to `cwd`, as nyc writes them. */
export function writeCoverage(groups: FileGroup[], page: string, out: string, cwd: string): void {
  // The JSON marks the folder as ours, so it is written first.
  const contents = new Map([[JSON_FILE, '']]);
  const copies = new Map<string, string>();
  const taken = new Set<string>();
  const entries = groups.flatMap(({ label, folder, files }) =>
    files.map(({ file, text, map }): ReportFile => {
      const name = freeName(posix.join(label, file), taken);
      const isUsable = name === posix.join(label, file) && holds(join(folder, file), text);
      if (!isUsable) copies.set(`sources/${name}`, text);
      return { map, path: isUsable ? join(folder, file) : join(out, 'sources', name) };
    }),
  );

  contents.set(JSON_FILE, `${JSON.stringify(mapsOf(entries))}\n`);
  contents.set('lcov.info', renderLcov(entries, cwd));
  contents.set('index.html', page);
  contents.set(COPIES, JSON.stringify([...copies].map(([name, text]) => [name, hashOf(text)])));
  for (const [name, text] of copies) contents.set(name, text);

  const foreign = [...contents.keys()].find((name) => isFile(join(out, name)));
  if (foreign && !isFile(join(out, JSON_FILE))) {
    throw new UsageError(
      `${out} has a ${foreign} that is no coverage report, and would lose it. Give --out a folder of its own.`,
    );
  }
  try {
    removeCopies(out, entries);
    for (const [name, content] of contents) writeAtomically(join(out, name), content);
  } catch (error) {
    throw unwritable(out, error, 'Choose another --out.');
  }
}

/** Removes the earlier report's copies, but none that somebody has edited or that this report is of. */
function removeCopies(out: string, entries: ReportFile[]): void {
  const list = isFile(join(out, COPIES)) ? readFileSync(join(out, COPIES), 'utf8') : '';
  const folder = join(out, 'sources');
  for (const name of isFolder(folder) ? filesUnder(folder) : []) {
    const path = join(folder, name);
    const listed = JSON.stringify([`sources/${name}`, hashOf(readFileSync(path, 'utf8'))]);
    if (!list.includes(listed) || entries.some((entry) => entry.path === path)) continue;
    rmSync(path);
    for (let at = dirname(path); at !== out && readdirSync(at).length === 0; at = dirname(at))
      rmdirSync(at);
  }
}

/** Makes a unique name that is safe as a path. */
function freeName(path: string, taken: Set<string>): string {
  const plain = path
    .split('/')
    .map((part) => part.replace(/^\.+$|^__proto__$|[^\p{L}\p{M}\p{N}._ ()-]/gu, '_'))
    .join('/');
  let name = plain;
  for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${copy}/${plain}`;
  taken.add(name.toLowerCase());
  return name;
}

function holds(path: string, text: string): boolean {
  if (!isFile(path)) return false;
  const decoded = decodeText(readFileSync(path));
  return !decoded.encoding && decoded.text.replaceAll('\r\n', '\n') === text;
}

function mapsOf(entries: ReportFile[]): Record<string, CoverageMap> {
  return Object.fromEntries(
    entries.map(({ path, map }) => [path, { ...structuredClone(map), path }]),
  );
}

/** Istanbul writes straight to disk, so it is given a scratch folder. */
function renderLcov(entries: ReportFile[], cwd: string): string {
  const dir = mkdtempSync(join(tmpdir(), 'katabook-coverage-'));
  try {
    const context = createContext({ dir, coverageMap: createCoverageMap(mapsOf(entries)) });
    create('lcovonly', { projectRoot: cwd }).execute(context);
    return readFileSync(join(dir, 'lcov.info'), 'utf8');
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}
