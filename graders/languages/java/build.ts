import type { LanguageSetup } from '../../model/exercise';
import type { CompileError, Frame } from '../../model/result';
import type { SourceFile } from '../../model/submission';
import type { Build } from '../language';
import { installHooks } from './bytecode/install-hooks';
import type { Compile, CompiledClass } from './compiler-process';
import type { SuitePlan } from './junit';
import { repairPackaging, STAND_IN_PACKAGE } from './packaging';
import { compileWhatCompiles, type Repaired, type SourceError } from './repair';
import type { Lost } from './repair/losses';
import { LINE_BREAK } from './source/tokens';

const MAX_SHOWN_LINE = 500;
const MAX_MESSAGE = 2000;

/** What the agent loads: see Program.java. */
export interface JavaProgram {
  /** Of two with one simple name, a script gets the first. */
  classes: CompiledClass[];
  /** What a stub reports, by its number. */
  errors: { message: string; place: Frame }[];
  lost: Lost[];
  /** The jar of the course's libraries. */
  library?: string;
  suites?: SuitePlan;
}

export interface Job {
  sources: SourceFile[];
  setup: LanguageSetup;
  compile: Compile;
  library?: string;
  /** For a build that holds JUnit files: the sources as they are to be compiled, and the agent's plan. */
  suites?: { sources: SourceFile[]; plan: SuitePlan };
}

export async function build(job: Job): Promise<Build> {
  const { sources: originals, setup, compile, library, suites } = job;
  const { sources, notes } = repairPackaging(suites?.sources ?? originals, setup);
  const nothing: Repaired = { classes: [], errors: [], lost: [] };
  const { classes, errors, lost } =
    sources.length > 0 ? await compileWhatCompiles(sources, compile) : nothing;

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
    suites: suites?.plan,
  };
  const own = described.filter(({ origin }) => origin === 'student').map(({ error }) => error);
  return {
    program,
    notes,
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
  const plain = message.replaceAll(`${STAND_IN_PACKAGE}.`, '').slice(0, MAX_MESSAGE);
  return {
    file: source.path,
    line,
    ...column,
    message: plain,
    source: written.slice(0, MAX_SHOWN_LINE),
  };
}
