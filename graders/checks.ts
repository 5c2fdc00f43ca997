// What checks files import. While grading, the engine gives each part its own copy of these
// exports, bound to the submission. This module supplies the types, and throws if anything else
// uses the student's code. `init` copies the types into courses that have no packages, so they must
// not refer to our other modules.

/// <reference types="chai" preserve="true" />

import { checksApi } from './cases/checks/api';
import { withoutSubmission } from './cases/checks/no-submission';

/** fast-check, seeded from the case. */
export import fc = require('fast-check');

/** A class or object of the student's. Its members are whatever the student wrote. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type StandIn = any;

/** The same options as a case's `compare`. */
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

/** A generator for each of a predicate's values. */
export type Arbitraries<Values extends unknown[]> = {
  [Index in keyof Values]: fc.Arbitrary<Values[Index]>;
};

/** A property's test. It fails by throwing or by returning false, and cannot be `async`. */
export type Predicate<Values extends unknown[]> = (...values: Values) => boolean | void;

/** For `property`. */
export interface PropertyOptions {
  /** 100 by default. */
  runs?: number;
}

const api = checksApi({ ...withoutSubmission(), dataFiles: [] });

/** Any class of the student's. `'Name' in student` asks without failing the part. */
export const student: { readonly [className: string]: StandIn } = api.student;

/** Chooses among Java's overloads. `copy` passes an equal string that is not interned, and the rest a tuple, numpy's array, or pandas's series or data frame in Python. */
export const as: Record<
  'byte' | 'short' | 'int' | 'long' | 'float' | 'double' | 'char' | 'copy',
  <T extends number | bigint | string>(value: T) => T
> &
  Record<'array' | 'series' | 'frame', <T extends object>(value: T) => T> & {
    tuple<Items extends readonly unknown[]>(items: Items): Items;
  } = api.as;

/** Resets the student's state. Objects made before it cannot be used after it. */
export const fresh: () => void = api.fresh;

/** Tries a predicate on seeded, generated values, with fresh state each time, and shrinks a failure. */
export const property: {
  <Values extends unknown[]>(...args: [...Arbitraries<Values>, Predicate<Values>]): void;
  <Values extends unknown[]>(
    ...args: [...Arbitraries<Values>, Predicate<Values>, PropertyOptions]
  ): void;
} = api.property;

/** What the student's code printed during an action. */
export const capture: (action: () => unknown) => string = api.capture;

/** Compares texts as a golden is compared, and fails with the same diff. */
export const expectText: (
  actual: string,
  expected: string,
  options?: CompareOptions,
  message?: string,
) => void = api.expectText;

/** Compares values as a row's `returns` is compared, arrays and data frames included, and names the place that differs. */
export const expectValue: (
  actual: unknown,
  expected: unknown,
  options?: CompareOptions,
  message?: string,
) => void = api.expectValue;

/** The text of a data file beside `cases.yaml`. */
export const fixture: (name: string) => string = api.fixture;

/** Whether the student has that program. */
export const hasProgram: (name: string) => boolean = api.hasProgram;

/** Resets state, starts a program, and runs it until it waits for input or ends. */
export const start: (name: string, args?: string[]) => Program = api.start;

/** chai's `expect`. */
export const expect: Chai.ExpectStatic = api.expect;
