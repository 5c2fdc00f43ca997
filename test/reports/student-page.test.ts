import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'chai';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { katabook } from '../support/cli';
import { dedent } from '../support/files';
import { courseWith } from '../support/grade';
import { needs } from '../support/needs';
import { launchBrowser } from '../vscode/workbench';

const MARKUP = '</script><img src=x onerror=alert(1)>';
const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };
const SOURCE = dedent(`
  def is_even(n):
      return n % 2 == 1


  class Tally:
      @staticmethod
      def count_evens(numbers, loud):
          evens = []
          for n in numbers:
              if is_even(n):
                  evens.append(n)
          print("${MARKUP}", evens)
          return len(evens)
  `);
const FINDING = `<checkstyle><file name='tally.py'><error line='8' message='Say what it holds.'/></file></checkstyle>`;
const LINT = `grep -q '== 1' tally.py && echo "${FINDING}" || echo '<checkstyle></checkstyle>'`;
const CASES = JSON.stringify([
  {
    name: 'Evens',
    points: 6,
    call: 'Tally.countEvens',
    rows: [
      ...[1, 3, 5, 7].map((odd) => ({ args: [[odd, 2, 4], true], returns: 2 })),
      { args: [[987654], true], returns: 1, hidden: true },
    ],
  },
  { name: 'Lint', points: 2, tool: { run: LINT, report: 'checkstyle' } },
  { name: 'Style', points: 2, manual: { items: [{ name: 'Unclear name', points: -1 }] } },
]);

describe("a student's feedback, in a browser", () => {
  needs('bubblewrap', 'python', 'chromium');
  const cwd = courseWith({
    exercise: 'title: Tally\nlanguages: { python: { files: [tally.py] } }',
    cases: CASES,
    course: {
      'solutions/sample/python/tally.py': SOURCE.replace('== 1', '== 0'),
      'class/bo/tally.py': SOURCE,
      'marks/sample/ann.csv': `student,case,item,line,comment\nbo,Style,Unclear name,tally.py:1,${MARKUP}\n`,
    },
  });
  const read = (name: string) => readFileSync(join(cwd, 'out/feedback', name), 'utf8');
  const errors: string[] = [];
  let browser: Browser;

  async function open(options: BrowserContextOptions = {}, path = 'out/feedback/bo.html') {
    const page = await browser.newPage({ offline: true, ...options });
    page.on('pageerror', ({ message }) => errors.push(message));
    page.on('console', (message) => errors.push(message.text()));
    await page.goto(pathToFileURL(join(cwd, path)).href);
    return page;
  }
  const texts = (page: Page, selector: string) => page.locator(selector).allTextContents();
  const lineOf = (page: Page) => page.locator('.row[aria-current]').getAttribute('data-line');
  const backgroundOf = (page: Page) =>
    page.evaluate('getComputedStyle(document.body).backgroundColor');
  const fits = (page: Page) => page.evaluate('document.documentElement.scrollWidth <= 360');

  before(async function () {
    this.timeout(10 * 60_000);
    const run = await katabook(['grade', 'sample', 'class', '--out', 'out', '--steps'], { cwd });
    expect(run.status, run.stdout + run.stderr).to.equal(0);
    browser = await launchBrowser();
  });
  afterEach(() => expect(errors.splice(0)).to.deep.equal([]));
  after(() => browser?.close());

  it('steps forwards and backwards by keyboard, with the line, stack, variables and output', async () => {
    const page = await open();
    await page.getByRole('link', { name: 'Step through a failure' }).press('Enter');
    await page.keyboard.press('Tab');
    const lines = [await lineOf(page)];
    for (const key of ['ArrowRight', 'ArrowRight', 'o', 'ArrowLeft']) {
      await page.keyboard.press(key);
      lines.push(await lineOf(page));
    }
    expect(lines).to.deep.equal(['8', '9', '10', '11', '2']);
    expect(await texts(page, '.variables li')).to.deep.equal(['n = 1']);
    expect(await texts(page, '.effects')).to.deep.equal(['This step: returns True']);
    expect((await texts(page, '.stack li')).join()).to.match(/^is_even .*:2,.*count_evens .*:10$/);
    await page.locator('.stack button').last().press('Enter');
    expect(await lineOf(page)).to.equal('10');
    expect(await texts(page, '.variables li')).to.include('evens = []');

    await page.keyboard.press('End');
    expect(await texts(page, '.output')).to.deep.equal([`${MARKUP} [1]\n`]);
    await page.locator('summary', { hasText: 'evens = [1]' }).press('Enter');
    await page.getByText('[0] = 1').waitFor();
    // The variable that has the focus does not exist at the first step.
    await page.keyboard.press('Home');
    expect([await lineOf(page), await texts(page, '.output')]).to.deep.equal(['8', ['']]);
    await page.keyboard.press('ArrowRight');
    expect(await lineOf(page)).to.equal('9');
    expect(await page.locator('img').count()).to.equal(0);
  });

  it('skips the set-up, where there is one', async () => {
    const skip = { name: 'Skip to the last call' };
    expect(await (await open()).getByRole('button', skip).count()).to.equal(0);
    const other = courseWith({
      exercise: 'languages: { python: { files: [tally.py] } }',
      cases: `[{ name: Evens, setup: 'Tally.countEvens([], true);', call: Tally.countEvens, rows: [{ args: [[1], true], returns: 0 }] }]`,
      course: {
        'solutions/sample/python/tally.py': SOURCE.replace('== 1', '== 0'),
        'class/bo/tally.py': SOURCE,
      },
    });
    await katabook(['grade', 'sample', 'class', '--out', join(cwd, 'other'), '--steps'], {
      cwd: other,
    });
    const page = await open(PHONE, 'other/feedback/bo.html');
    await page.getByRole('button', skip).tap();
    expect([await lineOf(page), await fits(page)]).to.deep.equal(['8', true]);
    expect(await texts(page, '.variables li')).to.include('numbers = [1]');
  });

  it('fits a phone, steps by touch, and follows its dark mode', async () => {
    const page = await open({ ...PHONE, colorScheme: 'dark' });
    for (const name of ['Last', 'Back'])
      await page.getByRole('button', { name, exact: true }).tap();
    expect(await lineOf(page)).to.equal('12');
    expect([await fits(page), await backgroundOf(page)]).to.deep.equal([true, 'rgb(20, 24, 28)']);
  });

  it('has the steps, and the source with its comments and findings, without scripts', async () => {
    const page = await open({ javaScriptEnabled: false });
    await page.getByText('Each line that ran').click();
    expect(await page.locator('.step-list').innerText()).to.match(
      /evens\.append\(n\)\nevens = \[1]/,
    );
    expect(await page.locator('button').count()).to.equal(0);
    expect(await texts(page, '#source .hljs-keyword')).to.include('def');
    const under = async (line) => (await texts(page, `[data-line="${line}"] + .line-notes`)).join();
    expect(await under(1)).to.include(`−1 Unclear name ${MARKUP}`);
    expect(await under(8)).to.include('Say what it holds.');
  });

  it('has the comments and findings in the text too', () => {
    expect(read('bo.txt'))
      .to.match(/Style, tally\.py:1: Unclear name \(-1\)[^|]*\| def is_even\(n\):/)
      .and.include('tally.py:8: Say what it holds.');
  });

  it("spells every call in the student's language, and holds nothing hidden", () => {
    for (const name of ['bo.txt', 'bo.html']) {
      const shown = read(name).replace(/<script>[^]*<\/script>/, '');
      expect(shown).to.include('1 more part failed: Tally.count_evens([7, 2, 4], True)');
      expect(shown).to.not.match(/countEvens|987654/);
    }
  });

  it('has a page of coverage that fits a phone, and follows its dark mode', async () => {
    await katabook(['coverage', 'sample', 'class/bo', '--out', 'coverage'], { cwd });
    const page = await open({ ...PHONE, colorScheme: 'dark' }, 'coverage/index.html');
    expect(await page.title()).to.equal('Coverage of sample: bo');
    expect(await texts(page, '.covered .line-number')).to.include('11');
    expect([await fits(page), await backgroundOf(page)]).to.deep.equal([true, 'rgb(20, 24, 28)']);
  });
});
