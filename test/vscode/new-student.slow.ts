import { expect } from 'chai';
import { unzipSync } from 'fflate';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { dedent, folderWith, writeFiles } from '../support/files';
import { needs } from '../support/needs';
import { type Server, useEditor } from './editor';
import { until, type Workbench } from './workbench';

const solution = (start: string, more = '') =>
  [
    'def total(numbers):',
    `    result = ${start}`,
    '    for n in numbers:',
    '        result = add(result, n)',
    '    return result',
    'def add(a, b):',
    '    print("adding", b)',
    '    return a + b',
    `def wait(): ${more || 'return 1'}`,
    'if __name__ == "__main__":',
    '    try: print("Hello,", input("Your name? "))',
    '    except EOFError: print("Goodbye")',
    '',
  ].join('\n');

const PACK = {
  'exercises/sums/exercise.yaml': dedent(`
    title: Sums
    languages:
      python: { files: [sums.py, about.txt] }
      typescript: { files: [Sums.ts] }
    limits: { seconds: 200 }
  `),
  'exercises/sums/sums.kata.md':
    '# Sums\n\n```ts kata\nplay("Sums")\n```\n\n```check kata\nAdds\n```\n',
  'fixtures/sums/cases.yaml': dedent(`
    - name: Adds
      points: 4
      call: Sums.total
      rows: [{ name: two, args: [[4, 5]], returns: 9 }, { name: none, args: [[]], returns: 0 }]
    - { name: Waits, call: Sums.wait, rows: [{ args: [], returns: 1 }] }
    - { name: Secret, hidden: true, withheld: true }
  `),
};

describe("a new student's pack, in a real VS Code", function () {
  needs('python');
  const open = useEditor(this);
  let server: Server, code: Workbench, pack: string;
  const status = (text) => code.see('.statusbar-item', text);
  const write = (text: string) => writeFiles(pack, { 'sums/sums.py': text });
  const count = (selector: string) => code.page.locator(selector).count();
  const TICK = '.cell-statusbar-container .codicon-notebook-state-success';

  before(async () => {
    pack = folderWith(PACK);
    ({ server, code } = await open(pack, { width: 1600, height: 1200 }));
  });

  it("offers to start the exercise from the pack's notebook, and opens the student's copy", async () => {
    await code.openFile('sums.kata.md');
    await code.toolbar('Run All');
    await code.click('.monaco-dialog-box .monaco-button', /^Trust/);
    await code.outputs.getByRole('link', { name: 'Start the exercise' }).click();
    await code.pick('python');
    await code.answer('Which folder?', 'sums');
    await status('Sums: not checked');
    await status('Python');
    await code.see('.tab', 'sums.py');
    await until(async () => (await count('.tab')) === 2);
  });

  it('keeps a program waiting when another box takes the place of its own', async () => {
    write(solution('1'));
    await code.toolbar('Run All');
    await code.see('.quick-input-widget:visible', 'Your name?');
    await code.page.keyboard.press('ControlOrMeta+P');
    await code.see('.quick-input-list', 'sums.kata.md');
    await code.page.keyboard.press('Escape');
    await code.click('.cell-status-item', 'Type a line');
    await code.answer('Your name?', 'Ada');
    await code.seeOutput('Hello, Ada');
    await status('Sums: 0 / 4 in 1 of 3 cases');
    await code.seeOutput('sums, in Python');
  });

  it('names the call in Test Results, and shows withheld points as unknown', async () => {
    await code.command('Testing: Focus on Test Explorer View');
    await code.expand(code.test('Sums (sums, in Python)'));
    await code.rowButton(code.test('Secret'), 'Run Test');
    await status('Sums: ? / 1 in 1 of 3 cases');
    await code.test('Secret (? / 1, withheld)').waitFor();
    await code.rowButton(code.test('Adds'), 'Run Test');
    await code.see('.part.panel .monaco-list-row', /total\(\[4, 5\]\): Expected 9 but got 10/);
  });

  it('debugs a part, forwards and backwards', async () => {
    await code.click('.monaco-editor[data-uri$="/sums.py"] .view-line', /return.a.\+.b/);
    await code.page.keyboard.press('F9');
    await code.expand(code.test('Adds'));
    await code.rowButton(code.test(/^two/), 'Debug Test');
    await code.seeStop(/add, line 8, sums\.py/);
    await code.seeVariable(/b =\s*4/);
    await code.debuggerButton('Continue');
    await code.seeVariable(/b =\s*5/);
    await code.see('.repl .monaco-list-row', 'adding 5');
    await code.debuggerButton('Reverse');
    await code.seeVariable(/b =\s*4/);
    await until(async () => (await count('.repl .monaco-list-row:has-text("adding 5")')) === 0);
    await code.debuggerButton('Step Back');
    await code.seeStop(/add, line 7/);
    await code.debuggerButton('Step Back');
    await code.seeStop(/total, line 4/);
    await code.click('.debug-variables .monaco-list-row', 'numbers');
    await code.seeVariable(/\[1\] =\s*5/);
    await code.debuggerButton('Stop');
    await code.command('Testing: Focus on Test Explorer View');
  });

  it('marks scores, rows and cells as outdated at the first keystroke', async () => {
    expect(await count(TICK)).to.equal(1);
    await code.retype('sums.py', solution('0'));
    await status('Sums: outdated, was 0 / 4');
    await code.test('Adds (outdated, was 0 / 4)').waitFor();
    await code.seeOutput('Outdated: the code has changed');
    await until(async () => (await count(TICK)) === 0);
  });

  it('saves before Run Test, every time', async () => {
    for (const [start, row] of [
      ['0', '4 / 4) (Passed'],
      ['2', '0 / 4) (Failed'],
      ['0 + 0', '4 / 4) (Passed'],
    ]) {
      await code.retype('sums.py', solution(start));
      await code.rowButton(code.test('Adds'), 'Run Test');
      await code.test(`Adds (${row})`).waitFor();
    }
  });

  it('notices a change on disk, and empties Problems then', async () => {
    write(solution('1 +'));
    await status('Sums: outdated, was 4 / 4');
    await code.rowButton(code.test('Adds'), 'Run Test');
    await code.page.locator('#status\\.problems[aria-label*="Errors: 1"]').waitFor();
    write(solution('0', 'import time; time.sleep(150)'));
    await code.page.locator('#status\\.problems[aria-label*="No Problems"]').waitFor();
  });

  it('shows each case of Check All as it ends, and cancels with no error', async () => {
    await code.command('Katabook: Check All Cases');
    await code.test('Adds (4 / 4) (Passed)').waitFor();
    await status('Sums: checking, 1 of 3 done');
    await code.click('.notification-list-item .monaco-button', 'Cancel');
    await status('Sums: outdated');
    expect(await count('.notification-list-item .codicon-error')).to.equal(0);
    expect(await code.test(/Errored|Running/).count()).to.equal(0);
    write(solution('0'));
  });

  it("adds a cell in the student's language, even after a check cell", async () => {
    await code.click('.cell-editor-container .view-line', 'Adds');
    await code.toolbar('Code');
    await code.see('.cell-status-item', 'Python cell');
    await code.command('File: Save');
    const notebook = join(pack, 'sums', 'sums.kata.md');
    await until(() => readFileSync(notebook, 'utf8').includes('```python kata'));
  });

  it('checks from the Test Explorer once the notebook is closed', async () => {
    await code.command('View: Close All Editors');
    await until(() => server.engines().length === 0);
    await code.rowButton(code.test('Sums (sums, in Python)'), 'Run Test');
    await status('Sums: 5 + ? / 6');
  });

  it('asks for another folder to start a second language in', async () => {
    await code.command('Katabook: Start an Exercise…');
    await code.pick('Sums');
    await code.pick('typescript');
    await code.answer('Which folder?', 'sums');
    await code.see('.quick-input-widget:visible', 'already holds work on sums in python');
    await code.page.keyboard.press('Escape');
    expect(existsSync(join(pack, 'sums', 'Sums.ts'))).to.equal(false);
  });

  it('asks for a language where two have work, and checks the one chosen', async () => {
    writeFiles(pack, { 'sums/Sums.ts': 'export class Sums { static total() { return 0; } }' });
    await code.click('.statusbar-item', 'Choose a language');
    await code.pick('TypeScript');
    await code.click('.statusbar-item', 'Sums: not checked');
    await status('Sums: 2 + ? / 6');
    await code.click('.statusbar-item', 'TypeScript');
    await code.pick('Python');
    await status('Sums: not checked');
  });

  it('hands in the files of that language, and says what is missing', async () => {
    rmSync(join(pack, 'sums', 'about.txt'), { force: true });
    await code.command('Katabook: Hand In…');
    await code.see('.quick-input-widget:visible', 'Where should the zip go?');
    await code.click('.quick-input-widget .monaco-button', 'OK');
    await code.see('.monaco-dialog-box', /Missing: about\.txt[^]*Score: 5 \+ \? \/ 6/);
    await code.click('.monaco-dialog-box .monaco-button', 'Show the Zip');
    await code.see('.explorer-folders-view:focus-within .monaco-list-row.selected', 'sums.zip');
    const zip = unzipSync(readFileSync(join(pack, 'sums', 'sums.zip')));
    expect(zip).to.include.keys('sums.py').and.not.to.include.keys('Sums.ts');
  });

  it('names the student of chosen work, and still lists the cases in a new window', async () => {
    writeFiles(pack, {
      'class/alice/sums/sums.py': solution('0'),
      'class/bob/sums/sums.py': solution('1'),
    });
    await code.command('Katabook: Choose the Work to Run Against…');
    await code.pick('A folder…');
    await code.answer('Run the notebook against', join(pack, 'class', 'alice', 'sums') + '/');
    await code.click('.statusbar-item', 'alice/sums');
    await code.pick('bob');
    await status('bob/sums');
    await code.openFolder(server.url, pack);
    await status('bob/sums');
    await code.command('Testing: Focus on Test Explorer View');
    await code.test('Sums (bob/sums, in Python)').waitFor();
  });
});
