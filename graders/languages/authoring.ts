import type { BinaryFile, LanguageSetup, TextFile } from '../model/exercise';
import type { ExcerptDialect } from '../analysis/excerpt/piece';
import type { MutationDialect } from '../analysis/mutation/dialect';

/** What making and packing an exercise need to know of a language. Grading needs none of it. */
export interface Authoring {
  conventions: Conventions;
  /** Without it, hidden tests cannot be cut out of a file. */
  excerpt?: ExcerptDialect;
  /** Without it, no bugs are planted in a reference. */
  mutation?: MutationDialect;
  /** How another machine gets the versions that this one has. */
  pin?(setup: LanguageSetup, here: Installed): Promise<PinnedRuntime>;
  /** What Debian and Ubuntu need for a language that is not pinned. */
  debianPackages?: string[];
  /** What the engine in a pack must carry to run suites offline, by paths from the engine's root. */
  frameworkFiles?(setup: LanguageSetup): Promise<BinaryFile[]>;
  /** How it shows in another grader's shell commands. `tests` reads a whole command, the others a tool's name. */
  commands: { starts?: RegExp; compiles?: RegExp; tests?: RegExp };
}

/** As the toolchain words them. Each is undefined where it is not installed. */
export interface Installed {
  version?: string;
  runsTests: boolean;
  framework(): Promise<string | undefined>;
}

export interface PinnedRuntime {
  id: string;
  version: string;
  /** A bash command that succeeds where the programs on the PATH have the pinned versions. */
  test: string;
  /** Bash for root on Ubuntu, which puts the programs in `$root/<id>/bin`. It may call `apt_install`. */
  install: string;
  /** The same, as steps of GitHub Actions. */
  steps: { name?: string; uses?: string; with?: Record<string, string>; run?: string }[];
}

/** How projects in one language are usually written. */
export interface Conventions {
  /** A program, `Adder`, that reads two numbers and prints their sum, which `add` works out. */
  sample: { path: string; reference: string; starter: string };
  roleOf(file: TextFile): Role;
  /** Where a student would keep it, without the folders that a build tool asks for. */
  placeOf(file: TextFile): string;
  /** About how many tests a file holds, from its text. */
  countTests(text: string): number;
  /** Finds code that replaces a file whose name it quotes. The name is the first group. */
  overwrites: RegExp;
  /** The ending of a library's file. */
  libraryExtension?: string;
  /** False for a tool's own archive, and for one built from the `solution`, whose places are given. */
  isLibrary?(file: BinaryFile, solution: string[]): boolean;
  /** The files that `needsOf` reads. */
  buildFiles?: RegExp;
  /**
   * What a project's build `files` ask for that neither Katabook nor its `libraries` bring.
   * `named` are the packages that the runner's settings load.
   */
  needsOf?(project: {
    files: TextFile[];
    code: TextFile[];
    libraries: string[];
    named: string[];
  }): Needs;
  /** The places of the files that a test seems to be about, whether or not they exist. */
  subjectsOf?(test: TextFile): string[];
  /** Where a test file's snapshots are read in the working folder, and where a project keeps them. */
  snapshotOf?(test: TextFile): [opened: string, kept: string];
  /** How code finds files from where it lies, and a set-up file that does nothing if it is empty. */
  ownPlace?: { sign: RegExp; setUp: string };
  /** Where a test runner's settings decide what its tests load. */
  runner?: {
    files: RegExp;
    /** `paths` are all of the project's. */
    settingsIn(files: TextFile[], paths: string[]): RunnerSettings;
    /** The supplied file that gives an exercise its aliases. */
    aliasesFile: string;
  };
  /** A call may leave off the arguments that have a default. */
  hasDefaultValues?: true;
  /** About how many docstrings have examples. */
  countDoctests?(text: string): number;
  /** Finds a line that switches off a test, or a group of them. */
  switchedOff?: RegExp;
}

export interface RunnerSettings {
  /** What is loaded first, in order, with a name that says so to a suite. One with `text` is made here. */
  setUp: { path: string; name: string; text?: string }[];
  /** A regular expression for imports, and what they mean: `./` and a path in the project, or a package. */
  aliases: [pattern: string, target: string][];
  /** Those that `setUp` and `aliases` name. */
  packages: string[];
  /** For each file that was read, the settings that an exercise cannot keep. */
  lost: Map<string, string[]>;
}

export interface Needs {
  /** As `packages` lists them. */
  packages: string[];
  /** The path of a build file to name in their place. */
  manifest?: string;
  /** Those whose version or source is not known. */
  unknown?: string[];
  release?: number;
}

export type Role =
  /** Source that can be started. */
  | 'program'
  | 'source'
  /** It must be there, but holds no work, like an empty `__init__.py`. */
  | 'marker'
  | 'test'
  /** For the tests that name it. */
  | 'test-helper'
  /** For every test, though none names it. */
  | 'test-setup'
  /** It only starts tests. */
  | 'test-runner'
  /** For a build tool. */
  | 'tooling';

/** Under `src/main`, such a name is a package's. */
export const IN_TEST_FOLDER = /(?<!src\/main\b.*)(^|\/)(tests?|specs?|__tests__)\//i;

export const countOf = (pattern: RegExp, text: string): number => text.match(pattern)?.length ?? 0;
