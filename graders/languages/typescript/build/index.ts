import type { LanguageSetup } from '../../../model/exercise';
import type { CompileError, Frame } from '../../../model/result';
import type { SourceFile } from '../../../model/submission';
import type { Build, MeasuredBuild } from '../../language';
import type { MemberOutline } from '../../../analysis/outline';
import type { Span } from '../../../analysis/program-statements';
import { type CompiledFile, compileFile, faultOf } from './compile-file';
import type { Compiler } from '../../../system/esbuild';
import { applyEdits, blank, lineStarts } from './edits';
import { mayBeImported } from '../../../analysis/left-out';
import { framework } from './framework';
import { guessDeclarations } from './names';
import { outline } from '../queries/outline';
import { type Compiled, type ModuleFile, type Program, withoutExtension } from '../program';
import {
  borrowings,
  noteOnBorrowing,
  noteOnExports,
  noteOnProgram,
  notesOnImports,
} from './repairs';
import { programStatements } from './top-level';
import { compileVersion, type Version } from './version';

/** More lines than any file that compiles can have. See `Compiled.lineOffset`. */
const LINES_PER_VERSION = 100_000_000;

export interface BuiltFile {
  source: SourceFile;
  /** What was compiled, with each broken function emptied. */
  text: string;
  file: ModuleFile;
  /** The library, then the main program where that differs. Empty if it did not compile. */
  versions: Version[];
  leftOut: Span[];
}

export async function build(
  compiler: Compiler,
  sources: SourceFile[],
  setup: LanguageSetup,
): Promise<Build> {
  return (await buildFiles(compiler, sources, setup)).build;
}

export async function buildForCoverage(
  compiler: Compiler,
  sources: SourceFile[],
  setup: LanguageSetup,
): Promise<MeasuredBuild> {
  // Babel takes longer to load than most submissions take to grade.
  const { measure } = require('./measure') as typeof import('./measure');
  const { build, built } = await buildFiles(compiler, sources, setup);
  const { measured, counters, notes } = await measure(compiler, built);
  const program: Program = { ...build.program, counters };
  return { ...build, program, measured, unmeasured: notes };
}

async function buildFiles(
  compiler: Compiler,
  sources: SourceFile[],
  setup: LanguageSetup,
): Promise<{ build: Build & { program: Program }; built: BuiltFile[] }> {
  const named = new Set([...setup.files, ...setup.optional].map(withoutExtension));
  const isPrimary = ({ path, origin }: SourceFile): boolean =>
    origin === 'course' || named.has(withoutExtension(path));
  const rank = (source: SourceFile): number =>
    (isPrimary(source) ? 0 : 4) +
    (source.origin === 'course' ? 0 : 2) +
    (/ts$/i.test(source.path) ? 0 : 1);
  // A declaration file holds only types, and often what only a type checker accepts.
  const code = sources.filter(({ path }) => !/\.d\.[cm]?ts$/i.test(path));
  const compiled = await Promise.all(
    code.sort((a, b) => rank(a) - rank(b)).map((source) => compileFile(compiler, source)),
  );

  const texts = compiled
    .filter(({ whole }) => whole)
    .map(({ source, text }) => ({ path: source.path, text }));
  const spans = await programStatements(texts);
  const suites = sources.filter(({ suite }) => suite);
  // A suite's top level is its tests, and that of its helpers sets them up.
  if (suites.length > 0) for (const { path } of [...suites, ...setup.support]) spans.delete(path);
  const built = await Promise.all(
    compiled.map((each) =>
      finish(compiler, each, spans.get(each.source.path) ?? [], isPrimary(each.source)),
    ),
  );

  const files = built.map(({ file }) => file);
  const borrowed = built.flatMap(({ file, versions }) =>
    borrowings(files, file, versions.at(-1)?.free ?? []),
  );
  const program: Program = { files, shared: borrowed.map(({ name, owner }) => [name, owner.path]) };
  if (suites.length > 0) program.framework = await framework(compiler);
  const notes = built.flatMap(({ file, leftOut }) => [
    ...noteOnExports(file),
    ...notesOnImports(files, file),
    ...(mayBeImported(file.path, sources, setup) ? noteOnProgram(file, leftOut) : []),
  ]);
  const build = {
    program,
    notes: [...new Set([...notes, ...borrowed.flatMap(noteOnBorrowing)])],
    files: [],
    errors: compiled.flatMap(({ errors }) => errors),
    locate: (frame: Frame) => locate(built, frame),
  };
  return { build, built };
}

async function finish(
  compiler: Compiler,
  { source, text, whole, errors }: CompiledFile,
  spans: Span[],
  primary: boolean,
): Promise<BuiltFile> {
  const { path, shownAs } = source;
  const isSuite = source.suite === true;
  const fromCourse = source.origin === 'course' || isSuite;
  const identity = { path, shownAs, primary, fromCourse, isSuite };
  if (!whole) {
    const file = {
      ...identity,
      declares: [...guessDeclarations(text, '(?:[ \\t]+(?=(?:export|abstract|class)\\b))?')],
      fields: [],
      isProgram: true,
      exportsNothing: !/\bexports?\b/.test(text),
      library: faultOf(source, errors[0] as CompileError),
    };
    return { source, text, file, versions: [], leftOut: [] };
  }

  const library = await withoutProgram(compiler, path, text, spans);
  const { declares, exportsNothing } = library ?? whole;
  const faults = errors.map((error) => faultOf(source, error));
  const pack = ({ code, awaits, imports }: Version, number: number): Compiled => {
    return { code, awaits, imports, faults, lineOffset: number * LINES_PER_VERSION };
  };
  const file: ModuleFile = {
    ...identity,
    declares,
    exportsNothing,
    isProgram: whole.acts || spans.length > 0,
    fields: await fieldsOf(path, text),
    library: pack(library ?? whole, 1),
    main: library && pack(whole, 2),
  };
  const versions = library ? [library, whole] : [whole];
  return { source, text, file, versions, leftOut: library ? spans : [] };
}

async function fieldsOf(path: string, text: string): Promise<ModuleFile['fields']> {
  const starts = lineStarts(text);
  const written = ({ name, line }: MemberOutline): string => {
    const declarations = text.slice(starts[line - 1], starts[line]);
    const statics = declarations.matchAll(
      /\bstatic\s+(?:(?:readonly|override)\s+)*([^\s:;=?!(]+)/g,
    );
    return [...statics].some((match) => match[1] === name) ? `static ${name}` : name;
  };
  const { classes } = await outline(path, text);
  return classes.map(({ name, fields }) => [name, fields.map(written)]);
}

async function withoutProgram(
  compiler: Compiler,
  path: string,
  text: string,
  spans: Span[],
): Promise<Version | undefined> {
  if (spans.length === 0) return undefined;
  // The semicolon keeps the neighbours from running together.
  const edits = spans.map(({ start, end }) => ({
    start,
    end,
    text: `;${blank(text.slice(start + 1, end))}`,
  }));
  const version = await compileVersion(compiler, { path }, applyEdits(text, edits));
  return Array.isArray(version) ? undefined : version;
}

function locate(built: BuiltFile[], frame: Frame): Frame | undefined {
  const number = Math.floor(frame.line / LINES_PER_VERSION);
  if (number === 0) return frame;
  const version = built.find(({ file }) => file.path === frame.file)?.versions[number - 1];
  const place = version?.locate({
    line: frame.line % LINES_PER_VERSION,
    column: frame.column ?? 1,
  });
  return place && { ...frame, ...place };
}
