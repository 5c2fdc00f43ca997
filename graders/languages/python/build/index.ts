import type { LanguageSetup, TextFile } from '../../../model/exercise';
import type { SourceFile } from '../../../model/submission';
import {
  MAX_REPLY_BYTES,
  MAX_VALUE_DEPTH,
  MAX_VALUE_ITEMS,
} from '../../../runtime/protocol/messages';
import type { MeasuredBuild } from '../../language';
import { describeLeftOut, mayBeImported } from '../../../analysis/left-out';
import type { Span } from '../../../analysis/program-statements';
import type { Checker, Compilable, Position } from './checker';
import { compileMeasured } from './measure';
import { programStatements } from './top-level';

/** Where an object lies gives a set of them its order. */
const SEES_ADDRESSES = /(?<![\w.])(set|frozenset|id|hash)\(/;
const VALUE_LIMITS = { depth: MAX_VALUE_DEPTH, items: MAX_VALUE_ITEMS, bytes: MAX_REPLY_BYTES };

export async function build(
  checker: Checker,
  sources: SourceFile[],
  setup: LanguageSetup,
  isMeasured: (source: SourceFile) => boolean = () => false,
): Promise<MeasuredBuild> {
  const texts = sources.map(({ path, text }) => ({ path, text: asPythonReadsIt(text) }));
  const checked = await checker.check(texts);
  const sound = texts.flatMap(({ path }, index) => {
    const text = checked[index]?.text;
    return text === undefined ? [] : [{ path, text }];
  });
  const spans = await programStatements(sound);
  const suites = suitesAmong(sources);
  // A suite's top level is its tests, and that of its helpers sets them up.
  if (suites.length > 0) for (const { path } of [...suites, ...setup.support]) spans.delete(path);
  const { codeOf, measured, counters } = await compileMeasured(
    checker,
    sound.map((file) => without(file, spans.get(file.path))),
    texts.filter((_, index) => isMeasured(sources[index] as SourceFile)),
  );

  const expected = new Set([...setup.files, ...setup.optional]);
  const files = sources.map(({ path, shownAs, origin }, index) => ({
    path,
    shownAs,
    fromCourse: origin === 'course',
    expected: origin === 'course' || expected.has(path),
    errors: [],
    ...checked[index],
    ...codeOf.get(path),
    text: texts[index]?.text,
    // The agent compiles a suite itself, since pytest rewrites its assertions.
    ...(suites.some((suite) => suite.path === path) && {
      isSuite: true,
      suiteText: checked[index]?.text,
    }),
  }));
  return {
    program: { files, valueLimits: VALUE_LIMITS, counters },
    measured,
    unmeasured: [],
    files: [],
    noReplay: sources.some(({ text }) => SEES_ADDRESSES.test(text)),
    notes: sources
      .filter(({ path }) => mayBeImported(path, sources, setup))
      .flatMap((source) => noteOnImport(source, spans.get(source.path))),
    errors: files.flatMap(({ path, errors }) => errors.map((error) => ({ file: path, ...error }))),
  };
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

function without(file: TextFile, spans: Span[] = []): Compilable {
  const position = (offset: number, line: number): Position => {
    const lineStart = offset === 0 ? 0 : file.text.lastIndexOf('\n', offset - 1) + 1;
    return [line, Buffer.byteLength(file.text.slice(lineStart, offset))];
  };
  return {
    ...file,
    leaveOut: spans.map((span) => [
      position(span.start, span.line),
      position(span.end, span.endLine),
    ]),
  };
}

function noteOnImport({ origin, shownAs }: SourceFile, spans: Span[] = []): string[] {
  if (origin === 'course' || spans.length === 0) return [];
  return [`${describeLeftOut(shownAs, spans)} Put such code under if __name__ == "__main__":`];
}
