// An exercise is plain data that holds everything grading needs, so it can be hashed and sent
// to a worker without the course folder.

export interface Limits {
  /** The student's CPU time, without start-up or compiling. */
  seconds: number;
  /** On top of the runtime's own. */
  memoryMB: number;
  /** Standard output and standard error together. */
  outputKB: number;
  /** The working folder. */
  diskMB: number;
  /** Processes and threads, on top of the runtime's own. */
  processes: number;
}

/** The limits of one run of one part: see engine/time-limits.ts. */
export interface PartLimits extends Limits {
  /** In place of `seconds`, for the part's own CPU time. */
  relative?: { times: number; seconds: number };
  /** The limit is so far above the reference's requests that a busy machine cannot explain one that uses it up. */
  isFirm?: boolean;
}

/** The CPU seconds that a reference takes on one case. */
export interface ReferenceTimes {
  /** For each part, in a process that has run it before. */
  parts: number[];
  /** What the first runs of all parts took on top of that. */
  warmUp: number;
}

/** `seconds: { timesReference: N }` */
export interface RelativeLimit {
  times: number;
  /** A hash of each language's reference, so that a change to it counts as a change to the case. */
  references: Record<string, string>;
  /** By language, in a pack that has no reference. They are scaled to the speed of one machine. */
  measured?: Record<string, ReferenceTimes>;
}

export const DEFAULT_LIMITS: Limits = {
  seconds: 2,
  memoryMB: 256,
  outputKB: 1024,
  diskMB: 16,
  processes: 64,
};

/** Paths are relative and use `/` on every system. */
export interface TextFile {
  path: string;
  text: string;
}

export interface BinaryFile {
  path: string;
  bytes: Uint8Array;
}

export interface SupportFile extends TextFile {
  /** A driver that only hidden cases name. It is left out of the build for the visible ones. */
  hidden?: boolean;
}

export interface LanguageSetup {
  /** The sources that a student hands in. A starter never stands in for these. */
  files: string[];
  /** Files for which the student's copy wins over the starter's. */
  optional: string[];
  starter: TextFile[];
  /** Code added only for grading: `support/`, and the drivers that cases name. */
  support: SupportFile[];
  /** Absent where the exercise names and supplies only sources. */
  data?: DataSetup;
  libraries: BinaryFile[];
  packages?: Packages;
  /** Where `packages` are on this machine. Only the setup of a LanguageContext has it. */
  installed?: InstalledPackages;
  /** The language level to compile for. */
  release?: number;
  /** Compiler flags, added to the defaults for C or C++. */
  flags?: string[];
  /** Present where the exercise defines the language. */
  commands?: Commands;
  /** The programs that the exercise names. */
  programs?: string[];
}

export interface Packages {
  /** The text of a requirements.txt, package.json or pom.xml that names them. */
  manifest: string;
  /** Absent until a machine with the language's package manager has read the exercise. */
  lock?: PackageLock;
}

export interface PackageLock {
  /** A hash of the manifest that it was made for. */
  manifest: string;
  /** Such as `Python 3.12`. */
  chosenWith: string;
  /** By name, with the packages that those of the manifest need. */
  versions: Record<string, string>;
  /** The client's own record, where it keeps one. */
  tree?: unknown;
}

/** The locked versions of the packages that the manifest itself names. */
export function namedVersions(packages: Packages | undefined): Record<string, string> | undefined {
  if (!packages?.lock) return undefined;
  const plain = (name: string): string => name.toLowerCase().replace(/[_.]/g, '-');
  const words = new Set(plain(packages.manifest).split(/[^\w@/-]+|(?<=[a-z\d])@/));
  const isNamed = (name: string): boolean => words.has(plain(name.split(':')[1] ?? name));
  return Object.fromEntries(
    Object.entries(packages.lock.versions).filter(([name]) => isNamed(name)),
  );
}

export interface InstalledPackages {
  /** What Python imports from, what holds `node_modules`, or what holds the jars. */
  folder: string;
  /** The folder of their programs. */
  bin?: string;
  /** The jars, in order. */
  classPath: string[];
  /** What lets a runtime find them, and keeps them within the limits. */
  env: Record<string, string>;
  /** What a guest must see to use them. */
  readable: string[];
}

/** An exercise's files that are no sources. */
export interface DataSetup {
  files: string[];
  optional: string[];
  /** From the starter and `support/`. */
  supplied: BinaryFile[];
}

export function dataOf({ data }: LanguageSetup): DataSetup {
  return data ?? { files: [], optional: [], supplied: [] };
}

/** All that a student must hand in, sources first. */
export function requiredFiles(setup: LanguageSetup): string[] {
  return [...setup.files, ...dataOf(setup).files];
}

/** All that a student must or may hand in. */
export function namedFiles(setup: LanguageSetup): string[] {
  return [...requiredFiles(setup), ...setup.optional, ...dataOf(setup).optional];
}

/** A language as `exercise.yaml` defines it. The commands are for a shell. */
export interface Commands {
  /** With the dot, the usual one first. */
  extensions: string[];
  build?: string;
  run: string;
}

export interface LatePolicy {
  /** Of the maximum, per started day. */
  percentPerDay: number;
  graceMinutes: number;
}

/** What it costs that a student's file does not compile, beyond the parts that reach it. */
export type CompileErrorPolicy = 'partial' | 'zero' | { penalty: number };

/** What a marker can give in a manual case. */
export interface RubricItem {
  name: string;
  /** Negative items count down from the case's points, and positive ones up from 0. */
  points: number;
  /** How often it counts for one student. Without it, every time. */
  most?: number;
  /** What the student reads with it. */
  says?: string;
  /** Earlier names, by which marks still find it. */
  formerly?: string[];
}

export interface Case<Spec = unknown> {
  name: string;
  /** The key that says what the case does, such as `call`. */
  kind: string;
  /** Plain data that only the case's kind understands. */
  spec: Spec;
  points: number;
  credit: 'each' | 'all';
  hidden: boolean;
  /** Extra credit: its points are not part of the maximum. */
  extra: boolean;
  /** Shown, but counted in neither the score nor the maximum. */
  void: boolean;
  /** Taken off when the case fails. */
  penalty: number;
  hint?: string;
  /** Of a manual case. Like points, they are no part of `spec`, so changing them runs nothing. */
  items?: RubricItem[];
  limits: Limits;
  relativeLimit?: RelativeLimit;
  /** Laid in the working folder of each part. */
  inputs: BinaryFile[];
  requires: string[];
}

export interface Exercise {
  id: string;
  title: string;
  /** By language id. */
  languages: Record<string, LanguageSetup>;
  /** The programs that `katabook run` looks for, in order. */
  main: string[];
  limits: Limits;
  compileErrors: CompileErrorPolicy;
  late?: LatePolicy;
  /** The class's deadline, as it was written. */
  due?: string;
  timezone?: string;
  cases: Case[];
  /** By language, for timing. They are no part of the exercise's hash. */
  references?: Record<string, BinaryFile[]>;
}
