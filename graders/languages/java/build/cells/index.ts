import type { CompileError } from '../../../../model/result';
import type { Build, CellCompiler, CompiledCell } from '../../../language';
import { type JavaProgram, withHooks } from '..';
import type { Compile, CompiledClass, Problem } from '../compiler-process';
import { classFilePath } from '../folder';
import { STAND_IN_PACKAGE } from '../packaging';
import { HOOK_DECLARATION } from '../repair/stubs';
import { forCompiling } from './class-path';
import { describeProblems } from './errors';
import { Scope } from './scope';
import { type Snippet, snippetsOf } from './snippets';
import { type Terms, Translation, VALUE } from './translation';

/** What the agent runs: see Cells.java. */
interface JavaCell {
  name: string;
  classes: CompiledClass[];
  steps: string[];
  /** The last step's field that holds the value to show. */
  valueField?: string;
}

interface Attempt {
  translation: Translation;
  classes: CompiledClass[];
  problems: Problem[];
}

/** Compiles each cell against the submission's built classes and those of the cells before it. */
export class JavaCells implements CellCompiler {
  private readonly program: JavaProgram;
  private readonly classPath: CompiledClass[];
  /** The submission's packages, the likeliest first. */
  private readonly homes: string[];
  private scope: Scope;
  private count = 0;

  constructor(
    build: Build,
    private readonly javac: Compile,
  ) {
    this.program = build.program as JavaProgram;
    const files = new Map(build.files.map(({ path, bytes }) => [path, bytes]));
    this.classPath = this.program.classes.map(({ name, file }) =>
      forCompiling(name, file, files.get(classFilePath(name))!),
    );
    const names = this.classPath.map(({ name }) => name);
    const homes = new Set(names.map((name) => name.slice(0, name.lastIndexOf('.'))));
    this.homes = homes.size > 0 ? [...homes] : [STAND_IN_PACKAGE];
    this.scope = new Scope(names.filter((name) => !/\$[^.]*$/.test(name)));
  }

  async compile(source: string, name: string): Promise<CompiledCell | { errors: CompileError[] }> {
    const { translation, classes, problems } = await this.inBestHome(snippetsOf(source));
    if (problems.length > 0)
      return { errors: describeProblems(problems, translation.units, name, source, this.program) };
    this.count++;
    this.classPath.push(...classes);
    this.scope = translation.scope;
    const cell: JavaCell = {
      name,
      classes: classes.map(withHooks),
      steps: translation.steps.map((step) => step.replace(`${STAND_IN_PACKAGE}.`, '')),
      valueField: translation.terms.wantsValue ? VALUE : undefined,
    };
    return {
      cell,
      stopped: (trace) => {
        this.scope = translation.scopeAfterStop(trace.findLast(({ file }) => file === name)?.line);
      },
    };
  }

  /** What is not public can be used only from its own package, so each is tried in turn. */
  private async inBestHome(snippets: Snippet[]): Promise<Attempt> {
    const isDenied = ({ code }: Problem): boolean => /^(not\.def|report\.access)/.test(code);
    let first: Attempt | undefined;
    for (const home of this.homes) {
      const attempt = await this.inHome(snippets, home);
      if (!attempt.problems.some(isDenied)) return attempt;
      first ??= attempt;
    }
    return first!;
  }

  private async inHome(snippets: Snippet[], home: string): Promise<Attempt> {
    const wantsValue = snippets.at(-1)?.kind === 'expression';
    const terms: Terms = { home, number: this.count, wantsValue, types: new Map() };
    const attempt = await this.attempt(snippets, terms);
    const isVoid = attempt.problems.some(
      ({ file, message }) =>
        file === attempt.translation.steps.at(-1) && / void cannot be converted /.test(message),
    );
    if (!wantsValue || !isVoid) return attempt;
    return this.attempt(snippets, { ...terms, wantsValue: false });
  }

  /** Compiles until each variable's field has its type, since one `var` may rest on another. */
  private async attempt(snippets: Snippet[], terms: Terms): Promise<Attempt> {
    const translation = new Translation(snippets, this.scope, terms);
    const { classPath } = this;
    const sources = [
      ...translation.units.map(({ path, text }) => ({ path, text })),
      HOOK_DECLARATION,
    ];
    // As in a repaired build, using a field that did not compile must be an error.
    const result = await this.javac({ sources, repaired: true, classPath, probe: VALUE });
    if (translation.learnTypes(result.probed)) return this.attempt(snippets, terms);
    const classes = 'classes' in result ? result.classes : [];
    return {
      translation,
      classes: classes.filter(({ file }) => file !== HOOK_DECLARATION.path),
      problems: 'problems' in result ? problemsOf(result.phase, result.problems) : [],
    };
  }
}

/** After a syntax error, the parser's further complaints about that unit are mostly about our part. */
function problemsOf(phase: string, problems: Problem[]): Problem[] {
  if (phase !== 'syntax') return problems;
  return problems.filter(({ file }, index) => file !== problems[index - 1]?.file);
}
