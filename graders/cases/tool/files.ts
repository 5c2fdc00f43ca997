// What lies in a tool's working folder. Nothing that was handed in may change how the tool behaves.

import { posix } from 'node:path';
import { OutlinedCode } from '../../analysis/rules/code';
import { filesOf } from '../../languages/files';
import { isNotebook } from '../../model/cells';
import { type BinaryFile, dataOf, namedFiles } from '../../model/exercise';
import { stemOf } from '../../model/paths';
import type { Files, SourceFile } from '../../model/submission';
import { isAmong } from '../common/sources';
import type { SuiteContext } from '../suite-context';
import { FINDING_FORMATS } from './formats';
import type { Tool } from './spec';

/** Besides these, intake leaves out names that start with a dot, and the settings of pytest and the like. */
const SETTINGS = new RegExp(
  `(^|/)(${[
    /(gnu|bsd)?makefile|[^/]*\.(mk|d|cmake|supp|ok|gradle(\.kts)?)|CMakeLists\.txt|pom\.xml|build\.xml/,
    /(conftest|sitecustomize|usercustomize)\.py|[^/]*\.(config|workspace)\.([cm]?[jt]s|json)/,
    /package(-lock)?\.json|[jt]sconfig[^/]*\.json|biome\.jsonc?|CPPLINT\.cfg|compile_(flags|commands)\.\w+/,
    /[^/]*suppressions[^/]*\.(xml|json)/,
  ]
    .map(({ source }) => source)
    .join('|')})$`,
  'i',
);

export interface ToolFiles {
  laid: BinaryFile[];
  /** The student's sources among them. */
  own: SourceFile[];
  /** The paths of those that are the exercise's. */
  supplied: string[];
}

export async function filesFor(
  tool: Tool,
  files: Files,
  context: SuiteContext,
): Promise<ToolFiles> {
  const { setup, testCase } = context;
  const { inputs } = testCase;
  const named = namedFiles(setup);
  const fromCourse = dataOf(setup).supplied.map(({ path }) => path);
  // `make test` does nothing beside a file named test.
  const words = new Set(tool.run.toLowerCase().match(/[\w-]+(?![\w.-])/g));
  const steers = (path: string): boolean => SETTINGS.test(path) || words.has(path.toLowerCase());
  const isLinter = FINDING_FORMATS[tool.report] !== undefined;

  const sources = (await reached(files.sources, context)).filter(
    ({ path, helper }) => !helper || !(SETTINGS.test(path) || runsAsModule(path, tool)),
  );
  const data = files.data.filter(
    ({ path }) =>
      isInside(path) &&
      // A linter would find everything twice, in a notebook and in the source that is made of it.
      !(isLinter && isNotebook(path)) &&
      (named.includes(path) ||
        fromCourse.includes(path) ||
        // A linter runs none of the code, so it needs no data.
        !(isLinter || steers(path) || isAmongInputs(path, inputs))),
  );
  const isReport = ({ path }: { path: string }): boolean => overlap(path, tool.from);
  const isFree = (file: { path: string }): boolean =>
    !isReport(file) && !inputs.some(({ path }) => overlap(path, file.path));
  const laidSources = sources.filter(isFree);
  const own = laidSources.filter(({ origin }) => origin === 'student');
  return {
    laid: [
      ...data.filter(isFree),
      ...filesOf(laidSources),
      ...inputs.filter((file) => !isReport(file)),
    ],
    own: own.toSorted((a, b) => (a.path < b.path ? -1 : 1)),
    supplied: [
      ...[...laidSources.filter((source) => !own.includes(source)), ...inputs].map(
        ({ path }) => path,
      ),
      ...fromCourse.filter((path) => !named.includes(path)),
    ],
  };
}

/** The exercise's sources that were not handed in. */
export function missingFrom({ sources }: Files, { setup, ownTests }: SuiteContext): string[] {
  const paths = sources.map(({ path }) => path);
  return setup.files.filter((path) => !ownTests.includes(path) && !isAmong(paths, { path }));
}

/** Leaves out the extra sources that the student's code does not use, which could stand in for a library. */
async function reached(sources: SourceFile[], { language }: SuiteContext): Promise<SourceFile[]> {
  if (!language.can.includes('rules') || !sources.some(({ helper }) => helper)) return sources;
  const files = await Promise.all(
    sources.map(async (source) => ({
      source,
      outline: await language.outline(source.path, source.text),
    })),
  );
  // A linker joins sources that never name each other.
  const isLinked = ({ path }: SourceFile): boolean =>
    language.roleOf?.(posix.extname(path)) === 'source';
  const start = files.filter(
    ({ source }) => source.origin === 'student' && (!source.helper || isLinked(source)),
  );
  const code = new OutlinedCode({ language, sources, missing: [], errors: [] }, files);
  const used = new Set(code.reachedFrom(start).map(({ source }) => source));
  return sources.filter((source) => !source.helper || used.has(source));
}

/** `python -m ruff` would run a ruff.py. */
function runsAsModule(path: string, { run }: Tool): boolean {
  const top = stemOf(path.split('/')[0] as string);
  return Array.from(run.matchAll(/\s-m\s*(\w+)/g), ([, name]) => name).includes(top);
}

/** A runner may take every file in the folder of its tests. */
function isAmongInputs(path: string, inputs: BinaryFile[]): boolean {
  const folder = posix.dirname(path);
  return folder !== '.' && inputs.some((input) => posix.dirname(input.path) === folder);
}

function isInside(path: string): boolean {
  return !path.startsWith('../');
}

/** Whether one is the other or lies in it. Case is ignored, as on Windows and macOS. */
function overlap(one: string, other: string | undefined): boolean {
  if (other === undefined) return false;
  const [a, b] = [one, other].map((path) => `${path.toLowerCase()}/`) as [string, string];
  return a.startsWith(b) || b.startsWith(a);
}
