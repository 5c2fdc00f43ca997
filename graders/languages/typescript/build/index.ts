import type { BinaryFile, LanguageSetup } from '../../../model/exercise';
import type { CompileError, Frame } from '../../../model/result';
import type { SourceFile } from '../../../model/submission';
import { filesOf } from '../../files';
import type { Build, MeasuredBuild, Probe } from '../../language';
import type { MemberOutline } from '../../../analysis/outline';
import { type ModuleFile, type Program, PROGRAM_FILE, withoutExtension } from '../program';
import { outline } from '../queries/outline';
import { type CompiledFile, compileFile, faultOf } from './compile-file';
import { lineStarts } from './edits';
import { framework } from './framework';
import { guessDeclarations } from './names';
import {
  borrowings,
  missingPackages,
  noteOnBorrowing,
  noteOnExports,
  notesOnImports,
} from './repairs';
import { withProbe } from './probes';
import { pragmasOf, runnerOf, steers } from './runners';
import { SettingsReader } from './settings';

const STARTS_CHILDREN = /\b(child_process|worker_threads|cluster)\b/;
/** The ways to reach or change a built-in other than by assigning through its own name. */
const REFLECTS =
  /\b(global(This)?|eval|Function|Reflect|__proto__|__define[GS]etter__|[gs]etPrototypeOf|definePropert(y|ies)|freeze|seal|preventExtensions|require\.extensions)\b|\.constructor\b/;
/** Any code's last match shows in these, Node's own included. */
const READS_LAST_MATCH = /\bRegExp\s*(\[|\.\s*(\$|input|last|left|right))/;

export async function build(
  sources: SourceFile[],
  setup: LanguageSetup,
  data: BinaryFile[] = [],
  probe?: Probe | 'counters',
): Promise<MeasuredBuild> {
  const named = new Set([...setup.files, ...setup.optional].map(withoutExtension));
  const isPrimary = ({ path, origin }: SourceFile): boolean =>
    origin === 'course' || named.has(withoutExtension(path));
  const rank = (source: SourceFile): number =>
    (isPrimary(source) ? 0 : 4) +
    (source.origin === 'course' ? 0 : 2) +
    // Set-up files run in the order that they are listed.
    (source.suite || /ts$/i.test(source.path) ? 0 : 1);
  const reader = new SettingsReader(setup, data);
  const runner = runnerOf(sources, setup);
  const isUsed = (file: SourceFile | BinaryFile): boolean => !(runner && steers(file, setup));
  const plain = await Promise.all(
    sources
      .filter(isUsed)
      // A declaration file holds only types, and often what only a type checker accepts.
      .filter(({ path }) => !/\.d\.[cm]?ts$/i.test(path))
      .sort((a, b) => rank(a) - rank(b))
      .map((source) => compileFile(source, { ...reader.settingsOf(source), runner })),
  );
  // Babel takes longer to load than most submissions take to grade.
  const { files, counters, ...measurement } =
    probe === 'counters'
      ? await (require('./measure') as typeof import('./measure')).measure(plain)
      : { files: await withProbe(plain, probe), counters: 0, measured: [], unmeasured: [] };
  const linked = await link(files, isPrimary, counters, setup);
  // The course's tests stay off the disk, since one file may hold both visible and hidden ones.
  const laid = filesOf(
    sources.filter(isUsed).filter(({ suite, origin }) => !(suite && origin === 'course')),
  );
  const notes = [...new Set([...reader.notes, ...linked.notes])];
  const used = [...data.filter(isUsed), ...laid];
  return { ...linked, ...measurement, files: [...used, ...linked.files], notes };
}

async function link(
  compiled: CompiledFile[],
  isPrimary: (source: SourceFile) => boolean,
  counters: number,
  { packages, installed }: LanguageSetup,
): Promise<Build> {
  const files = await Promise.all(compiled.map((each) => moduleOf(each, isPrimary(each.source))));
  const runner = compiled[0]?.settings.runner;
  const paired = files.map((file, index) => ({ file, ...(compiled[index] as CompiledFile) }));
  for (const { file, text } of paired)
    if (runner && file.isSuite) file.pragmas = pragmasOf(text, runner, packages?.lock?.versions);
  const borrowed = paired.flatMap(({ file, output }) =>
    borrowings(files, file, output?.free ?? []),
  );
  const text = compiled.map((each) => each.text).join('\n');
  const reflects = REFLECTS.test(text) || compiled.some(({ output }) => output && !output.free);
  const names = reflects ? text.split(/\W+/) : compiled.flatMap(({ output }) => output?.free ?? []);
  const program: Program = {
    files,
    shared: borrowed.map(({ name, owner }) => [name, owner.path]),
    globals: [...new Set(names)].filter((name) => Object.hasOwn(globalThis, name)),
    reflects,
    usesPromises: /\b(async|await|Promise)\b|\.(then|catch|finally)\b/.test(text),
    counters,
    packages: installed?.folder,
    runner,
  };
  const forChildren = { ...program, files: files.filter(({ isSuite }) => !isSuite) };
  const built =
    STARTS_CHILDREN.test(text) && !runner
      ? [{ path: PROGRAM_FILE, bytes: Buffer.from(JSON.stringify(forChildren)) }]
      : [];
  if (files.some(({ isSuite }) => isSuite) && !runner) program.framework = await framework();

  const repairs = paired.flatMap(({ file, text }) => [
    ...noteOnExports(file),
    ...notesOnImports(files, file, text, packages?.lock?.versions),
  ]);
  const missing = paired.flatMap(({ file, text }) =>
    missingPackages(files, file, text, packages?.lock?.versions),
  );
  return {
    program,
    missingPackages: [...new Set(missing)],
    files: built,
    notes: [...repairs, ...borrowed.flatMap(noteOnBorrowing)],
    errors: compiled.flatMap(({ errors }) => errors),
    processPerPart: READS_LAST_MATCH.test(text),
    locate: (frame) => locate(compiled, frame),
  };
}

async function moduleOf(
  { source, settings, text, output, errors }: CompiledFile,
  primary: boolean,
): Promise<ModuleFile> {
  const { path, shownAs, origin, runsSkipped } = source;
  const isSuite = source.suite === true;
  const fromCourse = origin === 'course' || isSuite;
  const { aliases } = settings;
  const readsArguments = /\bargv\b/.test(text);
  const common = {
    path,
    shownAs,
    origin,
    primary,
    fromCourse,
    isSuite,
    aliases,
    readsArguments,
    runsSkipped,
  };
  if (!output) {
    return {
      ...common,
      declares: [...guessDeclarations(text, '(?:[ \\t]+(?=(?:export|abstract|class)\\b))?')],
      fields: [],
      isProgram: true,
      exportsNothing: !/\bexports?\b/.test(text),
      compiled: faultOf(source, errors[0] as CompileError),
    };
  }
  const { code, awaits, imports, declares, exportsNothing, isProgram } = output;
  return {
    ...common,
    declares,
    fields: await fieldsOf(path, text),
    isProgram,
    exportsNothing,
    compiled: { code, awaits, imports, faults: errors.map((error) => faultOf(source, error)) },
  };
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

function locate(files: CompiledFile[], frame: Frame): Frame | undefined {
  const { file, line, column } = frame;
  if (column === undefined) return frame;
  const place = files.find(({ source }) => source.path === file)?.output?.locate({ line, column });
  return place && { ...frame, ...place };
}
