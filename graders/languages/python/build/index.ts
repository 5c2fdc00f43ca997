import { cellsOf } from '../../../model/cells';
import type { LanguageSetup } from '../../../model/exercise';
import { withoutExtension } from '../../../model/paths';
import type { Files, SourceFile } from '../../../model/submission';
import {
  MAX_REPLY_BYTES,
  MAX_VALUE_DEPTH,
  MAX_VALUE_ITEMS,
} from '../../../runtime/protocol/messages';
import { filesOf } from '../../files';
import type { CellCompiler, MeasuredBuild, Probe } from '../../language';
import type { BuiltFile, Checker } from './checker';
import { addCounters } from './measure';
import { missingPackages } from './missing-packages';

/** Python imports a package or a native module in preference to a source of the same name. */
const BEFORE_SOURCE = /(\/__init__\.py|(\.[\w-]+)?\.(so|pyd))$/;
/** A declaration of encoding, which counts on the first two lines. */
const CODING = /^((?:[ \t\f]*(?:#.*)?(?:\r\n?|\n))??[ \t\f]*#.*?coding[:=][ \t]*)([-\w.]+)/;
const CONFTEST = /(^|\/)conftest\.py$/;
const VALUE_LIMITS = { depth: MAX_VALUE_DEPTH, items: MAX_VALUE_ITEMS, bytes: MAX_REPLY_BYTES };

export async function build(
  checker: Checker,
  version: string,
  { sources, data }: Files,
  setup: LanguageSetup,
  isMeasured: boolean,
  probe?: Probe,
): Promise<MeasuredBuild> {
  const texts = sources.map(({ path, text }) => ({ path, text: asPythonReadsIt(text) }));
  const all = (await checker.build(texts)).map((built, index) => {
    return { ...texts[index]!, source: sources[index]!, built };
  });
  for (const { source, built } of all.filter(({ built }) => built.errors.length > 0)) {
    const { refuseNewerSyntax } = require('./newer-syntax') as typeof import('./newer-syntax');
    await refuseNewerSyntax(source, built, sources, version);
  }
  const own = all.filter(({ source }) => source.origin === 'student' && !source.suite);
  const { measured, counters } = await addCounters(checker, isMeasured ? own : []);
  // Python reports steps by itself, so that probe needs nothing in the code.
  for (const { path, built } of probe === 'loops' ? own : []) {
    if (built.text !== undefined)
      built.code = (await checker.watch({ path, text: built.text })).code;
  }

  const hasSuite = sources.some(({ suite }) => suite);
  const expected = new Set([...setup.files, ...setup.optional].map(withoutExtension));
  const files = all.map(({ path, source, built }) => ({
    ...built,
    path,
    shownAs: source.shownAs,
    fromCourse: source.origin === 'course',
    expected: source.origin === 'course' || expected.has(withoutExtension(path)),
    // The course's conftest.py is part of any suite, even where it lies among the support files.
    isSuite: !!source.suite || (hasSuite && source.origin === 'course' && CONFTEST.test(path)),
    runsSkipped: source.runsSkipped,
    text: textOnDisk(source, built),
  }));
  // The course's tests stay off the disk, since one file may hold both visible and hidden ones.
  const laid = filesOf(files.filter(({ isSuite, fromCourse }) => !(isSuite && fromCourse)));
  return {
    program: { files, valueLimits: VALUE_LIMITS, counters },
    measured,
    unmeasured: [],
    files: [...data, ...laid].filter(({ path }) => !wouldReplaceCode(path, sources)),
    noReplay: files.some(({ seesAddresses, text }) => seesAddresses || cellsOf(text).length > 0),
    notes: [],
    missingPackages: missingPackages(all, setup),
    errors: files.flatMap(({ path, errors }) => errors.map((error) => ({ file: path, ...error }))),
  };
}

/** Bytecode, and whatever would be imported in place of one of the course's files. */
function wouldReplaceCode(path: string, sources: SourceFile[]): boolean {
  const hidden = path.replace(BEFORE_SOURCE, '.py');
  const hidesCourse = sources.some((one) => one.origin === 'course' && one.path === hidden);
  return /\.pyc$/i.test(path) || (hidden !== path && hidesCourse);
}

/** It is laid as UTF-8, so it must not tell a child process that it is anything else. */
function textOnDisk(source: SourceFile, { errors, text }: BuiltFile): string {
  return ((errors.length > 0 && text) || source.text)
    .replace(/^\uFEFF/, '')
    .replace(CODING, (all, start: string, name: string) =>
      /^utf-?8$/i.test(name) ? all : `${start}utf-8`,
    )
    .toWellFormed();
}

/** A notebook's variables live in the agent, so there is nothing to remember between cells. */
export function cellCompiler(checker: Checker): CellCompiler {
  return {
    async compile(source, name) {
      const compiled = await checker.cell(name, asPythonReadsIt(source));
      if ('code' in compiled) return { cell: { name, code: compiled.code } };
      return { errors: compiled.errors.map((error) => ({ file: name, ...error })) };
    },
  };
}

function asPythonReadsIt(text: string): string {
  return text
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .toWellFormed();
}
