import { GraderFault } from '../../../../model/errors';
import type { TextFile } from '../../../../model/exercise';
import type { SourceFile } from '../../../../model/submission';
import type { Compile, Failure, Mismatch, Problem, Success, TypeFacts } from '../compiler-process';
import { allTypes } from '../source/structure';
import { readUnit } from '../source/unit-reader';
import { Causes } from './causes';
import { lostOverrides } from './losses';
import { BrokenFile } from './broken-file';
import { wantedAndFound } from './mismatch';
import type { PartError } from './replacements';
import { HOOK_DECLARATION } from './stubs';

/** A file that has failed this many rounds is given up whole. A round repairs one syntax error. */
const MAX_ROUNDS_A_FILE = 40;

export interface SourceError {
  source: SourceFile;
  offset: number;
  /** javac's key, such as `cant.resolve`. */
  code: string;
  message: string;
}

export interface Repaired extends Success {
  /** Those of the code as it was written. Stubs and losses refer to them by position. */
  errors: SourceError[];
  /** Each source as it was compiled in the end. */
  texts: TextFile[];
  brokenFiles: BrokenFile[];
}

/** Compiles, and while that fails, puts stubs in place of what is broken and compiles again. */
export async function compileWhatCompiles(
  sources: SourceFile[],
  compile: Compile,
): Promise<Repaired> {
  if (sources.length === 0)
    return { classes: [], errors: [], texts: [], brokenFiles: [], sites: {}, seesHashes: false };
  const repair = new Repair(sources);
  for (;;) {
    const brokenFiles = [...repair.brokenFiles.values()];
    const repaired = brokenFiles.length > 0;
    const texts = sources.map(({ path, text }) => ({
      path,
      text: repair.brokenFiles.get(path)?.text ?? text,
    }));
    const result = await compile({
      sources: repaired ? [...texts, HOOK_DECLARATION] : texts,
      repaired,
      lostMethods: brokenFiles.flatMap(lostOverrides),
    });
    if ('classes' in result) {
      const classes = result.classes.filter(({ file }) => file !== HOOK_DECLARATION.path);
      return { ...result, classes, errors: repair.errors, texts, brokenFiles };
    }
    repair.applyRound(result);
  }
}

/** What one round of compiling found in a file. */
interface FileErrors {
  broken: BrokenFile;
  found: PartError[];
  facts: TypeFacts[];
}

/** The files under repair, and the errors found in them so far. */
class Repair {
  readonly brokenFiles = new Map<string, BrokenFile>();
  readonly errors: SourceError[] = [];
  private ownClasses?: Set<string>;
  private hasBeenAnalyzed = false;

  constructor(private readonly sources: SourceFile[]) {}

  applyRound(failure: Failure): void {
    const files = this.errorsByFile(failure);
    let isSettled = true;
    for (const { broken, found, facts } of files) {
      if (found[0] && ++broken.failures > MAX_ROUNDS_A_FILE) broken.giveUp(found[0].error);
      if (broken.applyErrors(found, facts)) isSettled = false;
    }
    if (isSettled) for (const { broken, found, facts } of files) broken.fillGaps(found, facts);

    // A round that changes no file would repeat for ever, so the failing files are given up.
    for (let attempt = 0; attempt <= 2; attempt++) {
      if (files.filter(({ broken }) => broken.rewrite()).length > 0) return;
      for (const { broken, found } of files) if (found[0]) broken.giveUp(found[0].error);
    }
    const reason = failure.problems[0]?.message ?? 'it gave no reason';
    throw new GraderFault(`The Java compiler failed, on no line of the code: ${reason}`);
  }

  private errorsByFile({ phase, problems, types }: Failure): FileErrors[] {
    const ownClasses = (this.ownClasses ??= classesIn(this.sources));
    const causes = new Causes([...this.brokenFiles.values()], this.hasBeenAnalyzed);
    const isSyntax = phase === 'syntax';
    this.hasBeenAnalyzed ||= !isSyntax;

    return this.sources.flatMap((source) => {
      const own = problems.filter(({ file }) => file === source.path);
      if (own.length === 0 && !this.brokenFiles.has(source.path)) return [];
      // Newer JDKs read a method outside its class as a program with no class.
      const hasSyntaxError = isSyntax || own.some(({ code }) => code.startsWith('implicit.class'));
      const broken =
        this.brokenFiles.get(source.path) ?? new BrokenFile(source, hasSyntaxError, ownClasses);
      this.brokenFiles.set(source.path, broken);
      // After one syntax error, the parser's further complaints may be about sound code.
      const found = (isSyntax ? own.slice(0, 1) : own).map((problem) =>
        this.locateError(problem, broken, isSyntax, causes),
      );
      return [{ broken, found, facts: types.filter(({ file }) => file === source.path) }];
    });
  }

  private locateError(
    problem: Problem,
    broken: BrokenFile,
    isSyntax: boolean,
    causes: Causes,
  ): PartError {
    const { code } = problem;
    const message = problem.message + this.explain(problem, broken.source);
    const place = broken.locate(problem.offset, code);
    const { offset, part, stubFor } = place;
    const cause = isSyntax ? stubFor : causes.causeOf(problem, place, broken);
    const error = cause ?? this.record({ source: broken.source, offset, code, message });
    return { error, code, offset, part, inStub: stubFor !== undefined, isSyntax };
  }

  /** For a call that the course's code makes of the student's classes. */
  private explain({ code, calls = [] }: Problem, caller: SourceFile): string {
    if (caller.origin === 'student') return '';
    const isOwn = ({ file }: Mismatch): boolean =>
      this.sources.some(({ path, origin }) => path === file && origin === 'student');
    return wantedAndFound(code, calls.filter(isOwn));
  }

  private record(error: SourceError): number {
    const known = this.errors.findIndex(
      ({ source, offset }) => source === error.source && offset === error.offset,
    );
    return known >= 0 ? known : this.errors.push(error) - 1;
  }
}

function classesIn(sources: SourceFile[]): Set<string> {
  return new Set(
    sources.flatMap(({ text }) => allTypes(readUnit(text).types).map(({ name }) => name)),
  );
}

/** A sentence for each of the student's imports that was left out. */
export function importNotes({ brokenFiles }: Repaired): string[] {
  return brokenFiles
    .filter(({ source, givenUp }) => source.origin === 'student' && !givenUp)
    .flatMap(({ source, unit, replacements }) =>
      unit.imports
        .filter((line) => replacements.byPart.has(line))
        .map(
          ({ tokens }) =>
            `Left out the import on line ${tokens[0]!.line} of ${source.shownAs}, which does not compile. Only code that needs it fails.`,
        ),
    );
}
