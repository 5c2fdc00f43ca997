import { expect } from 'chai';
import { cpSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { renderClassPage } from '../../graders/reports/html';
import { insightsOf } from '../../graders/reports/insights';
import { COPY, generatedClass, HOARDER, idOf, ORIGINAL } from '../reports/generated-class';
import { scored } from '../reports/samples';
import { katabook } from '../support/cli';
import { folderWith, writeFiles } from '../support/files';
import { launchBrowser } from '../vscode/workbench';
import { needs } from '../support/needs';
import { classroom, RIGHT } from './support';

const SIZE = 15;

describe('the report on a generated class', () => {
  needs('bubblewrap');
  const cwd = folderWith(generatedClass({ size: SIZE }));
  const grade = (...args: string[]) =>
    katabook(['grade', 'board', 'class', '--out', 'out', ...args], { cwd });
  const report = () => readFileSync(join(cwd, 'out/report.html'), 'utf8');
  let clean, measured, remeasured, planted, plantedPage: string;

  before(async function () {
    this.timeout(10 * 60_000);
    clean = { ...(await grade('--json')).json(), page: report() };
    measured = (await grade('--json', '--coverage')).json();
    remeasured = (await grade('--json', '--coverage')).json();
    cpSync(join(cwd, 'out/report.html'), join(cwd, 'measured.html'));
    writeFiles(cwd, generatedClass({ size: SIZE, planted: true }));
    planted = await grade();
    plantedPage = report();
  });

  it('raises nothing where nothing is planted', () => {
    expect(clean.findings).to.deep.equal([]);
    expect(clean.page).to.include('No pair stands out among 15').and.not.include('probably wrong');
  });

  it('finds a golden that the reference shares, a common bug and a renamed copy', () => {
    const told = planted.stdout.replace(/\s+/g, ' ');
    for (const [index, finding] of [
      'The golden of Board.king(4, 4) in "King" is probably wrong.',
      '5 students return true for Board.rook(6, 2)',
      `${idOf(ORIGINAL)} and ${idOf(COPY)} have similar code`,
    ].entries()) {
      expect(told).to.include(`${index + 1}. ${finding}`);
      expect(plantedPage.replaceAll('&quot;', '"')).to.include(finding);
    }
  });

  it('measures coverage once, changes nothing else in a result, and finds the unreached code', () => {
    const withoutCoverage = measured.submissions.map((each) => ({ ...each, coverage: undefined }));
    expect(JSON.stringify(withoutCoverage)).to.equal(JSON.stringify(clean.submissions));
    expect(measured.submissions.every(({ coverage }) => coverage.lines.covered > 0)).to.equal(true);
    expect(remeasured).to.deep.equal({ ...measured, casesRun: 0 });
    expect(measured.findings.map(({ kind }) => kind)).to.deep.equal(['coverage']);
    expect(measured.findings[0].message).to.include(`${idOf(HOARDER)} has full marks`);
  });

  it('has the same bytes after a regrade, after --only, and when the cache has lost the sources', async () => {
    const written = () => statSync(join(cwd, 'out/report.html')).mtimeMs;
    const before = written();
    await grade();
    await grade('--only', idOf(0));
    rmSync(join(cwd, 'out/.cache/sources'), { recursive: true });
    await grade('--only', idOf(0));
    expect([report() === plantedPage, written()]).to.deep.equal([true, before]);
  });

  it('keeps the sources of those who are not in the download, and of no older work', async () => {
    writeFiles(cwd, { [`late/${idOf(0)}/Board.ts`]: 'export class Board {} // Handed in late' });
    await katabook(['grade', 'board', 'late', '--out', 'out', '--only', idOf(0)], { cwd });
    expect(report())
      .to.include('Handed in late')
      .and.include('// My own work.')
      .and.include('have similar code');
    expect(readdirSync(join(cwd, 'out/.cache/sources'))).to.have.length(SIZE);
  });

  it('still lists ungraded work after --only', async () => {
    const room = classroom({ 'class/unread/notes.txt': 'Nothing.' });
    await room.grade();
    const whole = room.read('out/report.html');
    await room.grade('--only', 'bo');
    expect(whole).to.include('What needs a person');
    expect(room.read('out/report.html') === whole).to.equal(true);
  }).timeout(5 * 60_000);

  describe('in Chromium', () => {
    needs('chromium');
    let browser: Browser;
    let page: Page;
    let trouble: string[];

    before(async function () {
      this.timeout(5 * 60_000);
      browser = await launchBrowser();
      page = await browser.newPage();
      page.setDefaultTimeout(60_000);
      page.on('request', (request) => request.isNavigationRequest() || trouble.push(request.url()));
      page.on('pageerror', ({ message }) => trouble.push(message));
      page.on('console', (message) => trouble.push(message.text()));
    });
    beforeEach(() => (trouble = []));
    afterEach(() => expect(trouble).to.deep.equal([]));
    after(() => browser?.close());

    /** From a folder of its own, so that it can lean on no other file. */
    const open = (html: string) =>
      page.goto(pathToFileURL(join(folderWith({ 'report.html': html }), 'report.html')).href);
    const column = (n: number) =>
      page.locator(`#roster tbody tr > :nth-child(${n})`).allInnerTexts();
    const names = async () => (await column(1)).map((name) => name.trim());
    const scores = async () => (await column(2)).map(parseFloat);
    const focused = () => page.evaluate('document.activeElement.textContent');
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    const BUGGY = [1, 4, 7, 10, 13].map(idOf);

    it('sorts, filters and opens a student with the mouse', async () => {
      await open(plantedPage);
      const ascending = (await scores()).toSorted((a, b) => a - b);
      expect(await scores()).to.not.deep.equal(ascending);
      await page.getByRole('button', { name: 'Score', exact: true }).click();
      expect(await scores()).to.deep.equal(ascending);
      await page.getByRole('button', { name: 'Score', exact: true }).click();
      expect(await scores()).to.deep.equal(ascending.toReversed());

      await page.getByRole('button', { name: 'Student', exact: true }).click();
      await page.getByLabel('Show', { exact: true }).selectOption('Rook is blocked (5)');
      expect(await names()).to.deep.equal(BUGGY);
      await page.getByLabel('Find').fill('S001');
      expect(await names()).to.deep.equal(BUGGY.slice(3));
      await page.locator('#failures').getByText('Show in the table').first().click();
      expect(await names()).to.deep.equal(BUGGY);

      await page.locator('#roster').getByText(BUGGY[1]).click();
      expect(await page.getByLabel('Feedback').innerText()).to.include('Board.rook(6, 2)');
      expect(await page.getByLabel('Source').innerText()).to.include('static rook(');
      await page.getByRole('button', { name: 'Next' }).click();
      expect(await page.locator('#viewer-title').innerText()).to.equal(BUGGY[2]);
    });

    it('keeps the place through back, forward and reload', async () => {
      await open(plantedPage);
      const place = async () => [
        await names(),
        await page.getByLabel('Find').inputValue(),
        await page.locator('#viewer-title').allInnerTexts(),
      ];
      const places = [await place()];
      for (const step of [
        () => page.locator('#failures').getByText('Show in the table').first().click(),
        async () => {
          await page.getByRole('button', { name: 'Student', exact: true }).click();
          await page.getByLabel('Find').fill('s001');
        },
        () => page.locator('#roster').getByText(BUGGY[4]).click(),
        () => press('ArrowRight'),
      ]) {
        await step();
        places.push(await place());
      }
      expect(places.at(-1)).to.deep.equal([[BUGGY[4], BUGGY[3]], 's001', [BUGGY[3]]]);
      await page.reload();
      for (const earlier of places.toReversed()) {
        expect(await place()).to.deep.equal(earlier);
        if (earlier !== places[0]) await page.goBack();
      }
      await page.goForward();
      expect(await place()).to.deep.equal(places[1]);
    });

    it('names and filters who is missing, late, lowest or unmarked, and sorts by points so far', async () => {
      const waiting = (id: number, earned: number) =>
        scored(id, null, { status: 'incomplete', earned });
      const results = [
        ...[waiting(1, 7), waiting(2, 3), scored(3, 9, { late: { days: 2, penalty: 1 } })],
        ...[scored(4, null, { status: 'missing' }), scored(5, 5), scored(6, 10)],
      ];
      const insights = insightsOf(results);
      await open(
        [...renderClassPage({ title: '', insights, concerns: [], sourcesOf: () => [] })].join(''),
      );
      const ids = async () => (await names()).map((name) => Number(name.at(-1)));
      for (const [label, expected] of Object.entries({
        'Missing 1': [4],
        'Late 1': [3],
        'Unmarked 2': [1, 2],
        'Lowest 3': [2, 5, 1],
      })) {
        await page.locator('#findings').getByRole('link', { name: label }).click();
        expect(await ids()).to.deep.equal(expected);
      }
      await page.getByLabel('Show', { exact: true }).selectOption('Everyone');
      await page.getByRole('button', { name: 'Score', exact: true }).click();
      expect(await ids()).to.deep.equal([2, 5, 1, 3, 6, 4]);
      expect((await column(2))[0]).to.equal('3 / 10 so far');
    });

    it('sorts, filters and opens a student by keyboard alone', async () => {
      await open(plantedPage);
      for (let tabs = 0; tabs < 100 && (await focused()) !== 'Student'; tabs++) await press('Tab');
      await press('Enter');
      expect((await names())[0]).to.equal(idOf(SIZE - 1));
      await press('Shift+Tab', 'Shift+Tab', 'Shift+Tab');
      await page.keyboard.type('s000');
      expect(await page.locator('#shown').innerText()).to.equal('9 of 15');

      for (let tabs = 0; tabs < 30 && (await focused()) !== idOf(8); tabs++) await press('Tab');
      await press('Enter');
      expect(await page.getByRole('dialog', { name: idOf(8) }).isVisible()).to.equal(true);
      await press('Escape');
      expect([await page.locator('#viewer').isVisible(), await focused()]).to.deep.equal([
        false,
        idOf(8),
      ]);
    });

    it('shows the first rows of a large class, and sorts them all with no score last', async () => {
      const results = Array.from({ length: 250 }, (_, id) => scored(id, id === 0 ? null : id / 25));
      const large = {
        title: 'Large',
        insights: insightsOf(results),
        concerns: [],
        sourcesOf: () => [],
      };
      await open([...renderClassPage(large)].join(''));
      const visible = () => page.locator('#roster tbody tr:visible').count();
      expect(await visible()).to.equal(200);
      await page.getByRole('button', { name: 'Score', exact: true }).dblclick();
      await page.getByText('Show all 250').click();
      const all = await column(2);
      expect([await visible(), all[0], all.at(-1)]).to.deep.equal([250, '9.96 / 10', 'none']);
    });

    it('opens anyone in a long gradebook, and says in print that the table is cut', async () => {
      const missing = (id: number, more = {}) =>
        scored(id, null, { status: 'missing', reason: 'Nothing was handed in.', ...more });
      const results = [
        missing(0, { overrides: [{ comment: 'Excused by the dean' }] }),
        ...Array.from({ length: 2100 }, (_, at) => missing(at + 1)),
        scored(2101, 7),
      ];
      const insights = insightsOf(results);
      const long = { title: 'Long', insights, concerns: [], sourcesOf: () => [] };
      const html = [...renderClassPage(long)].join('');
      expect(html.match(/ id="student-/g)).to.have.length(3);
      await open(html);
      const notice = page.getByText('These are the first 2000 of 2102.');
      expect(await notice.isVisible()).to.equal(false);
      await page.emulateMedia({ media: 'print' });
      expect(await notice.isVisible()).to.equal(true);
      await page.emulateMedia({ media: null });

      const viewerOf = async (id: number) => {
        await page.evaluate(`location.hash = 'student=${id}'`);
        await page.getByRole('dialog', { name: `Sample ${id} (${id})` }).waitFor();
        return page.locator('#panes').innerText();
      };
      expect(await viewerOf(0)).to.include('Excused by the dean');
      expect(await viewerOf(2100))
        .to.include('Nothing was handed in.')
        .and.not.include('Excused');
      expect(await viewerOf(2101)).to.include('7 / 10');
    });

    it('shows a pair side by side', async () => {
      await open(plantedPage);
      await page.getByRole('link', { name: 'Side by side' }).click();
      const [left, right] = await Promise.all(
        [ORIGINAL, COPY].map((index) =>
          page.getByLabel(idOf(index)).locator('.current').allInnerTexts(),
        ),
      );
      expect(left.join('')).to.include('=== 6');
      expect(right.join('')).to.include('line === 6');
    });

    it('marks reached and unreached lines by a sign as well as a colour', async () => {
      await open(readFileSync(join(cwd, 'measured.html'), 'utf8'));
      await page.locator('#coverage').getByText(idOf(HOARDER)).click();
      const signAt = (text: string) =>
        page.locator('.row', { hasText: text }).first().locator('.line-sign').innerText();
      expect([await signAt('let picture'), await signAt('Math.abs')]).to.deep.equal(['✗', '✓']);
    });

    it('keeps HTML in a name, a file name, a source and an output as text', async () => {
      const markup = '<img src=x onerror=alert(1)>';
      const ending = '</script><script>alert(2)</script><!--';
      const returning = `// ${ending}\nexport class Double { static of() { return '${markup}'; } }`;
      const room = classroom({
        [`class/${markup}/Double.ts`]: returning,
        [`class/b/${markup}/Double.ts`]: returning,
        'class/c/Double.ts': `${RIGHT} // \u202egnorw`,
      });
      await room.grade();
      await open(room.read('out/report.html'));
      expect(await page.locator('#failures summary').first().innerText()).to.include(markup);

      await page.locator('#roster').getByText(markup).click();
      expect(await page.locator('#viewer-title').innerText()).to.equal(markup);
      expect(await page.getByLabel('Feedback').innerText()).to.include(markup);
      expect(await page.getByLabel('Source').innerText()).to.include(ending);
      let seen = '';
      for (let student = 0; student < 5; student++) {
        expect(await page.locator('img, #viewer script').count()).to.equal(0);
        seen += await page.getByLabel('Source').innerText();
        await page.getByRole('button', { name: 'Next' }).click();
      }
      expect(seen).to.include(`${markup}/Double.ts`).and.include('<U+202E>gnorw');
    }).timeout(5 * 60_000);
  });
});
