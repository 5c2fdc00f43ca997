// The compiler finds the sites in code that has already compiled, so it knows their types. Their
// counters go in as text, within the lines that are there, and the result is compiled again.

import type { MeasuredFile } from '../../../../model/coverage';
import { GraderFault } from '../../../../model/errors';
import type { TextFile } from '../../../../model/exercise';
import type { SourceFile } from '../../../../model/submission';
import type { Compile, CompiledClass } from '../compiler-process';
import { STAND_IN_PACKAGE, type Packaged } from '../packaging';
import type { Repaired } from '../repair';
import { HOOK_DECLARATION } from '../repair/stubs';
import { applyEdits, insert, type Edited } from '../source/edits';
import { sitesOfBrokenCode } from './broken-code';
import { mapOf } from './map';
import { inCounterOrder, moved, type Range, type Site } from './site';

/** No variable of a student's can hide this package, whose first name is later cut off. */
const HOOK_PACKAGE = `${STAND_IN_PACKAGE}.katabook.agent.hooks`;
const COUNTER_DECLARATION: TextFile = {
  path: 'Coverage',
  text: `package ${HOOK_PACKAGE};
    public final class Coverage { public static native boolean reach(int counter); }`,
};

/** After this many rounds, a file that still does not compile loses all of its counters. */
const GENTLE_ROUNDS = 6;

const WHOLE_FILE: Range = { start: 0, end: Infinity };

export interface Instrumented {
  classes: CompiledClass[];
  measured: MeasuredFile[];
  counters: number;
  unmeasured: string[];
}

interface Subject {
  source: SourceFile;
  /** Its text after all repairs. */
  compiled: string;
  /** From an offset in `compiled` to one in the source. */
  origin(offset: number): number;
  /** Their ranges are in the source, and their insertions in `compiled`. */
  sites: Site[];
  isTrimmed?: true;
}

export function isMeasured({ origin, suite, path }: SourceFile): boolean {
  return origin === 'student' && !suite && path.endsWith('.java');
}

export async function instrument(
  sources: SourceFile[],
  packaged: Packaged,
  repaired: Repaired,
  compile: Compile,
): Promise<Instrumented> {
  const subjects = sources.flatMap((source) => subjectOf(source, packaged, repaired));
  if (subjects.length === 0)
    return { classes: repaired.classes, measured: [], counters: 0, unmeasured: [] };

  for (let round = 0; ; round++) {
    const { edited, counters } = withCounters(subjects);
    const result = await compile({
      sources: [
        ...repaired.texts.map(({ path, text }) => ({ path, text: edited.get(path)?.text ?? text })),
        ...[HOOK_DECLARATION, COUNTER_DECLARATION],
      ],
    });
    if ('classes' in result) {
      return {
        classes: result.classes.filter(({ file }) => file.endsWith('.java')),
        measured: subjects.map(({ source: { path, text }, sites }) => ({
          path,
          map: mapOf(path, sites, text),
        })),
        counters,
        unmeasured: subjects
          .filter(({ isTrimmed }) => isTrimmed)
          .map(
            ({ source }) => `Part of ${source.shownAs} could not be measured, and is not counted.`,
          ),
      };
    }

    // Counters can take a method past the JVM's limit of 64 KB.
    const trimmed = subjects.filter((subject) => {
      const offsets = result.problems
        .filter(({ file }) => file === subject.source.path)
        .map(({ offset }) => edited.get(subject.source.path)!.origin(offset).offset);
      return offsets.length > 0 && trim(subject, round < GENTLE_ROUNDS ? offsets : []);
    });
    if (trimmed.length === 0)
      throw new GraderFault(
        `The code does not compile with counters: ${result.problems[0]?.message}`,
      );
  }
}

/** None for a file that the build left out, such as a second copy of a class. */
function subjectOf(source: SourceFile, packaged: Packaged, repaired: Repaired): Subject[] {
  const { path } = source;
  const compiled = repaired.texts.find((one) => one.path === path)?.text;
  if (compiled === undefined) return [];
  const broken = repaired.brokenFiles.find((one) => one.source.path === path);
  const unpackaged = (offset: number): number => packaged.origin(path, offset);
  const origin = (offset: number): number => unpackaged(broken?.origin(offset).offset ?? offset);
  // A method whose body is a stub starts in the student's text, and ends in ours.
  const sound = (repaired.sites[path] ?? []).filter(({ start, end }) =>
    [start, end - 1].every((offset) => !broken?.origin(offset).isStub),
  );
  const sites = inCounterOrder([
    ...sound.map((site) => moved(site, origin)),
    ...(broken ? sitesOfBrokenCode(broken) : []).map((site) => moved(site, unpackaged)),
  ]);
  return [{ source, compiled, origin, sites }];
}

function withCounters(subjects: Subject[]): { edited: Map<string, Edited>; counters: number } {
  const edited = new Map<string, Edited>();
  let counters = 0;
  for (const { source, compiled, sites } of subjects) {
    const edits = sites.flatMap((site) => {
      const first = counters;
      counters += site.kind === 'branch' ? site.arms.length : 1;
      const call = (_: string, arm: string): string =>
        `${HOOK_PACKAGE}.Coverage.reach(${first + Number(arm)})`;
      return site.insertions.map(({ at, order, text }) => ({
        ...insert(at, ` ${text.replace(/#(\d+)/g, call)} `),
        order,
      }));
    });
    edits.sort((a, b) => a.order - b.order);
    edited.set(source.path, applyEdits(compiled, edits));
  }
  return { edited, counters };
}

/** Gives up the smallest site around each offset with all that is in it, or else all of the file's. */
function trim(subject: Subject, offsets: number[]): boolean {
  const { sites } = subject;
  const ranges = offsets.map((inCompiled): Range => {
    const offset = subject.origin(inCompiled);
    const around = sites.filter(({ start, end }) => start <= offset && offset <= end);
    return around.sort((a, b) => a.end - a.start - (b.end - b.start))[0] ?? WHOLE_FILE;
  });
  const lost = ranges.length > 0 ? ranges : [WHOLE_FILE];
  subject.sites = sites.filter(
    (site) => !lost.some(({ start, end }) => start <= site.start && site.end <= end),
  );
  subject.isTrimmed = true;
  return subject.sites.length < sites.length;
}
