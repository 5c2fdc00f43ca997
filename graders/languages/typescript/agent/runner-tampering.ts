// Whether a jest or vitest test can still fail, now that the student's code has run beside it.

import { isFault, SETUP_FILE } from '../program';
import { resolveImport } from '../resolve';
import type { Callable } from './realm';
import { program } from './submission';

type Expect = ((value: unknown) => Record<string, Callable>) & {
  getState(): { assertionCalls?: number };
  setState(state: object): void;
};

export interface Assertions {
  /** Of the tests. */
  global: object;
  expect: unknown;
  /** The objects that hold the runner's matchers. */
  matchers: object[];
}

const GLOBALS = ['describe', 'it', 'test', 'expect'];
const MUST_FAIL: [matcher: string, actual: unknown, ...args: unknown[]][] = [
  ['toBe', 1, 2],
  ['toBe', 'a', 'b'],
  ['toEqual', [1], [2]],
  ['toStrictEqual', { a: 1 }, { a: 2 }],
  ['toBeCloseTo', 1, 2],
  ['toThrow', () => {}],
];

/** Call it before the test file loads. What it gives says whether all is as it was. */
export function watchAssertions({ global, expect, matchers }: Assertions): () => boolean {
  const assert = require('node:assert') as typeof import('node:assert');
  const owners = [...matchers, assert, assert.strict];
  const watched = [
    ...GLOBALS.map((name) => [global, name] as const),
    ...owners.flatMap((owner) =>
      Object.getOwnPropertyNames(owner).map((name) => [owner, name] as const),
    ),
  ];
  const before = watched.map(([owner, name]) => functionAt(owner, name));
  const isKept = ([owner, name]: (typeof watched)[number], index: number): boolean =>
    functionAt(owner, name) === before[index] || courseDefines(name);
  return () => watched.every(isKept) && canFail(expect as Expect);
}

/** Whether a student's code may run before the test file does. Any text may be a path. */
export function setUpLoadsSources(): boolean {
  return program.files.some(
    (file) =>
      SETUP_FILE.test(file.path) &&
      (file.origin !== 'course' ||
        isFault(file.compiled) ||
        [...file.compiled.code.matchAll(/(?=["'`]([^"'`\s]+)["'`])/g)].some(([, text = '']) =>
          resolveImport(program.files, file, text),
        )),
  );
}

function functionAt(owner: object, name: string): unknown {
  const property = Object.getOwnPropertyDescriptor(owner, name) ?? {};
  const value: unknown = property.value ?? Reflect.get(property, 'get');
  return typeof value === 'function' ? value : undefined;
}

/** The course's own files may assign to it, spy on it, or give it to `expect.extend`. */
function courseDefines(name: string): boolean {
  const defines = new RegExp(
    `\\.${name} = |spyOn\\(.*"${name}"|\\.extend\\([^]*[{,]\\s*(async )?${name}\\b`,
  );
  return program.files.some(
    ({ origin, compiled }) =>
      origin === 'course' && !isFault(compiled) && defines.test(compiled.code),
  );
}

/** This finds what leaves the matchers in place, such as an equality tester that accepts anything. */
function canFail(expect: Expect): boolean {
  const { assertionCalls } = expect.getState();
  const fails = ([matcher, actual, ...args]: (typeof MUST_FAIL)[number]): boolean => {
    try {
      expect(actual)[matcher]?.(...args);
      return false;
    } catch {
      return true;
    }
  };
  const allFail = MUST_FAIL.every(fails);
  expect.setState({ assertionCalls });
  return allFail;
}
