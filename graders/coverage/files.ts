// The files that `katabook coverage` writes: Istanbul's JSON, LCOV and Istanbul's own pages.

import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import { createCoverageMap } from 'istanbul-lib-coverage';
import { createContext } from 'istanbul-lib-report';
import { create } from 'istanbul-reports';
import type { CoverageMap } from '../model/coverage';
import { UsageError } from '../model/errors';
import { decodeText } from '../system/decode';
import { unwritable, filesUnder, isFile } from '../system/files';
import { writeAtomically } from '../system/write-atomically';
import type { CoveredFile } from './index';

const JSON_FILE = 'coverage-final.json';

export interface FileGroup {
  /** The folder that its files stand under in the report. Empty where there is only one group. */
  label: string;
  /** Where the files were read from, which may be an archive. */
  folder: string;
  files: CoveredFile[];
}

interface ReportFile extends Pick<CoveredFile, 'text' | 'map'> {
  /** In the pages. */
  name: string;
  /** On disk, for other tools to read: the file itself where they can, and otherwise a copy. */
  path: string;
}

/** Paths in the LCOV file are relative to `cwd`, as nyc writes them. */
export function writeCoverage(groups: FileGroup[], out: string, cwd: string): void {
  // The JSON marks the folder as ours, so it is written first.
  const contents = new Map<string, string | Uint8Array>([[JSON_FILE, '']]);
  const taken = new Set<string>();
  const entries = groups.flatMap(({ label, folder, files }) =>
    files.map(({ file, text: given, map }): ReportFile => {
      const name = freeName(posix.join(label, file), taken);
      // Istanbul's pages turn these two characters into < and >, after escaping the rest.
      const text = given.replaceAll('\x01', '\ufffd').replaceAll('\x02', '\ufffd');
      const isUsable = name === posix.join(label, file) && holds(join(folder, file), text);
      if (!isUsable) contents.set(`sources/${name}`, text);
      return { name, text, map, path: isUsable ? join(folder, file) : join(out, 'sources', name) };
    }),
  );

  contents.set(JSON_FILE, `${JSON.stringify(mapsBy('path', entries))}\n`);
  for (const [name, bytes] of render(entries, cwd)) contents.set(name, bytes);

  const foreign = [...contents.keys()].find((name) => isFile(join(out, name)));
  if (foreign && !isFile(join(out, JSON_FILE))) {
    throw new UsageError(
      `${out} has a ${foreign} that is no coverage report, and would lose it. Give --out a folder of its own.`,
    );
  }
  try {
    for (const [name, content] of contents) writeAtomically(join(out, name), content);
  } catch (error) {
    throw unwritable(out, error, 'Choose another --out.');
  }
}

/** Makes a safe, unique name: Istanbul does not escape every name, and uses it as a path. */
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

function mapsBy(key: 'name' | 'path', entries: ReportFile[]): Record<string, CoverageMap> {
  return Object.fromEntries(
    entries.map((entry) => [entry[key], { ...structuredClone(entry.map), path: entry[key] }]),
  );
}

/** Istanbul writes straight to disk, so it is given a scratch folder. */
function render(entries: ReportFile[], cwd: string): [string, Uint8Array][] {
  const dir = mkdtempSync(join(tmpdir(), 'katabook-coverage-'));
  const contextBy = (key: 'name' | 'path'): ReturnType<typeof createContext> =>
    createContext({
      dir,
      coverageMap: createCoverageMap(mapsBy(key, entries)),
      sourceFinder: (wanted) => entries.find((entry) => entry[key] === wanted)?.text ?? '',
    });
  try {
    create('html').execute(contextBy('name'));
    create('lcovonly', { projectRoot: cwd }).execute(contextBy('path'));
    return filesUnder(dir).map((name) => [name, readFileSync(join(dir, name))]);
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}
