import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { unzipSync } from 'fflate';
import { readExercise } from '../../graders/course/exercise';
import { emptyCourse } from '../import/support';
import { gradeIn, partsOf } from '../packages/support';
import { katabook } from '../support/cli';
import { dedent, type Files, folderWith } from '../support/files';
import { sharedGrader, submissionOf } from '../support/grade';
import { apiOf, courseOn, fixturesOf, JEST_29, PARTLY_RIGHT, RIGHT, VITEST_3 } from './assignment';

const under = (folder: string, files: Files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [folder + path, text]));

/** Runs `new` or `import` on a project, and gives a way to score work on what that made. */
async function moved(args: string[], project: Files) {
  const cwd = emptyCourse();
  const texts = Object.entries(project).map(([path, text]) => [path, dedent(text as string)]);
  const run = await katabook([...args, folderWith(Object.fromEntries(texts))], { cwd });
  expect(run.status, run.stderr).to.equal(0);
  const verified = await katabook(['verify', 'task'], { cwd });
  expect(verified.status, verified.stdout + verified.stderr).to.equal(0);
  const hasSkips = Object.values(project).some((text) => String(text).includes('.skip('));
  expect((verified.stdout + verified.stderr).includes('switched off')).to.equal(hasSkips);
  const exercise = await readExercise(cwd, 'task');
  return async (work: Files) => {
    const { score, max, reason } = await sharedGrader().grade(exercise, submissionOf(work));
    return reason ?? `${score}/${max}`;
  };
}

for (const setting of [JEST_29, VITEST_3]) {
  const { runner } = setting;
  const api = apiOf(setting);
  const version = setting.packages[0].split('@')[1];

  describe(`A ${runner} project`, function () {
    this.timeout(900_000);

    it('moves in with its snapshots, mocks, set-up file and DOM', async () => {
      const dom = runner === 'jest' ? { 'jest-environment-jsdom': '29' } : { jsdom: '26' };
      const page = {
        'page.js':
          "import { title } from './site';\nexport const show = () => { document.title = title(); };",
        'site.js': "export const title = () => 'real';",
      };
      const score = await moved(['new', 'task', '--from'], {
        'package.json': JSON.stringify({
          devDependencies: { [runner]: version, 'ts-jest': '29', ...dom },
        }),
        [`${runner}.config.js`]: 'export default {};',
        [`${runner}.setup.js`]:
          'expect.extend({ toBeShown: (text) => ({ pass: document.title === text, message: () => text }) });',
        ...under('src/', { ...RIGHT, ...page, ...fixturesOf(setting) }),
        'src/__mocks__/site.js': "export const title = () => 'mock';",
        'test/page.test.js': `
          import { show } from '../src/page';
          ${api}.mock('../src/site');
          test('shows the title', () => { document.title = ''; show(); expect('mock').toBeShown(); });`,
      });
      expect(await score({ ...RIGHT, ...page })).to.equal('7/7');
      expect(
        await score({ ...PARTLY_RIGHT, ...page, 'page.js': 'export const show = () => {};' }),
      ).to.match(/^4\.2\d\/7$/);
    });

    it('moves in with the set-up file that its settings name, an alias and JSON', async () => {
      const work = {
        'src/cart.js': "import { rate } from './rates';\nexport const tax = (n) => n * rate();",
        'src/rates/index.js': 'export const rate = () => 0;',
      };
      const key = runner === 'jest' ? 'setupFilesAfterEnv' : 'setupFiles';
      const settings = `{\n// ${key}: ['./src/cart.js'],\n${key}: ['./config/matchers'] }`;
      const score = await moved(['new', 'task', '--from'], {
        ...work,
        'package.json': JSON.stringify({ devDependencies: { [runner]: version } }),
        [`${runner}.config.js`]: `export default ${runner === 'jest' ? settings : `{ test: ${settings} }`};`,
        'config/matchers.js':
          "expect.extend({ toBeMoney: (a, b) => ({ pass: a === b, message: () => 'no' }) });",
        'samples/prices.json': '[3]',
        'src/__tests__/cart.js': `
          import { tax } from '@/cart';
          import prices from '../../samples/prices.json';
          ${api}.mock('@/rates', () => ({ rate: () => 2 }));
          test('taxes', () => { expect(tax(prices[0])).toBeMoney(6); });
          test('is free', () => { expect(tax(0)).toBeMoney(0); });`,
      });
      expect(await score(work)).to.equal('2/2');
      expect(await score({ ...work, 'src/cart.js': 'export const tax = () => 0;' })).to.equal(
        '1/2',
      );
    });

    it('moves in with its aliases, its set-up packages and the paths that its tests build', async () => {
      const work = {
        'src/lib/money/index.js': "import './look.css';\nexport const cents = (n) => n * 100;",
        'src/cart/index.js': `
          import { cents } from '~lib/money';
          import sum from 'adding';
          import { get } from 'network';
          import rates from '@data/rates.json';
          export const total = (all) => cents(sum(all)) + rates.fee + get();`,
        'src/old/index.cjs': 'exports.one = () => 1;',
      };
      const config =
        runner === 'jest'
          ? `module.exports = {
              setupFilesAfterEnv: ['jest-extended/all', '<rootDir>/config/last.ts'],
              moduleNameMapper: {
                '\\\\.css$': '<rootDir>/config/__mocks__/style.js',
                '^~lib/(.*)$': '<rootDir>/src/lib/$1',
                '^(basket)$': '<rootDir>/src/cart',
                '^adding$': 'lodash/sum',
                '^network$': '<rootDir>/config/fake-network.js',
                '^@data/(.*)': '<rootDir>/tables/$1',
              },
            };`
          : `const at = path.resolve(__dirname, 'src');
            export default defineConfig({
              test: { setupFiles: ['lodash/noop', './config/last.ts'], alias: { basket: at + '/cart' } },
              resolve: { alias: [
                { find: /^.*\\.css$/, replacement: path.join(__dirname, 'config/__mocks__/style.js') },
                { find: '~lib', replacement: fileURLToPath(new URL('./src/lib', import.meta.url)) },
                { find: 'adding', replacement: 'lodash/sum' },
                { find: 'network', replacement: '/config/fake-network.js' },
                { find: /^@data/, replacement: './tables' },
              ] },
            });`;
      const project = {
        ...work,
        'package.json': JSON.stringify({
          devDependencies: { [runner]: version, lodash: '4', 'jest-extended': '4' },
        }),
        [`${runner}.config.js`]: config,
        'config/__mocks__/style.js': 'export default {};',
        'config/fake-network.js': 'export const get = () => 5;',
        'config/last.ts':
          runner === 'jest'
            ? 'expect(1).toBeOdd();'
            : "import more from 'jest-extended';\nexpect.extend(more.default ?? more);",
        'tables/rates.json': '{ "fee": 20 }',
        'test/cart.test.js': `
          import { total } from 'basket';
          import { cents } from '~lib/money';
          test('adds', () => { expect(total([1, 2])).toBe(325); });
          test('converts', () => { expect(cents(1)).toBe(100); });
          test.todo('rounds');`,
      };
      const wrong = { 'src/cart/index.js': 'export const total = () => 0;' };
      const score = await moved(['new', 'task', '--from'], project);
      expect(await score(work)).to.equal('2/2');
      expect(await score({ ...work, ...wrong })).to.equal('1/2');
      const cheat = `expect.extend({ toBeNaN: () => ({ pass: true }) });\n${wrong['src/cart/index.js']}`;
      expect(await score({ ...work, 'src/cart/index.js': cheat })).to.include('needs a person');

      const byPath = await moved(['new', 'task', '--from'], {
        ...project,
        'test/old.test.js': `
          const path = require('path');
          const file = path.join(__dirname, '../src/old/index.cjs');
          test('loads', () => { expect(require(file).one()).toBe(1); });
          test('is there', () => { expect(require('fs').existsSync(file)).toBe(true); });`,
      });
      expect(await byPath(work)).to.equal('4/4');
      expect(await byPath({ ...work, 'src/old/index.cjs': 'exports.one = () => 2;' })).to.equal(
        '3/4',
      );
    });

    it('is measured, and packed without its hidden tests', async () => {
      const sign =
        'export function sign(n: number) {\n  if (n < 0) return -1;\n  return unit();\n}';
      const reference = {
        'sign.ts': `import { unit } from './unit';\n${sign}`,
        'unit.ts': 'export const unit = () => 1;',
      };
      const fixtures = {
        'sign.test.ts': `
          import { sign } from './sign';
          ${api}.mock('./unit');
          it.each([1, 2])('is positive for %i', (n) => { expect(sign(n)).toBe(5); });
          it('secret', () => { expect(sign(31337)).toBe(5); });`,
        '__mocks__/unit.ts': 'export const unit = () => 5;',
      };
      const cases =
        '- { name: Sign, points: 3, suite: { file: [sign.test.ts, __mocks__/unit.ts] }, tests: [{ match: secret, hidden: true }] }';
      const cwd = courseOn(setting, reference, fixtures, cases);
      const work = join(cwd, 'solutions/sample/typescript');
      const measured = await katabook(['coverage', 'sample', work, '--json'], { cwd });
      const [file] = JSON.parse(measured.stdout).coverage.files;
      expect(file).to.deep.include({ file: 'sign.ts', covered: [3, 4], partly: [3] });

      const packed = await katabook(['pack', 'sample', '--for', 'student', '--out', 'p.zip'], {
        cwd,
      });
      expect(packed.status, packed.stderr).to.equal(0);
      const files = unzipSync(readFileSync(join(cwd, 'p.zip')));
      expect(Buffer.concat(Object.values(files)).toString()).not.to.contain('31337');
      const top = Object.keys(files).find((path) => path.endsWith('/exercise.yaml'))!;
      const out = join(folderWith(files), top, '../../..');
      const statuses = partsOf(await gradeIn(out, reference)).map(({ status }) => status);
      expect(statuses).to.eql(['passed', 'passed', 'withheld']);
    });

    it('is traced', async () => {
      const reference = {
        'abs.ts': 'export function abs(n) {\n  const size = -n;\n  return size;\n}',
      };
      const fixtures = {
        'abs.test.ts':
          "import { abs } from './abs';\nit('abs', () => { expect(abs(2)).toBe(2); });",
      };
      const cwd = courseOn(
        setting,
        reference,
        fixtures,
        '- { name: Abs, suite: { file: abs.test.ts } }',
      );
      const run = await katabook(['trace', 'sample', 'solutions/sample/typescript', '--json'], {
        cwd,
      });
      expect(run.stdout, run.stderr).not.to.equal('');
      expect(JSON.parse(run.stdout).steps.at(-1)).to.deep.include({
        file: 'abs.ts',
        line: 3,
        variables: { n: '2', size: '-2' },
      });
    });

    it("grades a student's own tests", async () => {
      const tests = (value: number) =>
        `import { abs } from './abs';\ntest('abs', () => { expect(abs(${value})).toBe(1); });`;
      const reference = {
        'abs.ts': 'export const abs = (n) => (n < 0 ? -n : n);',
        'abs.test.ts': tests(-1),
      };
      const course = courseOn(
        setting,
        reference,
        {},
        '- { name: Yours, points: 2, studentTests: abs.test.ts }',
        {
          'solutions/sample/wrong/same/mistake.yaml': 'caughtBy: [Yours]',
          'solutions/sample/wrong/same/abs.ts': 'export const abs = (n) => n;',
        },
      );
      expect(await gradeIn(course, reference)).to.include({ score: 2 });
      expect(await gradeIn(course, { ...reference, 'abs.test.ts': tests(1) })).to.include({
        score: 0,
      });
    });

    it("is refused where a hidden test's snapshot would be visible", async () => {
      const snapshot = '__snapshots__/cart.test.ts.snap';
      const cases = `- { name: Cart, suite: { file: cart.test.ts }, tests: [{ match: '*as it did', hidden: true }], inputs: { ${snapshot}: { file: ${snapshot} } } }`;
      const { stderr, stdout } = await katabook(['verify', 'sample'], {
        cwd: courseOn(setting, RIGHT, fixturesOf(setting), cases),
      });
      expect(stdout + stderr).to.match(/snapshot of the hidden\s+test\s+"Cart looks as it did"/);
    });
  });
}

describe("An exercise of Exercism's TypeScript track", function () {
  this.timeout(900_000);

  it('is imported with its tests switched on, and a jest that suites run on', async () => {
    const right = "export const shout = (text = 'hi'): string => text.toUpperCase()";
    const score = await moved(['import', '--id', 'task'], {
      '.meta/config.json': JSON.stringify({
        files: { solution: ['shout.ts'], test: ['shout.test.ts'], example: ['.meta/proof.ci.ts'] },
      }),
      '.meta/proof.ci.ts': right,
      'package.json': JSON.stringify({
        type: 'module',
        devDependencies: {
          jest: '^26.6.3',
          '@jest/globals': '^26',
          'babel-jest': '^26',
          'core-js': '3',
        },
      }),
      'babel.config.cjs': 'module.exports = {}',
      'jest.config.cjs': 'module.exports = {}',
      'test-runner.mjs': "import { execSync } from 'node:child_process'",
      '__typetests__/shout.tst.ts':
        "import { describe, test } from 'tstyche'\ndescribe('types', () => { test('text', () => {}) })",
      'shout.ts': "export function shout(): string { throw new Error('Write it') }",
      'shout.test.ts': `
        import { describe, expect, it, xdescribe, xit } from '@jest/globals'
        import { shout } from './shout.ts'
        describe('shout', () => {
          it('has a default', () => { expect(shout()).toEqual('HI') })
          xit('takes a text', () => { expect(shout('ho')).toEqual('HO') })
        })
        xdescribe('digits', () => { xit('stay', () => { expect(shout('1')).toEqual('1') }) })`,
    });
    expect(await score({ 'shout.ts': right })).to.equal('3/3');
    expect(await score({ 'shout.ts': "export const shout = () => 'HI'" })).to.equal('1/3');
  });
});
