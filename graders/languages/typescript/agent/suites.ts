// Lists and runs the tests of a mocha file, which is loaded anew for each.

import { inspect } from 'node:util';
import type Mocha from 'mocha';
import type { Fault, Reply, Request, Thrown } from '../../../runtime/protocol/messages';
import type { ModuleFile } from '../program';
import * as failures from './failures';
import * as guards from './guards';
import * as libraries from './libraries';
import { DECLARERS, type MochaCore, openSuite, runAlone, testsOf } from './mocha';
import * as modules from './modules';
import { isObject, provide, world } from './realm';
import { program } from './submission';
import { isIntact, recordAssertions } from './tampering';
import { type Declared, findTest, type Identity, listingOf, undeclared } from './test-ids';

type SuiteRequest = Extract<Request, { op: 'tests' | 'test' }>;

interface Collection {
  root: Mocha.Suite;
  /** The `describe` blocks whose own code failed, which may have left tests undeclared. */
  broken: { titles: string[]; fault: Fault }[];
}

const EQUALITIES = ['==', 'strictEqual', 'deepEqual', 'deepStrictEqual'];
const MAX_SHOWN = 10_000;

export function install(): void {
  for (const name of program.framework ? DECLARERS : [])
    provide(world, name, () => libraries.declarers[name]);
}

export async function perform(request: SuiteRequest): Promise<Reply> {
  try {
    return await answer(request);
  } catch (error) {
    // What the suite and the student's code throw comes back as a fault or a verdict.
    throw failures.isOrdinary(error)
      ? new failures.ProtocolError(`Mocha failed: ${String(error)}`)
      : error;
  }
}

async function answer(request: SuiteRequest): Promise<Reply> {
  recordAssertions();
  const core = libraries.evaluate('mocha') as MochaCore;
  const file = program.files.find(({ isSuite, path }) => isSuite && path === request.file);
  if (!file) throw new failures.ProtocolError(`${request.file} is not a suite of this build.`);
  const collection = await collect(core, file);
  if (request.op === 'tests') return list(collection);
  guards.runAs(request, file.origin === 'course');
  const test = find(collection, JSON.parse(request.id) as Identity);
  const { fn: body } = test;
  const isTampered = (): boolean =>
    file.origin === 'course' && !(test.fn === body && isIntact([test, core.Runner.prototype]));
  if (isTampered()) return { tampered: true };
  const verdict = await runAlone(core, collection.root, test);
  if (verdict === 'passed' && isTampered()) return { tampered: true };
  if (verdict === 'passed') return { value: null };
  if (verdict === 'skipped') {
    const message = 'The test skipped itself.';
    return { thrown: { types: ['Pending'], message, trace: [], outcome: 'skipped' } };
  }
  if ('exceededMs' in verdict) {
    const message = `The code went over the test's own time limit: ${verdict.exceededMs} ms.`;
    return { fault: { status: 'timeout', message } };
  }
  const { error } = verdict;
  if (!failures.isOrdinary(error)) throw error;
  return { thrown: { ...failures.thrown(error), ...assertionIn(error) } };
}

async function collect(core: MochaCore, file: ModuleFile): Promise<Collection> {
  const broken: Collection['broken'] = [];
  const { root, declarers } = openSuite(core, file, (block, body) => {
    const fault = guards.contain(file, body);
    if (fault) broken.push({ titles: [...block.titlePath()], fault });
  });
  libraries.setDeclarers(declarers);
  await modules.preload(file);
  const { failure } = modules.load(file);
  if (failure) throw new failures.Refusal(failure);
  return { root, broken };
}

function list({ root, broken }: Collection): Reply {
  return broken[0] ? { fault: broken[0].fault } : { value: listingOf(declaredIn(root)) };
}

function find({ root, broken }: Collection, identity: Identity): Mocha.Test {
  const [titles] = identity;
  const block = broken.find((each) => each.titles.every((title, at) => title === titles[at]));
  const found = block ? undefined : findTest(declaredIn(root), identity);
  if (!found) throw new failures.Refusal(block?.fault ?? undeclared(identity));
  return found.test;
}

function declaredIn(root: Mocha.Suite): (Declared & { test: Mocha.Test })[] {
  return testsOf(root).map((test) => ({
    titles: [...test.titlePath()],
    isSkipped: test.isPending(),
    test,
  }));
}

function assertionIn(error: unknown): Pick<Thrown, 'outcome' | 'expected' | 'actual'> {
  if (!isObject(error)) return {};
  const { name, code, message, operator, expected, actual } = error as Record<string, unknown>;
  if (name !== 'AssertionError') return {};
  // chai names an equality as the operator of `above` and `include` too.
  const isChais = code !== 'ERR_ASSERTION';
  const isEquality =
    EQUALITIES.includes(operator as string) &&
    (!isChais || / to (deeply )?equal /.test(String(message)));
  const show = (value: unknown): string =>
    inspect(value, { depth: 6, customInspect: false }).slice(0, MAX_SHOWN);
  return {
    outcome: 'failed',
    ...(isEquality && { expected: show(expected), actual: show(actual) }),
  };
}
