// An nbgrader assignment: the folder of its source notebooks, or one of them.

import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { UsageError } from '../../../model/errors';
import { stemOf } from '../../../model/paths';
import type { IpynbCell } from '../../../system/ipynb';
import type { NewFiles } from '../../init/create-files';
import type { Differences } from '../differences';
import type { DraftCase, ImportFormat } from '../format';
import { fileWith, type FoundNotebook, indentOf, notebooksIn, REFERENCE } from '../notebooks';
import { refuserFor, replacePassages, requirePython, settingsFor, STARTER } from '../notebooks';
import type { ImportSource } from '../source';

const CODE_STUB = ['# YOUR CODE HERE', 'raise NotImplementedError()'];
const TEXT_STUB = ['YOUR ANSWER HERE'];
const SOLUTION: [RegExp, RegExp] = [/BEGIN SOLUTION/, /END SOLUTION/];
const HIDDEN_TESTS: [RegExp, RegExp] = [/BEGIN HIDDEN TESTS/, /END HIDDEN TESTS/];
const MARK_SCHEME: [RegExp, RegExp] = [/BEGIN MARK SCHEME/, /END MARK SCHEME/];
/** A last statement that has no value, so that the cell cannot give partial credit. */
const GIVES_NOTHING =
  /^([\w.]*assert|(print|ok_|eq_|del|for|while|if|elif|else|with|except|finally)\b|\w+\s*=[^=])/;

export const nbgrader: ImportFormat = {
  id: 'nbgrader',
  name: 'an nbgrader assignment',

  async read(source, languages, differences) {
    const all = await notebooksIn(source);
    const folder = assignmentAmong(all.filter(isGraded), source);
    if (folder === undefined) return undefined;
    const found = all.filter((one) => isGraded(one) && folderOf(one) === folder);
    requirePython(source, found, languages);

    const files: NewFiles = new Map();
    const cases: DraftCase[] = [];
    const cells = found.flatMap(({ notebook }) => notebook.cells);
    const isRelease =
      cells.some(({ metadata }) => metadata.nbgrader?.checksum !== undefined) &&
      !cells.some(({ source }) => SOLUTION[0].test(source) || HIDDEN_TESTS[0].test(source));
    for (const { path, notebook } of found) {
      const name = posix.basename(path);
      const released = notebook.cells.map((cell, index) =>
        release(cell, refuserFor(source, path, index)),
      );
      files.set(STARTER + name, fileWith(notebook, released));
      if (!cells.some((cell) => isAnswer(cell) && isBlank(cell)))
        files.set(REFERENCE + name, fileWith(notebook, notebook.cells));
      const place = { file: found.length > 1 ? name : undefined, isRelease, differences };
      for (const [index, cell] of notebook.cells.entries()) {
        const testCase = caseOf(cell, released[index] as IpynbCell, place);
        if (testCase && cases.some((other) => other.name === testCase.name))
          refuserFor(source, path, index)(`has the id "${testCase.name}" twice`);
        if (testCase) cases.push(testCase);
      }
    }
    // As nbgrader does, it hands out whatever lies beside the notebooks.
    const beside = source.paths.filter(
      (path) => path.startsWith(folder) && !found.some((one) => one.path === path),
    );
    for (const path of beside.filter((one) => !/(^|\/)nbgrader_config\.py$|\.(pyc|db)$/.test(one)))
      files.set(STARTER + path.slice(folder.length), await source.bytes(path));

    if (isRelease)
      differences.add(
        'This is the version that students get, so it has no hidden tests. Import the one in source/ if you have it.',
      );
    const names = found.map(({ path }) => posix.basename(path));
    const code = cells.map(({ source }) => source);
    const slug = source.isSingleFile
      ? stemOf(names[0] ?? '')
      : posix.basename(folder) || source.name;
    return { slug, ...(await settingsFor(source, names, code, differences)), cases, files };
  },
};

function isGraded({ notebook }: FoundNotebook): boolean {
  return notebook.cells.some(({ metadata: { nbgrader } }) => nbgrader?.grade || nbgrader?.task);
}

const folderOf = ({ path }: FoundNotebook): string => path.replace(/[^/]*$/, '');

/** The assignment's folder. A whole course has copies of it in release/, submitted/ and more. */
function assignmentAmong(graded: FoundNotebook[], source: ImportSource): string | undefined {
  const folders = [...new Set(graded.map(folderOf))];
  const sources = folders.filter((folder) => /(^|\/)source\//.test(folder));
  const [first, ...others] = sources.length > 0 ? sources : folders;
  if (others.length === 0) return first;
  throw new UsageError(
    `${source.path} holds ${others.length + 1} nbgrader assignments. Give the folder of one, such as ${first || others[0]}.`,
  );
}

function isAnswer({ metadata }: IpynbCell): boolean {
  return metadata.nbgrader?.solution === true;
}

/** Whether nbgrader has taken the solution out already, which its checksum of an answer shows. */
function isBlank({ source, cell_type: type, metadata }: IpynbCell): boolean {
  const { checksum, grade, grade_id: id, points = 0 } = metadata.nbgrader ?? {};
  if (checksum === undefined || SOLUTION[0].test(source)) return false;
  const worth = grade ? String(points).replace(/^\d+$/, '$&.0') : '';
  const summed = `${source}${type}${grade ? 'True' : 'False'}TrueFalse${id}${worth}`;
  return (
    createHash('md5').update(summed).digest('hex') === checksum ||
    /# YOUR CODE HERE\s+raise NotImplementedError|^YOUR ANSWER HERE$/.test(source)
  );
}

/** The cell as students get it. */
function release(cell: IpynbCell, refuse: (reason: string) => never): IpynbCell {
  const stub = cell.cell_type === 'code' ? CODE_STUB : TEXT_STUB;
  const blank = (first: string): string[] => stub.map((line) => indentOf(first) + line);
  const isAllAnswer = isAnswer(cell) && !SOLUTION[0].test(cell.source) && !isBlank(cell);
  let source = isAllAnswer
    ? stub.join('\n')
    : replacePassages(cell.source, SOLUTION, blank, refuse);
  for (const secret of [HIDDEN_TESTS, MARK_SCHEME])
    source = replacePassages(source, secret, () => [], refuse);

  const { nbgrader: marks } = cell.metadata;
  const isLocked = !isAnswer(cell) && (marks?.grade || marks?.locked || marks?.task);
  const locks = {
    ...((isLocked || isAnswer(cell)) && { deletable: false }),
    ...(isLocked && { editable: false }),
  };
  return { ...cell, source, metadata: { ...cell.metadata, ...locks } };
}

interface Place {
  /** Only where the assignment has several notebooks. */
  file?: string;
  isRelease: boolean;
  differences: Differences;
}

function caseOf(cell: IpynbCell, released: IpynbCell, place: Place): DraftCase | undefined {
  const { file, isRelease, differences } = place;
  const { grade, task, grade_id: id, points = 0 } = cell.metadata.nbgrader ?? {};
  if (!id || !(grade || task)) return undefined;
  const name = file ? `${stemOf(file)}: ${id}` : id;
  const byHand = (why: string): DraftCase | undefined => {
    if (points === 0) return undefined;
    differences.add(why, name);
    return { name, points, manual: true };
  };
  if (task || isAnswer(cell) || cell.cell_type !== 'code')
    return byHand('A cell that is marked by hand waits for its mark, even if it is unanswered.');
  if (/^\s*#+\s*(HIDDEN\s+|HASHED\s+)*AUTOTEST\b/m.test(cell.source))
    return byHand('AUTOTEST lines are not expanded, so their cell is marked by hand.');
  if (isRelease && codeLines(cell.source).length === 0)
    return byHand('A test cell that holds no test is marked by hand.');

  const whole = { cell: cell.source.trimEnd() };
  const jupyter = (...tests: object[]): object => ({ in: file, at: id, tests });
  if (released.source === cell.source) return { name, points, jupyter: jupyter(whole) };
  if (codeLines(released.source).length === 0)
    return { name, points, hidden: true, jupyter: jupyter(whole) };

  // The whole cell decides. Where it may give partial credit, its visible part only informs.
  const last = codeLines(cell.source).findLast((line) => !/^[\s)\]}]/.test(line));
  const isAllOrNothing = GIVES_NOTHING.test(last ?? '');
  const visible = { name: 'Visible tests', cell: released.source.trimEnd() };
  return {
    name,
    points,
    ...(isAllOrNothing && { credit: 'all' }),
    jupyter: jupyter(
      { ...visible, ...(!isAllOrNothing && { points: 0 }) },
      { name: 'With the hidden tests', ...whole, hidden: true },
    ),
  };
}

function codeLines(source: string): string[] {
  return source.split('\n').filter((line) => !/^\s*(#|$)/.test(line));
}
