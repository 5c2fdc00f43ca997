import { posix } from 'node:path';
import type { BinaryFile, LanguageSetup } from '../../../model/exercise';
import type { CompileError, Frame } from '../../../model/result';
import type { SourceFile } from '../../../model/submission';
import type { Build, MeasuredBuild, Probe } from '../../language';
import type { Jdk } from '../jdk';
import { installHooks } from './bytecode/install-hooks';
import { withStepProbes } from './bytecode/step-probes';
import type { Compile, CompiledClass } from './compiler-process';
import { classFilePath, dataFiles, sourceFiles } from './folder';
import type { SuitePlan } from './junit';
import { type ClassFiles, jvmUseOf } from './jvm-sharing';
import { watchingLoops } from './loop-probes';
import { repairPackaging, type Packaged, STAND_IN_PACKAGE } from './packaging';
import { withoutAbsentPackage } from './packaging/absent';
import { compileWhatCompiles, importNotes, type Repaired, type SourceError } from './repair';
import { lostIn, type Lost } from './repair/losses';
import { refuseNewerJava } from './repair/newer-java';
import { LINE_BREAK } from './source/tokens';

const MAX_SHOWN_LINE = 500;
const MAX_MESSAGE = 2000;

/** What the agent loads: see Program.java. */
export interface JavaProgram {
  /** Of two with one simple name, a script gets the first. */
  classes: { name: string; file: string; isCompact: boolean }[];
  /** What a stub reports, by its number. */
  errors: { message: string; place: Frame }[];
  lost: Lost[];
  /** See jvm-sharing.ts. */
  harmless: string[];
  processPerPart: boolean;
  needsSystemLoader: boolean;
  /** Whether the exercise names its version of Java. */
  hasRelease: boolean;
  suites?: SuitePlan;
  /** How many a build for coverage has. */
  counters?: number;
}

export interface Job {
  sources: SourceFile[];
  setup: LanguageSetup;
  jdk: Jdk;
  /** The version of the language that the code is compiled as. */
  release: number;
  data: BinaryFile[];
  compile: Compile;
  probe?: Probe;
  /** The classes that the code finds beside its own. */
  beside: Omit<ClassFiles, 'built'>;
  /** The class files of agent/hooks/, which a child JVM needs. */
  hookFiles(): BinaryFile[];
  /** For a build that holds JUnit files: the sources as they are to be compiled, and the agent's plan. */
  suites?: { sources: SourceFile[]; plan: SuitePlan };
}

export async function build(job: Job): Promise<Build> {
  const packaged = repairPackaging(job.suites?.sources ?? job.sources, job.setup, job.release);
  const compile =
    job.probe === 'loops' ? watchingLoops(job.compile, (path) => isOwn(job, path)) : job.compile;
  const repaired = await compileWhatCompiles(packaged.sources, compile);
  if (job.setup.release === undefined) refuseNewerJava(job.sources, repaired.errors, job.jdk);
  const built = finish(job, packaged, repaired);
  return { ...built, notes: [...packaged.notes, ...importNotes(repaired)] };
}

export async function buildForCoverage(job: Job): Promise<MeasuredBuild> {
  const { instrument, isMeasured } = require('./coverage') as typeof import('./coverage');
  const written = job.suites?.sources ?? job.sources;
  const packaged = repairPackaging(written, job.setup, job.release);
  const subjects = written.filter(isMeasured);
  const measure = subjects.map(({ path }) => path);
  const repaired = await compileWhatCompiles(packaged.sources, (request) =>
    job.compile({ ...request, measure }),
  );
  const { classes, counters, ...maps } = await instrument(
    subjects,
    packaged,
    repaired,
    job.compile,
  );
  return { ...finish(job, packaged, { ...repaired, classes }, counters), ...maps };
}

function finish(
  job: Job,
  { sources, compact, notes }: Packaged,
  { classes, errors, brokenFiles, seesHashes }: Repaired,
  counters?: number,
): Build {
  const { sources: originals, data, beside, hookFiles, suites } = job;
  const rank = (path: string): number => sources.findIndex((source) => source.path === path);
  const described = errors.map((error) => ({ ...error.source, error: describe(error, originals) }));
  const hooked = classes.toSorted((a, b) => rank(a.file) - rank(b.file)).map(withHooks);
  const built = new Map(
    classes.map(({ name, bytes }) => [name.replaceAll('.', '/'), Buffer.from(bytes, 'base64')]),
  );
  const use = jvmUseOf({ ...beside, built });
  // The JDK takes the services that the folder announces from the JVM's own loader.
  const needsSystemLoader =
    use.needsSystemLoader || data.some(({ path }) => path.startsWith('META-INF/services/'));
  const processPerPart = needsSystemLoader || use.readsHistory || seesHashes;
  const program: JavaProgram = {
    classes: hooked.map(({ name, file }) => ({
      name,
      file,
      isCompact: compact.includes(file) && name.split('.').at(-1) === posix.parse(file).name,
    })),
    errors: described.map(({ origin, shownAs, error: { file, line, message } }) => ({
      message:
        origin === 'student'
          ? `${shownAs} does not compile. Line ${line}: ${message}`
          : `The exercise's ${shownAs} does not compile with your code. Line ${line}: ${message}`,
      place: { file, line },
    })),
    lost: brokenFiles.flatMap(lostIn),
    harmless: use.harmless.map((name) => name.replace(`${STAND_IN_PACKAGE}.`, '')),
    processPerPart,
    needsSystemLoader,
    hasRelease: job.setup.release !== undefined,
    suites: suites?.plan,
    counters,
  };
  const own = described.filter(({ origin }) => origin === 'student').map(({ error }) => error);
  return {
    program,
    processPerPart,
    notes,
    missingPackages: missingPackages(own),
    files: [
      ...dataFiles(data),
      ...sourceFiles(originals, sources, compact),
      ...hooked.map(({ name, file, bytes }) => {
        const plain = Buffer.from(bytes, 'base64');
        const isRecorded = job.probe === 'steps' && isOwn(job, file);
        return { path: classFilePath(name), bytes: isRecorded ? withStepProbes(plain) : plain };
      }),
      ...(use.startsProcess ? hookFiles() : []),
    ],
    errors: own.sort((a, b) => rank(a.file) - rank(b.file) || a.line - b.line),
  };
}

function isOwn({ sources }: Job, file: string): boolean {
  return sources.some(({ path, origin, suite }) => path === file && origin === 'student' && !suite);
}

/** javac says the same of a misspelled class, as in `system.out`, but not on the line of an import. */
function missingPackages(errors: CompileError[]): string[] {
  const names = errors
    .filter(({ source = '' }) => /^\s*import\b/.test(source))
    .flatMap(
      ({ message }) => /^package (?!java\.)([\w.]+) does not exist/.exec(message)?.[1] ?? [],
    );
  return [...new Set(names)];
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
