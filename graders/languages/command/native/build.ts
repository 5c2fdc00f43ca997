import { posix } from 'node:path';
import { GraderFault } from '../../../model/errors';
import type { LanguageSetup } from '../../../model/exercise';
import type { CompileError } from '../../../model/result';
import type { Files, SourceFile } from '../../../model/submission';
import type { Sandbox } from '../../../sandbox/sandbox';
import { filesOf } from '../../files';
import { errorAt, errorsIn, notCompiled } from '../compile-errors';
import type { BuiltProgram, ProgramTable } from '../program';
import type { ToolAccess } from '../../tools';
import { buildFault, BuildShell } from '../build-shell';
import type { NativeDialect } from './dialects';
import { linkErrorsIn } from './link-errors';
import { companionsOf, entriesOf, type TranslationUnit, unitsOf } from './units';

/** Unoptimised, as a beginner builds it, which also keeps the lines of a crash exact. */
const COMPILE_FLAGS = ['-O0', '-g1', '-fstack-protector-strong', '-pthread'];
/** The wrapped functions are in startup.c. Fixed addresses can be looked up after a crash. */
const ON_LINUX = [
  '-no-pie',
  '-Wl,--wrap=srand,--wrap=srandom,--wrap=srand48,--wrap=_ZNSt13random_device9_M_getvalEv',
];
export const LINK_FLAGS = ['-pthread', '-lm', ...(process.platform === 'linux' ? ON_LINUX : [])];
const STARTUP = '.katabook-startup.o';

export interface NativeCompiler {
  dialect: NativeDialect;
  executable: string;
  /** The object code of startup.c. */
  startup: Uint8Array;
  sandbox: Sandbox;
  access: ToolAccess;
}

export async function build(
  compiler: NativeCompiler,
  { sources, data }: Files,
  setup: LanguageSetup,
): Promise<BuiltProgram> {
  const { sandbox, access, startup, dialect } = compiler;
  const unsupported = setup.flags?.find((flag) =>
    /^-fsanitize=.*(address|thread|memory|leak)/.test(flag),
  );
  if (unsupported)
    throw new GraderFault(
      `${unsupported} reserves more memory than the sandbox allows. Take it out of "flags" in exercise.yaml.`,
    );

  const units = unitsOf(sources, dialect);
  // A source may include a file of any type, such as a table in `x.inc`.
  const files = [...filesOf(sources), ...data, { path: STARTUP, bytes: startup }];
  return BuildShell.use(sandbox, access, files, async (shell) => {
    const builder = new Builder(compiler, shell, sources, units, setup.flags ?? []);
    const program: ProgramTable = { entries: {}, sources: sources.map(({ path }) => path) };
    for (const [name, entry] of entriesOf(units, setup)) {
      program.entries[name] = await builder.programOf(entry);
    }
    // Compile the files that no program uses too, so that their errors are reported.
    for (const unit of units) if (!unit.isIncluded && !unit.hasMain) await builder.objectOf(unit);
    return { program, notes: [...builder.notes], errors: builder.errors };
  });
}

class Builder {
  readonly notes = new Set<string>();
  readonly errors: CompileError[] = [];
  private readonly objects = new Map<string, string | CompileError[]>();
  private readonly linked = new Map<TranslationUnit, ProgramTable['entries'][string]>();
  private readonly options: string[];

  constructor(
    private readonly compiler: NativeCompiler,
    private readonly shell: BuildShell,
    private readonly sources: SourceFile[],
    private readonly units: TranslationUnit[],
    private readonly flags: string[],
  ) {
    const folders = new Set(sources.map(({ path }) => posix.dirname(path)));
    const includes = [...folders].flatMap((folder) => ['-iquote', `./${folder}`]);
    this.options = [`-std=${compiler.dialect.standard}`, ...COMPILE_FLAGS, ...includes, ...flags];
  }

  async programOf(entry: TranslationUnit): Promise<ProgramTable['entries'][string]> {
    const program = this.linked.get(entry) ?? (await this.link(entry));
    this.linked.set(entry, program);
    return program;
  }

  /** Compiles a unit, giving its object file or its errors. A companion's `main` is renamed. */
  async objectOf(unit: TranslationUnit, isCompanion = false): Promise<string | CompileError[]> {
    const { path } = unit.source;
    const index = this.units.indexOf(unit);
    const renamed = isCompanion && unit.hasMain ? [`-Dmain=katabook_main_${index}`, '-w'] : [];
    const object = `.katabook-${index}-${renamed.length}.o`;
    if (!this.objects.has(object)) {
      const command = [this.compiler.executable, ...this.options, ...renamed];
      const { ok, output } = await this.shell.run([...command, '-c', `./${path}`, '-o', object]);
      const errors = ok ? [] : this.compileErrorsOf(output, path);
      // A file that is made to be included need not compile by itself.
      if (!isCompanion || !unit.isIncluded) this.errors.push(...errors);
      this.objects.set(object, ok ? object : errors);
    }
    return this.objects.get(object) as string | CompileError[];
  }

  private async link(entry: TranslationUnit): Promise<ProgramTable['entries'][string]> {
    const first = await this.objectOf(entry);
    if (typeof first !== 'string') return notCompiled(first);

    const { path } = entry.source;
    const name = posix.parse(path).name;
    const target = `.katabook-${this.units.indexOf(entry)}`;
    let failure:
      { output: string; broken: CompileError[]; compiled: TranslationUnit[] } | undefined;
    for (const tried of companionsOf(entry, this.units)) {
      const built: (string | CompileError[])[] = [];
      for (const unit of tried) built.push(await this.objectOf(unit, true));
      const compiled = tried.filter((_, index) => typeof built[index] === 'string');
      const objects = [first, ...built.filter((one) => typeof one === 'string'), STARTUP];
      const { ok, output } = await this.shell.run([
        ...[this.compiler.executable, ...objects, '-o', target],
        ...[...this.flags, ...LINK_FLAGS],
      ]);
      if (ok) {
        for (const { source } of failure?.compiled.filter((unit) => !tried.includes(unit)) ?? []) {
          if (source.origin === 'student')
            this.notes.add(`Left out ${source.shownAs} where it clashes with another file`);
        }
        return {
          files: [{ ...this.shell.take(target, true), path: name }],
          start: { native: name },
        };
      }
      failure ??= {
        output,
        broken: built.filter((one) => typeof one !== 'string').flat(),
        compiled,
      };
    }

    // Symbols are undefined because a file did not compile, so report that file's error.
    if (failure?.broken.length) return notCompiled(failure.broken);
    const errors = linkErrorsIn(failure?.output ?? '', path, this.sources);
    if (errors.length === 0) throw buildFault(failure?.output ?? '');
    this.errors.push(...errors);
    return notCompiled(errors);
  }

  private compileErrorsOf(output: string, path: string): CompileError[] {
    const errors = errorsIn(output, this.sources);
    if (errors.length > 0) return errors;
    // The assembler, or an error in a library's header with no line of the student's before it.
    const message = /^(?!cc1|gcc|g\+\+|clang)\S+:\d+:(?:\d+:)? (?:fatal )?error: (.*)/im.exec(
      output,
    )?.[1];
    if (message === undefined) throw buildFault(output);
    return [errorAt({ file: path, line: 1 }, message, [])];
  }
}
