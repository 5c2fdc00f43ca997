// One sitting at the marking page, for any browser. It uses only what Playwright and Puppeteer share.

import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { expect } from 'chai';
import { parse } from 'csv-parse/sync';
import type { Page } from 'playwright-core';
import { startMarking } from '../../../graders/marking';
import { katabook } from '../../support/cli';
import { folderWith, writeFiles } from '../../support/files';
import { idOf, solutionOf } from '../generated-class';
import { classToMark, MARKUP, UNGRADED, WRITER } from './course';

const PLAN = { size: 8, planted: true };
/** The three who share the planted bug. */
const BUGGY = [1, 4, 7].map(idOf);
const PATIENCE_MS = 90_000;

async function eventually(read: () => unknown, expected: unknown) {
  const deadline = Date.now() + PATIENCE_MS;
  while (Date.now() < deadline && !isDeepStrictEqual(await read(), expected)) await sleep(30);
  expect(await read()).to.deep.equal(expected);
}

export function sitAtTheMarkingPage(launch: () => Promise<{ newPage(); close() }>) {
  const cwd = folderWith(classToMark(PLAN, ['Rook is blocked']));
  const run = (...args: string[]) => katabook(args, { cwd });
  const start = (more = {}) =>
    startMarking({ course: cwd, id: 'board', results: join(cwd, 'out'), by: 'ann', ...more });
  let browser, server, page: Page;
  const errors: string[] = [];

  const texts = (selector: string) =>
    page.evaluate<string[]>(
      `[...document.querySelectorAll(${JSON.stringify(selector)})].map((each) => each.textContent.trim())`,
    );
  const shows = (selector: string, ...expected: string[]) =>
    eventually(() => texts(selector), expected);
  const includes = (selector: string, part: string) =>
    eventually(async () => {
      const all = (await texts(selector)).join('\n');
      return all.includes(part) ? part : all;
    }, part);
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const type = (text: string) => page.keyboard.type(text);
  const saved = () => shows('#saved', 'Saved');
  const open = async (student: string, more = '') => {
    await page.goto('about:blank');
    await page.goto(`${server.url}#student=${student}${more}`);
    await shows('#viewer-title', student);
    await includes('#case-score', '/');
  };
  const rows = (): Record<string, string>[] => {
    const sheet = join(cwd, server.state.sheet);
    return existsSync(sheet) ? parse(readFileSync(sheet), { columns: true, bom: true }) : [];
  };
  const marksOf = (student: string) =>
    rows()
      .filter((row) => row.student === student)
      .map(({ item, points, adjust, line, comment }) =>
        [item, points, adjust, line, comment].filter(Boolean).join(' | '),
      )
      .filter(Boolean);

  before(async function () {
    this.timeout(10 * 60_000);
    await run('grade', 'board', 'class', '--out', 'out');
    server = await start();
    browser = await launch();
    page = await browser.newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    page.on('pageerror', ({ message }) => errors.push(message));
    page.on('dialog', (dialog) => dialog.accept().catch(() => {}));
  });
  afterEach(() => expect(errors.splice(0)).to.deep.equal([]));
  after(() => Promise.all([browser?.close(), server?.close()]));

  it('gives items on chosen lines, comments, undoes and redoes, by keyboard alone', async () => {
    await open(idOf(2));
    await press('j', 'j', '1', 'j', 'J', '2', 'Escape', 'c');
    await type('Well laid out.');
    await press('Enter');
    await saved();
    expect(marksOf(idOf(2))).to.deep.equal([
      'Unclear name | Board.ts:2',
      'Repeated code | Board.ts:3-4',
      'Well laid out.',
    ]);
    await shows('#case-score', '7 / 10');
    await includes('[data-line="4"] + .line-notes', '−2 Repeated code');

    await press('u', 'u');
    await shows('#case-score', '9 / 10');
    await press('U');
    await shows('#case-score', '7 / 10');
    await press('j', 'j', '1');
    await shows('#case-score', '8 / 10');
    await press('-');
    await type('0,5');
    await press('Enter');
    await shows('#case-score', '7.5 / 10');
    await saved();
    expect(marksOf(idOf(2))).to.deep.equal(['Repeated code | Board.ts:3-4', '-0.5']);
  });

  it('offers earlier comments, goes to the next unmarked, and keeps the place in the address', async () => {
    await open(idOf(3));
    await press('c');
    await type('Names could say more.');
    await press('Enter', '0', 'n');
    await includes('#progress', '2 of 8 marked');
    await shows('#case-score', '? / 10');
    const [next] = await texts('#viewer-title');
    await press('j', 'j', 'j', 'c');
    await type('say');
    await includes('#offers', 'Names could say more.');
    await press('ArrowDown', 'Enter');
    await saved();
    expect(marksOf(next)).to.deep.equal(['Board.ts:3 | Names could say more.']);

    await eventually(() => page.evaluate('location.hash.includes("line=3")'), true);
    await page.reload();
    await shows('.cursor .line-number', '3');
    await press('x');
    await saved();
    expect(marksOf(next)).to.deep.equal([]);
    await page.evaluate('history.back()');
    await shows('#viewer-title', idOf(3));
    await shows('#case-score', '10 / 10');
  });

  it('reprices an item after a preview, and adds one', async () => {
    await open(idOf(3));
    await press('e', '2', 'Tab');
    await type('-3');
    await shows('.preview li', `${idOf(2)}7.5 → 6.5`);
    await press('Enter', 'a');
    await type('Long method');
    await press('Enter');
    await includes('.items', '4−1 Long method');
    await press('4');
    await shows('#case-score', '9 / 10');
    expect(readFileSync(join(cwd, 'fixtures/board/cases.yaml'), 'utf8'))
      .to.include('# Marked by hand.')
      .and.include('{ name: Repeated code, points: -3,');
  });

  it('marks a group once, on their own lines, and takes a member out', async () => {
    await page.goto('about:blank');
    await page.goto(server.url);
    await includes('.group-list', 'Rook is blocked');
    await page.evaluate(
      `[...document.querySelectorAll('.group-list a')].find((a) => a.text.includes('Rook is blocked')).focus()`,
    );
    await press('Enter');
    await includes('.group-banner', 'Marks go to 3 students.');
    await includes('.chosen', 'static rook(');
    await includes(
      '.line-notes',
      '✗ Rook is blocked Board.rook(6, 2): expected false, actual true',
    );
    const [out] = await texts('#viewer-title');
    const lineOf = (student: string) =>
      readFileSync(join(cwd, 'class', student, 'Board.ts'), 'utf8')
        .split('\n')
        .findIndex((line) => line.includes('static kingSteps(')) + 1;
    await page.click(`[data-line="${lineOf(out)}"]`);
    await press('3', 'o');
    await includes('.group-banner', 'Marks go to 2 students.');
    await saved();
    expect(new Set(BUGGY.map(lineOf)).size).to.be.above(1);
    for (const student of BUGGY) {
      expect(marksOf(student)).to.deep.equal(
        student === out ? [] : [`Needless branch | Board.ts:${lineOf(student)}`],
      );
    }

    const [member] = await texts('#viewer-title');
    await includes('.line-notes', 'Needless branch');
    await page.click(`[data-line="${lineOf(member)}"]`);
    await press('Enter');
    await type('Return it.');
    await press('Enter');
    await saved();
    for (const student of BUGGY.filter((each) => each !== out)) {
      expect(marksOf(student)).to.deep.equal([
        `Needless branch | Board.ts:${lineOf(student)} | Return it.`,
      ]);
    }
  });

  it("shows findings, a README, a PDF and a notebook, and runs none of a student's markup", async () => {
    await open(WRITER);
    const flagged =
      solutionOf(0, PLAN)
        .split('\n')
        .findIndex((line) => line.includes(' == ')) + 1;
    await includes(`[data-line="${flagged}"] + .line-notes`, 'Use === here.');
    expect(await texts('.markdown :is(h1, strong, em)')).to.have.members([
      'How it works',
      'method',
      'counted',
    ]);
    expect((await texts('.markdown, .output.code')).map((text) => text.includes(MARKUP))).to.eql([
      true,
      true,
      true,
    ]);
    await eventually(() => page.evaluate(`document.querySelector('img.output').naturalWidth`), 240);
    const pdf = await fetch(await page.evaluate<string>(`document.querySelector('iframe').src`));
    expect(await pdf.text()).to.include('My design notes');

    await page.click('.cell-of-notebook .drawn');
    await press('j', 'j', 'c');
    await type(MARKUP);
    await press('Enter');
    await saved();
    expect(marksOf(WRITER).join()).to.include('moves.ipynb, cell 2, line 2');
    await includes('.cell-of-notebook .comment', MARKUP);
    expect(await texts('main script, img[src="x"]')).to.deep.equal([]);
    expect(await page.title()).to.equal('Moves on a board: marking');
  });

  it('brings the next file to the top', async () => {
    await open(UNGRADED);
    await press('j', ']');
    await eventually(
      () =>
        page.evaluate(`(() => {
          const row = document.querySelectorAll('.source-file')[1].querySelector('.cursor');
          return !!row && row.getBoundingClientRect().top < innerHeight / 3;
        })()`),
      true,
    );
  });

  it('shows the files of ungraded work, and records which is meant', async () => {
    await open(UNGRADED);
    await shows('.file bdi', 'first/Board.ts', 'second/Board.ts');
    await press('s', 'ArrowDown');
    await includes('.troubles', `now chosen for ${UNGRADED}`);
    expect(JSON.stringify(rows())).to.include('first/Board.ts');
  });

  it('says that the connection is lost, and sends every mark later, even from another tab', async () => {
    await open(idOf(5));
    await server.close();
    await press('j', '1', '2', 'u', 'c');
    await type('Kept.');
    await press('Enter');
    await shows('#saved', '4 not saved');
    await includes('.troubles', 'The connection is lost.');
    expect(marksOf(idOf(5))).to.deep.equal([]);
    server = await start();
    await saved();
    expect(marksOf(idOf(5))).to.deep.equal(['Unclear name | Board.ts:1', 'Board.ts:1 | Kept.']);

    await server.close();
    await press('j', '1');
    await shows('#saved', '1 not saved');
    await page.goto('about:blank');
    server = await start();
    await open(idOf(5));
    await shows('#case-score', '8 / 10');
    await saved();
  });

  it('warns of a comment that was left unfinished, and has it ready on return', async () => {
    await open(idOf(6));
    await press('c');
    await type('Half a');
    await page.click('[aria-label=Next]');
    await includes('#said', `Your comment for ${idOf(6)} is not saved.`);
    await press('ArrowLeft', 'c');
    expect(await page.evaluate('document.activeElement.value')).to.equal('Half a');
    await press('Escape');
    expect(marksOf(idOf(6))).to.deep.equal([]);
  });

  it('keeps a refused mark in sight, and never calls it saved', async () => {
    await open(idOf(6));
    await press('p');
    await type('-4');
    await press('Enter');
    await includes('.troubles', 'Points cannot be below 0');
    await shows('#saved', '1 not saved');
    await page.click('.troubles button:last-child');
    await saved();
    expect(marksOf(idOf(6))).to.deep.equal([]);
  });

  it("shows another marker's disagreement as it comes, and settles it", async () => {
    await open(idOf(6));
    await press('2');
    await shows('#case-score', '7 / 10');
    writeFiles(cwd, { 'marks/board/bob.csv': `student,case,points,by\n${idOf(6)},Style,4,bob\n` });
    await shows('.sides strong', 'ann: 7', 'bob: 4');
    await press('s', 'Tab', 'Enter');
    await shows('#case-score', '4 / 10');
  });

  it('divides the class, and keeps the report current', async () => {
    await press('Escape');
    await includes('#roster', idOf(6));
    await page.focus('#markers');
    await type('ann, bob');
    await press('Enter');
    await shows('.progress-table th', 'Style', "ann's share", "bob's share");
    await includes('#choice', "bob's share");
    await includes('#findings', 'Unmarked 2');
  });

  it('shows what changed in a resubmission, with the comments on their moved lines', async () => {
    await server.close();
    const path = `class/${idOf(5)}/Board.ts`;
    writeFiles(cwd, { [path]: `let moves = 0;\n${readFileSync(join(cwd, path), 'utf8')}` });
    rmSync(join(cwd, 'class', UNGRADED), { recursive: true });
    await run('grade', 'board', 'class', '--out', 'out');
    server = await start();
    await open(idOf(5));
    await shows('.row.changed .line-text', 'let moves = 0;');
    await includes('[data-line="2"] + .line-notes', 'Kept.');
    await press('y');
    await shows('.cases .marked', '✓');
  });

  it('hides names, and lists its keys', async () => {
    await server.close();
    server = await start({ hideNames: true });
    await page.goto(server.url);
    await includes('#roster', '/ 22');
    await press('n');
    await includes('.listing', 'class Board');
    expect((await texts('main')).join() + page.url()).to.not.match(/s000\d/);
    await press('f');
    expect(await page.evaluate('document.activeElement.ariaLabel')).to.equal('Feedback');
    await press('f', '?');
    await includes('.help', 'Next unmarked');
    await press('Escape');
    await shows('.help');
    expect(await texts('#viewer-title')).to.have.length(1);
  });

  it('leaves the marks on their lines in report.html', async () => {
    await server.close();
    server = undefined;
    await page.goto(`${pathToFileURL(join(cwd, 'out/report.html'))}#student=${idOf(2)}`);
    await includes('[data-line="4"] + .line-notes', '−3 Repeated code');
  });
}
