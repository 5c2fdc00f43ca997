import type { LanguageSetup } from '../../../model/exercise';
import type { CompileError, Frame } from '../../../model/result';
import type { SourceFile } from '../../../model/submission';
import type { Build, MeasuredBuild } from '../../language';
import type { Jdk } from '../jdk';
import { installHooks } from './bytecode/install-hooks';
import type { Compile, CompiledClass } from './compiler-process';
import type { SuitePlan } from './junit';
import { repairPackaging, STAND_IN_PACKAGE } from './packaging';
import { withoutAbsentPackage } from './packaging/absent';
import { compileWhatCompiles, type Repaired, type SourceError } from './repair';
import type { Lost } from './repair/losses';
import { refuseNewerJava } from './repair/newer-java';
import { LINE_BREAK } from './source/tokens';

const MAX_SHOWN_LINE = 500;
const MAX_MESSAGE = 2000;
/** Identity hashes, which give such collections their order, and threads' numbers count up as a process lives. */
const SEES_COUNTERS =
  /(?<!Linked)Hash(Set|Map|table)|\b(to(Set|Map)|groupingBy|identityHashCode|Thread|Executors)\b|(\.|::)hashCode\b|\.hash\(/;

/** What the agent loads: see Program.java. */
export interface JavaProgram {
  /** Of two with one simple name, a script gets the first. */
  classes: CompiledClass[];
  /** What a stub reports, by its number. */
  errors: { message: string; place: Frame }[];
  lost: Lost[];
  /** The jar of the course's libraries. */
  library?: string;
  /** The class files of what a student hands in, for which the library's must never stand in. */
  askedFor: string[];
  suites?: SuitePlan;
  /** How many a build for coverage has. */
  counters?: number;
}

export interface Job {
  sources: SourceFile[];
  setup: LanguageSetup;
  jdk: Jdk;
  compile: Compile;
  library?: string;
  /** For a build that holds JUnit files: the sources as they are to be compiled, and the agent's plan. */
  suites?: { sources: SourceFile[]; plan: SuitePlan };
}

export async function build(job: Job): Promise<Build> {
  const { sources, notes } = repairPackaging(
    job.suites?.sources ?? job.sources,
    job.setup,
    releaseOf(job),
  );
  const repaired = await compileWhatCompiles(sources, job.compile);
  if (job.setup.release === undefined) refuseNewerJava(job.sources, repaired.errors, job.jdk);
  const noReplay = sources.some(({ text }) => SEES_COUNTERS.test(text));
  return { ...finish(job, sources, repaired), notes, noReplay, files: [] };
}

export async function buildForCoverage(job: Job): Promise<MeasuredBuild> {
  const { instrument, isMeasured } = require('./coverage') as typeof import('./coverage');
  const written = job.suites?.sources ?? job.sources;
  const packaged = repairPackaging(written, job.setup, releaseOf(job));
  const measure = written.filter(isMeasured).map(({ path }) => path);
  const repaired = await compileWhatCompiles(packaged.sources, (request) =>
    job.compile({ ...request, measure }),
  );
  const { classes, measured, counters, notes } = await instrument(
    written,
    packaged,
    repaired,
    job.compile,
  );
  const { program, errors } = finish(job, packaged.sources, { ...repaired, classes });
  return {
    program: { ...program, counters },
    files: [],
    errors,
    notes: packaged.notes,
    measured,
    unmeasured: notes,
  };
}

function releaseOf({ setup, jdk }: Job): number {
  return setup.release ?? jdk.feature;
}

function finish(
  { sources: originals, setup, library, suites }: Job,
  sources: SourceFile[],
  { classes, errors, lost }: Repaired,
): { program: JavaProgram; errors: CompileError[] } {
  const rank = (path: string): number => sources.findIndex((source) => source.path === path);
  const described = errors.map((error) => ({ ...error.source, error: describe(error, originals) }));
  const program: JavaProgram = {
    classes: classes.toSorted((a, b) => rank(a.file) - rank(b.file)).map(withHooks),
    errors: described.map(({ origin, shownAs, error: { file, line, message } }) => ({
      message:
        origin === 'student'
          ? `${shownAs} does not compile. Line ${line}: ${message}`
          : `The exercise's ${shownAs} does not compile with your code. Line ${line}: ${message}`,
      place: { file, line },
    })),
    lost,
    library,
    askedFor: setup.files.map((path) => path.replace(/\.java$/, '.class')),
    suites: suites?.plan,
  };
  const own = described.filter(({ origin }) => origin === 'student').map(({ error }) => error);
  return {
    program,
    errors: own.sort((a, b) => rank(a.file) - rank(b.file) || a.line - b.line),
  };
}

export function withHooks({ name, file, bytes }: CompiledClass): CompiledClass {
  const hooked = installHooks(Buffer.from(bytes, 'base64'), STAND_IN_PACKAGE);
  return { name: name.replace(`${STAND_IN_PACKAGE}.`, ''), file, bytes: hooked.toString('base64') };
}

function describe({ source, offset, message }: SourceError, originals: SourceFile[]): CompileError {
  const before = source.text.slice(0, offset).split(LINE_BREAK);
  const line = before.length;
  const written =
    originals.find(({ path }) => path === source.path)!.text.split(LINE_BREAK)[line - 1] ?? '';
  // A repair of packaging may have moved the rest of its line.
  const column = written.startsWith(before.at(-1)!) ? { column: before.at(-1)!.length + 1 } : {};
  const plain = withoutAbsentPackage(message)
    .replaceAll(`${STAND_IN_PACKAGE}.`, '')
    .slice(0, MAX_MESSAGE);
  return {
    file: source.path,
    line,
    ...column,
    message: plain,
    source: written.slice(0, MAX_SHOWN_LINE),
  };
}
