// The types of `katabook/checks`, as a course gets them. They stand alone, so that it needs no packages.

import fc = require('fast-check');

/** A class or object of the student's. Its members are whatever the student wrote. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type StandIn = any;

export interface CompareOptions {
  whitespace?: 'exact' | 'trailing' | 'collapse' | 'ignore';
  case?: 'exact' | 'ignore';
  order?: 'exact' | 'any';
  contains?: boolean;
  pattern?: boolean;
  tolerance?: { absolute?: number; relative?: number };
}

/** A running program of the student's. It runs only until it waits for input or ends. */
export interface Program {
  /** What it has printed since the last read. */
  read(): string;
  /** Types a line. It fails the part if the program has already ended. */
  send(line: string): void;
  /** Gives the end of input, and lets the program finish. */
  endInput(): void;
  readonly waiting: boolean;
  /** Undefined until it has ended. */
  readonly exitCode: number | undefined;
}

type Arbitraries<Values extends unknown[]> = {
  [Index in keyof Values]: fc.Arbitrary<Values[Index]>;
};
type Predicate<Values extends unknown[]> = (...values: Values) => boolean | void;

interface PropertyOptions {
  runs?: number;
}

/** Any class of the student's. `'Name' in student` asks without failing the part. */
export const student: { readonly [className: string]: StandIn };

/** Chooses among Java's overloads. `copy` passes an equal string that is not interned. */
export const as: Record<
  'byte' | 'short' | 'int' | 'long' | 'float' | 'double' | 'char' | 'copy',
  <T extends number | bigint | string>(value: T) => T
>;

/** Resets the student's state. Objects made before it cannot be used after it. */
export function fresh(): void;

/** Tries a predicate on seeded, generated values, with fresh state each time, and shrinks a failure. */
export function property<Values extends unknown[]>(
  ...args: [...Arbitraries<Values>, Predicate<Values>]
): void;
export function property<Values extends unknown[]>(
  ...args: [...Arbitraries<Values>, Predicate<Values>, PropertyOptions]
): void;

/** What the student's code printed during an action. */
export function capture(action: () => unknown): string;

/** Compares texts as a golden is compared, and fails with the same diff. */
export function expectText(
  actual: string,
  expected: string,
  options?: CompareOptions,
  message?: string,
): void;

/** The text of a data file beside `cases.yaml`. */
export function fixture(name: string): string;

export function hasProgram(name: string): boolean;

/** Resets state, starts a program, and runs it until it waits for input or ends. */
export function start(name: string, args?: string[]): Program;

export const expect: Chai.ExpectStatic;
export { fc };
