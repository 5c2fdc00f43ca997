// What importing nbgrader's and Otter's notebooks have in common.

import { posix } from 'node:path';
import type { Language } from '../../languages/language';
import { isNotebook } from '../../model/cells';
import { UsageError } from '../../model/errors';
import {
  type Ipynb,
  type IpynbCell,
  parseIpynb,
  withoutOutputs,
  writeIpynb,
} from '../../system/ipynb';
import type { Differences } from './differences';
import type { DraftExercise } from './format';
import type { ImportSource } from './source';

export const STARTER = 'exercises/starter/python/';
export const REFERENCE = 'solutions/python/';
export const SUPPORT = 'fixtures/support/python/';

/** nbgrader's time for a cell, and room for data frames and figures. */
const LIMITS = { seconds: 30, memoryMB: 1024, diskMB: 128 };

/** By the name that is imported. A guess could install a stranger's package, so only these are taken. */
const PACKAGES = new Map<string, string>([
  ...`altair babypandas datascience folium geopandas hypothesis ipywidgets matplotlib networkx nltk
    numpy openpyxl pandas plotly polars pytest requests scipy seaborn statsmodels sympy tensorflow
    torch tqdm xarray`
    .split(/\s+/)
    .map((name): [string, string] => [name, name]),
  ...Object.entries({
    bs4: 'beautifulsoup4',
    cv2: 'opencv-python-headless',
    // nose itself does not run on current Pythons.
    nose: 'pynose',
    PIL: 'pillow',
    pylab: 'matplotlib',
    skimage: 'scikit-image',
    sklearn: 'scikit-learn',
    yaml: 'PyYAML',
  }),
]);
const NOT_NEEDED = /^(otter[-_]grader|nbgrader|jupyter[\w-]*|notebook|ipykernel|nbconvert)\b/i;

export interface FoundNotebook {
  path: string;
  notebook: Ipynb;
}

/** The source's notebooks. One that is damaged is an error only where it alone was given. */
export async function notebooksIn(source: ImportSource): Promise<FoundNotebook[]> {
  const found: FoundNotebook[] = [];
  for (const path of source.paths.filter(isNotebook)) {
    const notebook = parseIpynb(await source.bytes(path));
    if (notebook) found.push({ path, notebook });
    else if (source.isSingleFile)
      throw source.problem(path, 'cannot be read as a notebook. Open it in Jupyter, and save it.');
  }
  return found;
}

export function requirePython(
  source: ImportSource,
  found: FoundNotebook[],
  asked: Language[],
): void {
  const other = asked.find(({ can }) => !can.includes('jupyter'));
  if (other) throw new UsageError(`${other.name} has no Jupyter notebooks. Leave out --language.`);
  for (const { path, notebook } of found) {
    const kernel = notebook.metadata.kernelspec?.language || 'python';
    if (!/python/i.test(kernel))
      throw source.problem(path, `is in ${kernel}, and only Python notebooks can be graded.`);
  }
}

/** The notebook with these cells, and with nothing that was saved from a run or a removed passage. */
export function fileWith(notebook: Ipynb, cells: IpynbCell[], metadata = {}): Buffer {
  const needsIds = Number(notebook.nbformat_minor) >= 5;
  const cleared = cells.map((cell, index) => {
    const shown = Object.entries(cell.attachments ?? {}).filter(([name]) =>
      [name, encodeURI(name)].some((spelled) => cell.source.includes(`attachment:${spelled}`)),
    );
    return {
      ...cell,
      id: needsIds ? (cell.id ?? `cell-${index + 1}`) : undefined,
      attachments: shown.length > 0 ? Object.fromEntries(shown) : undefined,
    };
  });
  const all = { ...notebook.metadata, celltoolbar: undefined, ...metadata };
  return writeIpynb(withoutOutputs({ ...notebook, cells: cleared, metadata: all }));
}

/** The exercise's settings. `code` is all that the notebooks and their tests run. */
export async function settingsFor(
  source: ImportSource,
  files: string[],
  code: string[],
  differences: Differences,
  required?: string[],
): Promise<Pick<DraftExercise, 'languages' | 'limits'>> {
  const list = source.paths.find((path) => posix.basename(path) === 'requirements.txt');
  const listed = (required ?? (list ? (await source.text(list)).split('\n') : []))
    .map((line) => line.replace(/(^|\s)#.*/, '').trim())
    .filter((line) => /^\w/.test(line) && !NOT_NEEDED.test(line));
  const imported = [...code.join('\n').matchAll(/^[\s>.]*(?:from +(\w+)|import +([\w., ]+))/gm)]
    .flatMap(([, from, names]) => (from ?? names ?? '').split(','))
    .flatMap((name) => PACKAGES.get(/\w+/.exec(name)?.[0] ?? '') ?? []);
  const nameOf = (line: string): string => line.toLowerCase().replace(/[^\w.-].*/, '');
  const unlisted = imported.filter((name) => !listed.map(nameOf).includes(nameOf(name)));
  const packages = [...new Set([...listed, ...unlisted])];

  differences.add(
    `Code can import only the standard library${packages.length > 0 ? ` and ${packages.join(', ')}` : ''}. Add any other package that students may use to "packages" in exercise.yaml.`,
  );
  differences.add(
    `Each statement and each test has ${LIMITS.seconds} s of processor time and ${LIMITS.memoryMB} MB. A missing package or an input() costs only its own statement, not its whole cell.`,
  );
  if (source.isSingleFile)
    differences.add(
      'Only the notebook was read. If it needs data files, import its folder, or put them in the starter.',
    );
  return {
    languages: { python: { files, ...(packages.length > 0 && { packages }) } },
    limits: LIMITS,
  };
}

/** The lines, with `replace` for each passage from a line with `begin` to one with `end`. */
export function replacePassages(
  text: string,
  [begin, end]: [RegExp, RegExp],
  replace: (firstLine: string) => string[],
  refuse: (reason: string) => never,
): string {
  let open: string | undefined;
  const lines = text.split('\n').flatMap((line) => {
    if (begin.test(line)) {
      if (open !== undefined) refuse(`has "${line.trim()}" twice, with no end between them`);
      open = line;
      return replace(line);
    }
    if (!end.test(line)) return open === undefined ? line : [];
    if (open === undefined) refuse(`has "${line.trim()}" with no beginning`);
    open = undefined;
    return [];
  });
  if (open !== undefined) refuse(`has "${open.trim()}" with no end`);
  return lines.join('\n');
}

export function refuserFor(
  source: ImportSource,
  path: string,
  index: number,
): (reason: string) => never {
  return (reason) => {
    throw source.problem(path, `${reason}, in cell ${index + 1}. Mend it, and import it again.`);
  };
}

export const indentOf = (line: string): string => /^\s*/.exec(line)?.[0] ?? '';
