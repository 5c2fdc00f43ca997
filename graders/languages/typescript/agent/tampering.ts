// Whether a test can still fail, now that the student's code has run in its process.

import type * as Chai from 'chai';
import { isFault } from '../program';
import * as libraries from './libraries';
import { type Callable, lineage, world } from './realm';
import { program } from './submission';

const nothing = (): void => {};
/** For the assertions that node:assert and chai's `assert` have by these names. */
const MUST_FAIL: Record<string, unknown[]> = {
  ok: [false, 'a message spares Node reading the source'],
  equal: [1, 2, 'no'],
  notEqual: [1, 1, 'no'],
  strictEqual: [1, 2, 'no'],
  notStrictEqual: [1, 1, 'no'],
  deepEqual: [[1], [2], 'no'],
  deepStrictEqual: [[1], [2], 'no'],
  match: ['a', /b/, 'no'],
  throws: [nothing],
  fail: ['no'],
};
const GLOBALS = ['describe', 'it', 'expect'];
let original: Map<object, object> | undefined;

/**
 * Call it before a suite loads. It cannot be done as the agent starts: node:assert would then open
 * the real standard error, which counts as work left running, and no process would be used twice.
 */
export function recordAssertions(): void {
  const assert = require('node:assert') as typeof import('node:assert');
  original ??= new Map([assert, assert.strict].map((owner) => [owner, { ...owner }]));
}

/** `running` are the objects of the test runner that decide the outcome, such as the test. */
export function isIntact(running: object[]): boolean {
  const chai = libraries.inUse('chai') as typeof Chai | undefined;
  // Node's own assertions are costly to try, and known to fail for as long as they are there.
  const changed = [...(original ?? [])]
    .filter(([now, before]) => Object.entries(before).some(([k, v]) => Reflect.get(now, k) !== v))
    .map(([owner]) => owner);
  const asserts = [...changed, ...(chai ? [chai.assert] : [])];
  const owners = [...asserts, ...running.flatMap(lineage), ...(chai ? partsOf(chai) : [])];
  const values = [
    // The last of each lineage is Object.prototype, which is not the framework's.
    ...owners.filter((owner) => Object.getPrototypeOf(owner) !== null).flatMap(functionsOf),
    ...GLOBALS.map((name) => Object.getOwnPropertyDescriptor(world, name)?.value as unknown),
  ];
  const tries = [...asserts.flatMap(triesOf), ...(chai ? expectationsOf(chai) : [])];
  return !values.some(isStudents) && tries.every(fails);
}

function partsOf(chai: typeof Chai): object[] {
  return [chai, chai.Assertion.prototype];
}

function triesOf(assert: object): Callable[] {
  return Object.entries(MUST_FAIL).map(
    ([name, args]) =>
      () =>
        (Reflect.get(assert, name) as Callable)(...args),
  );
}

function expectationsOf({ expect }: typeof Chai): Callable[] {
  return [
    () => expect(1).to.equal(2),
    () => expect([1]).to.eql([2]),
    () => expect([1]).to.deep.equal([2]),
    () => expect(1).to.be.closeTo(3, 1),
    () => expect(false).to.be.true,
    () => expect(true).to.be.false,
    () => expect([1]).to.include(2),
    () => expect([1]).to.have.lengthOf(2),
    () => expect(nothing).to.throw(),
  ];
}

function fails(attempt: Callable): boolean {
  try {
    attempt();
    return false;
  } catch {
    return true;
  }
}

function functionsOf(owner: object): unknown[] {
  return Object.values(Object.getOwnPropertyDescriptors(owner)).flatMap((property): unknown[] => [
    property.value,
    Reflect.get(property, 'get'),
  ]);
}

/** A function is known by its text, unless the course or the framework has the same text. */
function isStudents(value: unknown): boolean {
  if (typeof value !== 'function') return false;
  const text = Function.prototype.toString.call(value);
  const writers = program.files.filter(
    ({ compiled }) => !isFault(compiled) && compiled.code.includes(text),
  );
  return (
    writers.length > 0 &&
    writers.every(({ fromCourse }) => !fromCourse) &&
    !Object.values({ ...program.framework }).some((code) => code.includes(text))
  );
}
