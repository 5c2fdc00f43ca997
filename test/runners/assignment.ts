// An assignment in the style of jest's and vitest's users, and the scores of their own commands.

import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { readExercise } from '../../graders/course/exercise';
import { findPackages } from '../../graders/languages/packages';
import { typescript } from '../../graders/languages/typescript';
import { gradeIn, partsOf } from '../packages/support';
import { dedent, type Files, folderWith } from '../support/files';
import { courseWith } from '../support/grade';

export interface Setting {
  runner: 'jest' | 'vitest';
  packages: string[];
}

export const JEST_29: Setting = {
  runner: 'jest',
  packages: ['jest@29.7.0', 'ts-jest@29', 'typescript@5'],
};
export const JEST_30: Setting = {
  runner: 'jest',
  packages: ['jest@30', 'ts-jest@29', 'typescript@5'],
};
export const VITEST_3: Setting = { runner: 'vitest', packages: ['vitest@3.2'] };
export const VITEST_4: Setting = { runner: 'vitest', packages: ['vitest@4'] };

export const apiOf = ({ runner }: Setting) => (runner === 'jest' ? 'jest' : 'vi');

const RATES = `
  export async function rateOf(currency: string): Promise<number> {
    throw new Error('no network for ' + currency);
  }`;
const PRICES = `export function round(n: number) { return Math.round(n * 100) / 100; }`;

const cart = (discount: string, remind = 'setTimeout(call, 60_000);') => `
  import { round } from './prices';
  import { rateOf } from './rates';
  export class Cart {
    items: number[] = [];
    add(price: number) {
      if (price < 0) throw new RangeError('negative');
      this.items.push(price);
    }
    total() { return round(this.items.reduce((a, b) => a + b, 0)); }
    async totalIn(currency: string) { return this.total() * (await rateOf(currency)); }
  }
  export function discount(price: number, percent: number): number {
    ${discount}
  }
  export function remind(call: () => void) { ${remind} }`;

const solution = (text: string): Files => ({
  'cart.ts': text,
  'prices.ts': PRICES,
  'rates.ts': RATES,
});

export const RIGHT = solution(cart('return price - (price * percent) / 100;'));
export const PARTLY_RIGHT = solution(cart('return price - percent;', 'call();'));
export const THROWING = solution(cart("throw new Error('not written');"));
/** The runners' own commands give these no results at all. They are held to THROWING. */
export const LOOPING = solution(
  cart('while (percent > 10); if (percent) process.exit(3); throw new Error();'),
);
export const BROKEN = solution(cart('return price - * percent;'));

const suite = (setting: Setting, api = apiOf(setting)) => `
  import { beforeEach, describe, expect, it, test, ${api} } from '${api === 'vi' ? 'vitest' : '@jest/globals'}';
  import { Cart, discount, remind } from './cart';
  import * as prices from './prices';
  import { rateOf } from './rates';

  ${api}.mock('./rates', () => ({ rateOf: ${api}.fn(async () => 2) }));

  describe('Cart', () => {
    let cart: Cart;
    beforeEach(() => { cart = new Cart(); cart.add(10); });
    it('refuses a negative price', () => { expect(() => cart.add(-1)).toThrow(RangeError); });
    it('looks as it did', () => { expect(cart.items).toMatchSnapshot(); });
    describe('total', () => {
      it('is rounded', () => {
        const round = ${api}.spyOn(prices, 'round').mockReturnValueOnce(7);
        expect(cart.total()).toBe(7);
        expect(round).toHaveBeenCalledWith(10);
      });
      it('is converted', async () => {
        await expect(cart.totalIn('EUR')).resolves.toBe(20);
        expect(rateOf).toHaveBeenCalledWith('EUR');
      });
    });
  });
  test.each([[100, 10, 90], [50, 20, 40]])('takes %i less %i percent', (price, percent, less) => {
    expect(discount(price, percent)).toBe(less);
  });
  test('reminds after a minute', () => {
    ${api}.useFakeTimers();
    const call = ${api}.fn();
    remind(call);
    expect(call).not.toHaveBeenCalled();
    ${api}.advanceTimersByTime(60_000);
    expect(call).toHaveBeenCalledTimes(1);
  });
  test.skip('is switched off', () => { expect(1).toBe(2); });`;

const SNAPSHOT = '__snapshots__/cart.test.ts.snap';
const snapshot = ({ runner }: Setting) =>
  runner === 'jest'
    ? '// Jest Snapshot v1, https://goo.gl/fbAQLP\n\nexports[`Cart looks as it did 1`] = `\n[\n  10,\n]\n`;\n'
    : '// Vitest Snapshot v1, https://vitest.dev/guide/snapshot.html\n\nexports[`Cart > looks as it did 1`] = `\n[\n  10,\n]\n`;\n';

export function fixturesOf(setting: Setting): Files {
  const link =
    setting === JEST_30 ? 'https://jestjs.io/docs/snapshot-testing' : 'https://goo.gl/fbAQLP';
  return {
    'cart.test.ts': suite(setting),
    [SNAPSHOT]: snapshot(setting).replace('https://goo.gl/fbAQLP', link),
  };
}

const LOCK = 'exercises/sample/packages.lock.json';
/** The first course on each list of packages. Its lock spares the later ones an install. */
const firsts = new Map<string[], string>();

/** A course whose exercise has the runner among its packages. */
export function courseOn(
  { packages }: Setting,
  reference: Files,
  fixtures: Files,
  cases: string,
  course: Files = {},
) {
  const solutions = Object.entries(reference).map(([path, text]) => [
    `solutions/sample/typescript/${path}`,
    text,
  ]);
  const first = firsts.get(packages);
  const lock = first &&
    existsSync(join(first, LOCK)) && { [LOCK]: readFileSync(join(first, LOCK)) };
  const folder = courseWith({
    exercise: JSON.stringify({
      languages: { typescript: { files: Object.keys(reference), packages } },
    }),
    cases,
    fixtures,
    course: { ...Object.fromEntries(solutions), ...course, ...lock },
  });
  if (!lock) firsts.set(packages, folder);
  return folder;
}

export function assignmentOn(setting: Setting): string {
  const cases = `
    - name: Cart
      points: 7
      suite: { file: cart.test.ts }
      inputs: { ${SNAPSHOT}: { file: ${SNAPSHOT} } }`;
  return courseOn(setting, RIGHT, fixturesOf(setting), cases);
}

/** Whether each test that is switched on passes, under the runner's own command. */
export async function ownResults(setting: Setting, course: string, files: Files) {
  const { languages } = await readExercise(course, 'sample');
  const installed = await findPackages(typescript, languages.typescript!.packages!.lock!);
  const texts = Object.entries({ ...files, ...fixturesOf(setting) });
  const project = folderWith({
    ...Object.fromEntries(texts.map(([path, text]) => [path, dedent(text as string)])),
    'package.json': JSON.stringify({
      jest: { transform: { '\\.ts$': ['ts-jest', { diagnostics: false }] } },
    }),
    'tsconfig.json': JSON.stringify({
      compilerOptions: { isolatedModules: true, target: 'es2022', module: 'commonjs' },
    }),
  });
  symlinkSync(join(installed!, 'node_modules'), join(project, 'node_modules'));
  const args =
    setting.runner === 'jest'
      ? ['--ci', '--json', '--no-cache']
      : ['run', '--reporter=json', '--no-cache'];
  const command = join(project, 'node_modules/.bin', setting.runner);
  spawnSync(process.execPath, [command, ...args, '--outputFile=out.json'], { cwd: project });
  const [{ assertionResults }] = JSON.parse(
    readFileSync(join(project, 'out.json'), 'utf8'),
  ).testResults;
  return Object.fromEntries(
    assertionResults
      .filter(({ status }) => status === 'passed' || status === 'failed')
      .map(({ fullName, status }) => [fullName.trim(), status === 'passed']),
  );
}

/** Grades the files, holds each part to what the runner says of `twin`, and gives the parts. */
export async function holdToRunner(setting: Setting, course: string, files: Files, twin = files) {
  const result = await gradeIn(course, files);
  const parts = partsOf(result);
  const own = await ownResults(setting, course, twin);
  const ours = Object.fromEntries(parts.map(({ name, status }) => [name, status === 'passed']));
  expect(ours, JSON.stringify(parts, null, 1)).to.eql(own);
  expect(parts).to.have.length(7);
  expect(result).to.have.property('score', Object.values(own).filter(Boolean).length);
  return parts;
}
