import type { LanguageSetup } from '../../../model/exercise';
import type { Files, SourceFile } from '../../../model/submission';
import {
  MAX_REPLY_BYTES,
  MAX_VALUE_DEPTH,
  MAX_VALUE_ITEMS,
} from '../../../runtime/protocol/messages';
import { filesOf } from '../../files';
import type { MeasuredBuild } from '../../language';
import type { Checked, Checker } from './checker';
import { compileMeasured } from './measure';

/** Python imports a package or a native module in preference to a source of the same name. */
const BEFORE_SOURCE = /(\/__init__\.py|(\.[\w-]+)?\.(so|pyd))$/;
/** A declaration of encoding, which counts on the first two lines. */
const CODING = /^((?:[ \t\f]*(?:#.*)?(?:\r\n?|\n))??[ \t\f]*#.*?coding[:=][ \t]*)([-\w.]+)/;
const VALUE_LIMITS = { depth: MAX_VALUE_DEPTH, items: MAX_VALUE_ITEMS, bytes: MAX_REPLY_BYTES };

export async function build(
  checker: Checker,
  { sources, data }: Files,
  setup: LanguageSetup,
  isMeasured: (source: SourceFile) => boolean = () => false,
): Promise<MeasuredBuild> {
  const texts = sources.map(({ path, text }) => ({ path, text: asPythonReadsIt(text) }));
  const checked = await checker.check(texts);
  for (const [index, source] of sources.entries()) {
    if (!checked[index]?.errors.length) continue;
    const { refuseNewerSyntax } = require('./newer-syntax') as typeof import('./newer-syntax');
    await refuseNewerSyntax(source, checked[index], sources, checker.version);
  }
  const sound = texts.flatMap(({ path }, index) => {
    const text = checked[index]?.text;
    return text === undefined ? [] : [{ path, text }];
  });
  const { codeOf, measured, counters } = await compileMeasured(
    checker,
    sound,
    texts.filter((_, index) => isMeasured(sources[index] as SourceFile)),
  );

  const suites = suitesAmong(sources);
  const expected = new Set([...setup.files, ...setup.optional]);
  const files = sources.map((source, index) => ({
    path: source.path,
    shownAs: source.shownAs,
    fromCourse: source.origin === 'course',
    expected: source.origin === 'course' || expected.has(source.path),
    isSuite: suites.includes(source),
    ...(checked[index] as Checked),
    ...codeOf.get(source.path),
    text: textOnDisk(source, checked[index] as Checked),
  }));
  // The course's tests stay off the disk, since one file may hold both visible and hidden ones.
  const laid = filesOf(files.filter(({ isSuite, fromCourse }) => !(isSuite && fromCourse)));
  return {
    program: { files, valueLimits: VALUE_LIMITS, counters },
    measured,
    unmeasured: [],
    files: [...data, ...laid].filter(({ path }) => !wouldReplaceCode(path, sources)),
    noReplay: files.some(({ seesAddresses }) => seesAddresses),
    notes: [],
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
function textOnDisk(source: SourceFile, { errors, text }: Checked): string {
  return ((errors.length > 0 && text) || source.text)
    .replace(/^\uFEFF/, '')
    .replace(CODING, (all, start: string, name: string) =>
      /^utf-?8$/i.test(name) ? all : `${start}utf-8`,
    )
    .toWellFormed();
}

/** The course's conftest.py is part of any suite, even where it lies among the support files. */
function suitesAmong(sources: SourceFile[]): SourceFile[] {
  const isConftest = ({ path, origin }: SourceFile): boolean =>
    origin === 'course' && /(^|\/)conftest\.py$/.test(path);
  if (!sources.some(({ suite }) => suite)) return [];
  return sources.filter((source) => source.suite || isConftest(source));
}

export function asPythonReadsIt(text: string): string {
  return text
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .toWellFormed();
}
