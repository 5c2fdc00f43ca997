// What a build hands to the agent. The agent is bundled with this file, so it imports nothing heavy.

import type { SourceFile } from '../../model/submission';
import type { Fault } from '../../runtime/protocol/messages';
import type { Probes } from './probes';

export const EXTENSIONS = ['.ts', '.js', '.mts', '.cts', '.mjs', '.cjs'];

/** The name under which compiled code reaches its `Hooks`. */
export const HOOKS = '__katabook';

/** In the working folder, where the code may start a process or a thread: the `Program` for it. */
export const PROGRAM_FILE = '.katabook.json';

/** Beside the packages' `node_modules`: an ES module whose `resolve` finds them as `import` does. */
export const RESOLVER_FILE = 'resolver.mjs';

/** Among the supplied files, the course's own `Alias`es, as the keys and values of an object. */
export const ALIASES_FILE = 'aliases.config.json';

/**
 * A regular expression for imports, and what they mean, where `$1` is its first group. A target that
 * starts with `./` counts from the working folder, and any other is a package.
 */
export type Alias = [pattern: string, target: string];

/** The test runners that come from an exercise's packages. */
export type RunnerName = 'jest' | 'vitest';

/** In ms, a time limit of a runner's that never comes. A test's own limit is added to it. */
export const NO_TIMEOUT = 2 ** 30;

/** Among a suite's files, one that jest or vitest runs before each test file. */
export const SETUP_FILE =
  /(^|[/.])((jest|vitest)[.-]setup|setup-?(tests|jest|vitest))\.[cm]?[jt]s$/i;

export type DeclarationKind = 'class' | 'function' | 'variable' | 'import';

export interface Compiled {
  /** A function expression that takes the `Hooks`, then CommonJS's five variables. For vitest, a module. */
  code: string;
  /** It has a top-level `await`, so the function returns a promise. */
  awaits: boolean;
  /** The specifiers of its `import` statements. */
  imports: string[];
  /** What `Hooks.broken` raises, one for each function that did not compile. */
  faults: Fault[];
}

export interface ModuleFile extends Pick<
  SourceFile,
  'path' | 'shownAs' | 'origin' | 'runsSkipped'
> {
  /** Supplied code, or a suite, whoever wrote it. */
  fromCourse: boolean;
  /** A file for the test runner. What it lacks of the student's code fails only the tests that use that. */
  isSuite: boolean;
  /** The exercise names it, so it wins over another file of the same base name. */
  primary: boolean;
  /** Its top-level names; a best guess when it did not compile. */
  declares: [string, DeclarationKind][];
  /** Each class's fields, as `x` or `static x`. One with no value leaves no trace at run time. */
  fields: [string, string[]][];
  exportsNothing: boolean;
  /** It names `argv`, so its top level may throw for want of arguments. */
  readsArguments: boolean;
  /** Running it would do more than define things, as far as can be told. */
  isProgram: boolean;
  aliases: Alias[];
  /** The comment that starts a test file, which jest and vitest read from the disk. */
  pragmas?: string;
  compiled: Compiled | Fault;
}

/** Each library as the text of one CommonJS module. */
export interface Framework {
  mocha: string;
  chai: string;
}

export interface Program {
  /** Where two could answer to one name, the likelier comes first. */
  files: ModuleFile[];
  /** Names that are used with no import, and the paths of the scripts that declare them. */
  shared: [string, string][];
  /** The global variables that the code names. */
  globals: string[];
  /** The code may reach built-ins that it does not name, or change them other than by assignment. */
  reflects: boolean;
  usesPromises: boolean;
  /** How many a build for coverage has. */
  counters: number;
  /** The folder that holds the `node_modules` of the exercise's packages. */
  packages?: string;
  /** Present when there is a suite for mocha. */
  framework?: Framework;
  /** Present when there is a suite for another runner. */
  runner?: RunnerName;
}

/** What a guarded piece of top-level code must yield: nothing, a value, or one to destructure. */
export type Yield = 'nothing' | 'value' | 'pattern';

/** Reads and writes one top-level variable. */
export type Binding = [name: string, get: () => unknown, set: (value: unknown) => void];

/** What compiled code asks of the agent. */
export interface Hooks {
  meta: object;
  /** By counter, whether `reach` has been told of it. */
  reached: Uint8Array;
  reach(counter: number): void;
  probes: Probes;
  declare(bindings: Binding[]): void;
  import(specifier: string): object;
  /** `import './file'` is there for its effects, so it cannot wait for a first use. */
  importForEffect(specifier: string): object;
  importLater(specifier: string): Promise<object>;
  /** A top-level `require` whose result goes into this variable, or else is taken apart. */
  require(specifier: string, variable?: string): unknown;
  /** Gives the value back, unless it is the placeholder for one that could not be computed. */
  use(value: unknown): unknown;
  /** Gives the object back, unless it lacks this method, which a suite is about to call. */
  having(object: unknown, method: string): unknown;
  /** The whole body of a function that did not compile. */
  broken(index: number): never;
  /** The top-level statement at this line of the source is about to run. */
  at(line: number): void;
  /** Starts each `catch` block, and throws if the code is being stopped. */
  caught(): void;
  /** Given what a top-level statement threw, it rethrows unless the statement is to be abandoned. */
  excuse(error: unknown): void;
  attempt(code: () => unknown, yields: Yield): unknown;
  attemptLater(code: () => Promise<unknown>, yields: Yield): Promise<unknown>;
  /** Like `attempt` for code that starts with `require`. If that must fail, it fails on first use. */
  attemptRequire(specifier: string, code: () => unknown, yields: Yield): unknown;
}

/** What code that is compiled for jest or vitest asks of the agent. */
export interface RunnerHooks extends Pick<
  Hooks,
  'reached' | 'reach' | 'use' | 'having' | 'attempt'
> {
  broken(path: string, index: number): never;
  probesOf(path: string): Probes;
  /** The exports of a file that is broken or missing, which fail on first use. */
  unavailable(fault: Fault): object;
  /** Gives an imported value back, unless it is undefined, since a suite is about to use it. */
  defined(value: unknown, name: string, from: string): unknown;
  /** The body of a `describe`, such that its failure costs no other block its tests. */
  block(body: unknown): (...args: unknown[]) => unknown;
  /** What the runner is told of a test's own time limit. */
  timeout(limit: unknown): unknown;
}

export function isFault(compiled: Compiled | Fault): compiled is Fault {
  return 'status' in compiled;
}

/** A set-up file or a mock, which the runner loads by itself and which has no tests. */
export function isImplicit(path: string): boolean {
  return SETUP_FILE.test(path) || path.includes('__mocks__/');
}

/** Where jest and vitest keep a test file's snapshots. */
export function snapshotOf(path: string): string {
  return path.replace(/[^/]*$/, '__snapshots__/$&.snap');
}

export function withoutExtension(path: string): string {
  return path.replace(/\.[cm]?[jt]s$/i, '');
}

export function baseName(path: string): string {
  return withoutExtension(path.slice(path.lastIndexOf('/') + 1));
}

/** `word-scramble.ts` and `WordScramble.js` both give `WordScramble`. */
export function classOfFile(path: string): string {
  return baseName(path).replace(/(?:^|[-_. ]+)(.)/gu, (_, first: string) => first.toUpperCase());
}

export function isNamedAfter(path: string, name: string): boolean {
  return classOfFile(path).toLowerCase() === classOfFile(name).toLowerCase();
}
