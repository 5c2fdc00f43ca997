import type { CodeNotation } from '../model/code-notation';
import type { MeasuredFile } from '../model/coverage';
import type { BinaryFile, LanguageSetup, Limits } from '../model/exercise';
import type { CompileError, Frame } from '../model/result';
import type { SourceFile } from '../model/submission';
import type { Command, Sandbox } from '../sandbox/sandbox';
import type { Mark } from '../analysis/marks';
import type { Authoring } from './authoring';
import type { PackageClient } from './package-client';
import type { Outline } from '../analysis/outline';

/**
 * - `programs`: run a whole program;
 * - `calls`: reach classes and functions through stand-ins, in cases and in a notebook's cells;
 * - `suites`: run files of its test framework;
 * - `coverage`: report what the cases reach;
 * - `tracing`: be built with a `Probe`;
 * - `rules`: give an outline of what a file declares and uses;
 * - `syntax`: be read as a syntax tree in full, for similarity and mutants;
 * - `tuples`: tell a tuple from a list;
 * - `jupyter`: be handed in as a Jupyter notebook.
 */
export type Capability =
  | 'programs'
  | 'calls'
  | 'suites'
  | 'coverage'
  | 'tracing'
  | 'rules'
  | 'syntax'
  | 'tuples'
  | 'jupyter';

/**
 * What a build may have in the student's own code, which otherwise behaves as in a plain build:
 * `steps` lets it be recorded, and `loops` has each loop say how long it has been running.
 */
export type Probe = 'steps' | 'loops';

/** Everything that the rest of the engine knows about a language. */
export interface Language {
  /** The key in `exercise.yaml`, and the name of its folders. */
  id: string;
  /** For people. */
  name: string;
  /** What else people and other graders call it, in small letters. */
  aliases?: string[];
  /** The name of its tree-sitter grammar. */
  grammar?: string;
  /** The grammar that only its outlines need, where it has no `grammar`. */
  outlineGrammar?: string;
  /** What a first use of its standard library may cost a new process. It raises the floor of a relative limit. */
  coldSeconds?: number;
  /** The word before `kata` on the fence of a notebook's cell. */
  fence: string;
  /** With the dot, the usual one first. A file may be handed in with any of them. */
  extensions: string[];
  can: readonly Capability[];
  /** The keys that it takes in `exercise.yaml`, besides `files` and `optional`. */
  settings: readonly string[];
  /** Files of one name are versions of each other only if their extensions have one role, as `.c` and `.h` have not. */
  roleOf?(extension: string): string;
  /** The encoding that a source's first lines declare, unless that is the usual one. */
  declaredEncoding?(start: string): string | undefined;
  /** For `jupyter`: a cell's text as plain code, line for line. */
  plainCell?(source: string): string;
  notation: Notation;
  /** The class that a script means by this file: `word_scramble.py` gives `WordScramble`. */
  classOfFile(path: string): string;
  /** Masks what differs between runs, such as addresses, in a text that is about to be shown. */
  steady(text: string): string;
  outline(path: string, text: string): Promise<Outline>;
  /** The marks of each test that these files run, as far as their text tells. */
  writtenMarks?(texts: string[], helpers: string[]): Promise<Mark[][]>;
  /** Examples in documentation, where the language can run them as a suite. */
  doctests?: {
    /** Of the files that hold only text. */
    extensions: string[];
    /** The text of a source that runs a file's examples, if that is what the file is for. */
    testsOf(file: { path: string; text: string }, subject?: string): Promise<string | undefined>;
  };
  /**
   * Finds the runtime, while the sandbox may still be under test. Rejects with RuntimeMissing,
   * whose message has the install line.
   */
  open(sandbox: Sandbox | Promise<Sandbox>): Promise<Toolchain>;
  /** Loads its package manager, if it takes `packages`. */
  packages?(): PackageClient;
  /** Its runtime, for a `tool` case: the commands, and the search for them. `setup` is for the exercise's own language. */
  runtime?: { commands: string[]; find(setup?: LanguageSetup): Promise<RuntimeAccess> };
  /** Loads it. A language that an exercise defines has none. */
  authoring?(): Authoring;
}

/** What a shell command needs in order to start a runtime. */
export interface RuntimeAccess {
  /** Each command's executable. */
  programs: Record<string, string>;
  /** By folder in the working folder, what is to be linked into it. */
  links?: Record<string, string[]>;
  readable: string[];
  env: Record<string, string>;
}

/** One that an exercise can name without defining it. */
export interface KnownLanguage extends Language {
  authoring(): Authoring;
}

/** A runtime with its compiler, which stays warm across submissions. */
export interface Toolchain {
  /** Such as `Java 17.0.15`. */
  version: string;
  executable: string;
  /** The one to use for an exercise, where that may be another installed version. It closes with this one. */
  suitedTo?(setup: LanguageSetup): Promise<Toolchain>;
  /**
   * Runs none of the code and may be called concurrently. Code that does not compile is no
   * rejection: only what reaches it fails. A fault of the compiler rejects with a GraderFault.
   * Sources marked `suite` need the language's test framework: where that is absent, it rejects
   * with RuntimeMissing, whose message has the install line. `data` is the files that are no sources.
   */
  build(
    sources: SourceFile[],
    setup: LanguageSetup,
    data?: BinaryFile[],
    probe?: Probe,
  ): Promise<Build>;
  /**
   * As `build`, but the sources of origin `student` that are no `suite` report what is reached of
   * them. It builds and behaves as `build` would. Absent where the language cannot be measured.
   */
  buildForCoverage?(
    sources: SourceFile[],
    setup: LanguageSetup,
    data?: BinaryFile[],
  ): Promise<MeasuredBuild>;
  /** What identifies the test framework that suites would run on, version included. It rejects as `build` would. */
  framework?(setup: LanguageSetup): Promise<string>;
  /**
   * How to start an agent. It holds no submission until `load`, so it can start before a build ends.
   * With `suites`, the build's sources that are marked so, it is called only after that build has
   * succeeded, and the agent must be able to reach the test framework.
   */
  agent(limits: Limits, setup: LanguageSetup, suites?: SourceFile[]): Command;
  /**
   * For a notebook's cells in the student's language, against one of this toolchain's builds.
   * The compiler remembers what its cells declared, so take a new one whenever the agent is reset
   * or replaced. It needs no closing.
   */
  cells?(build: Build, setup: LanguageSetup): CellCompiler;
  close(): Promise<void>;
}

export interface CellCompiler {
  /**
   * One cell at a time, and each that compiles must be sent to the agent before the next. `name`,
   * such as `cell 3`, is the `file` of the cell's errors and frames, whose lines count from the
   * cell's first. It may repeat. A fault of the compiler rejects with a GraderFault.
   */
  compile(source: string, name: string): Promise<CompiledCell | { errors: CompileError[] }>;
}

export interface CompiledCell {
  /** JSON for the agent's `eval`. */
  cell: unknown;
  /** To be told when the reply is no `value`, with its trace, so that what never ran is forgotten. */
  stopped?(trace: Frame[]): void;
}

export interface Build {
  /** JSON for the agent's `load`. */
  program: unknown;
  /** What each part's working folder starts with: the sources as repaired, what was built, and the data. */
  files: BinaryFile[];
  /** Each repair of packaging, as a sentence that names files by `shownAs`. */
  notes: string[];
  /** With files by `path`. */
  errors: CompileError[];
  /** What the student's files import that neither the exercise nor the language has. */
  missingPackages?: string[];
  /** The code can tell what its process ran before, in a way that no reset undoes. */
  processPerPart?: boolean;
  /** The code can tell whether its requests came one by one or in batches. */
  noReplay?: boolean;
  /** Maps a frame from the agent back to the source, where compiling moves lines. */
  locate?(frame: Frame): Frame | undefined;
}

export interface MeasuredBuild extends Build {
  /** Also the files that nothing loads, and what can be read of those that do not compile. */
  measured: MeasuredFile[];
  /** A sentence for each file that counters could not go into, wholly or in part. */
  unmeasured: string[];
}

/** How a failure writes a call in the student's own language. Arguments are already written. */
export interface Notation {
  true: string;
  false: string;
  null: string;
  /** Whether the language has `undefined` besides null. */
  hasUndefined?: true;
  /** Absent where a tuple is a list. */
  tuple?(items: string[]): string;
  /** The function that makes each of these. Absent where they are plain lists and maps. */
  makers?: Record<'array' | 'series' | 'frame', string>;
  /** A member's conventional spelling: `isValidMove` gives `is_valid_move` in Python. */
  member(name: string): string;
  /** Absent in a language that has no `calls`. */
  code?: CodeNotation;
  /** How a person would start the program. */
  run(program: string, args: string[]): string;
}
