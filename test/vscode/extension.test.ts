import { expect } from 'chai';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type Server, useEditor } from './editor';
import { until, type Workbench } from './workbench';
import { makeWorkspace, MARKUP, NOTEBOOK, PLAYGROUND, solution } from './workspace';

describe('the extension, in a real VS Code', function () {
  const open = useEditor(this);
  let server: Server, code: Workbench, folder: string;
  const mine = (name: string) => join(folder, 'course', 'mine', name);
  const score = (text) => code.see('.statusbar-item', text);

  before(async () => {
    folder = makeWorkspace();
    ({ server, code } = await open(folder, { height: 1400 }));
  });

  it('shows a notebook with its goldens in an untrusted folder, and starts nothing', async () => {
    await code.openFile('twice.kata.md');
    await code.seeOutput('Expected output');
    await code.seeOutput(/^42$/);
    await code.command('Katabook: Restart the Session');
    await code.see('.notification-list-item', 'Nothing runs until you trust this folder.');
    expect(server.engines()).to.deep.equal([]);
  });

  it('runs all on a wrong solution: a diff, a skipped cell and a scored table', async () => {
    await code.toolbar('Run All');
    await code.click('.monaco-dialog-box .monaco-button', /^Trust/);
    await score('Doubling: 3 / 10');
    await code.seeOutput('This is not the expected output');
    await code.seeOutput('This cell is in Python, and the solution is in TypeScript.');
    await code.seeOutput('3 / 10');
    await code.seeOutput('Think of zero.');
  });

  it("keeps the student's text as text", async () => {
    await code.seeOutput(MARKUP);
    expect(await code.outputs.locator('article img, article b').count()).to.equal(0);
  });

  it('lists the cases in the Test Explorer, with their points', async () => {
    await code.command('Testing: Focus on Test Explorer View');
    await code.expand(code.test('Doubling (mine, in TypeScript)'));
    await code.test('Small numbers (2 / 4) (Failed)').waitFor();
    await code.test('No library (1 / 1) (Passed)').waitFor();
  });

  it("follows a failure's link to the student's line", async () => {
    await code.outputs.getByRole('link', { name: 'Twice.ts:3' }).first().click();
    await code.see('.tab.active', 'Twice.ts');
    await code.see('.statusbar-item', /Ln 3,/);
  });

  it("opens the debugger from a failure's link", async () => {
    await code.outputs.getByRole('link', { name: 'Debug Small numbers, part 1' }).click();
    await code.seeStop(/of, line 3, Twice\.ts/);
    await code.seeVariable(/n =\s*0/);
    await code.debuggerButton('Stop');
    await code.command('Testing: Focus on Test Explorer View');
  });

  it('saves a mended file by itself, and gives full marks', async () => {
    await code.retype('Twice.ts', solution('return n * 2;'));
    await score('Doubling: outdated, was 3 / 10');
    expect(readFileSync(mine('Twice.ts'), 'utf8')).not.to.include('n * 2');
    await code.click('.tab', 'twice.kata.md');
    await code.toolbar('Run All');
    await score('Doubling: 10 / 10');
    await code.seeOutput('10 / 10');
    await code.seeOutput('This is the expected output.');
    await code.test('Small numbers (4 / 4) (Passed)').waitFor();
  });

  it('changes no byte on saving', async () => {
    const written = () => statSync(mine('twice.kata.md')).mtimeMs;
    const before = written();
    expect(await code.page.locator('.tab.dirty').count()).to.equal(0);
    await code.command('File: Save');
    await until(() => written() !== before && statSync(mine('twice.kata.md')).size > 0);
    expect(readFileSync(mine('twice.kata.md'), 'utf8')).to.equal(NOTEBOOK);
  });

  it('runs against other work from the Test Explorer, with its compile error in Problems', async () => {
    await code.command('Katabook: Choose the Work to Run Against…');
    await code.pick('unfinished');
    await code.see('.statusbar-item', 'unfinished');
    await code.command('Test: Run All Tests');
    await score(/Doubling: [01] \/ 10/);
    await code.test('Small numbers (0 / 4) (Failed)').waitFor();
    await code.command('Problems: Focus on Problems View');
    await code.see('.markers-panel .monaco-list-row', /Unexpected "\*".*Katabook.*Ln 3/);
  });

  it("ends a notebook's engine when it is closed", async () => {
    expect(server.engines()).not.to.be.empty;
    await code.command('View: Close All Editors');
    await until(() => server.engines().length === 0);
  });

  it('asks for input in a box', async () => {
    await code.openFile('twice-playground.kata.md');
    await code.toolbar('Run All');
    await code.answer('Your name?', MARKUP);
    await code.seeOutput(`Hello, ${MARKUP}`);
  });

  it('shows output as it comes, interrupts an endless loop, and runs on afterwards', async () => {
    await code.seeOutput('looping now');
    await code.toolbar('Interrupt');
    await code.seeOutput('The session was reset by the interrupt');
    expect(await code.outputs.getByText('1000').count()).to.equal(0);

    await code.runCell('Twice.of(500)');
    await code.seeOutput('1000');
  });

  it("records a cell's output as its golden, after asking about a student's", async () => {
    await code.page
      .locator('.cell-statusbar-container .codicon-notebook-state-success')
      .nth(1)
      .waitFor();
    await code.command("Katabook: Record the Cell's Output as Its Golden");
    await code.see('.monaco-dialog-box', 'It came from "mine", which is not a reference solution');
    await code.click('.monaco-dialog-box .monaco-button', /^Record/);
    await code.seeOutput('Expected output');
    await code.command('File: Save');
    const recorded = `${PLAYGROUND}\n\`\`\`output\n1000\n\`\`\`\n`;
    await until(() => readFileSync(mine('twice-playground.kata.md'), 'utf8') === recorded);
  });

  it('keeps variables between cells until a restart', async () => {
    await code.runCell('kept + 1');
    await code.seeOutput('1001');
    await code.toolbar('Restart');
    await code.runCell('kept + 1');
    await code.seeOutput('kept is not defined');
  });

  it('starts an exercise of the bundled course, and checks it', async () => {
    await code.command('Katabook: Start an Exercise…');
    await code.pick('Word scramble');
    await code.pick('typescript');
    await code.answer('Which folder?', 'scramble');
    await code.see('.tab.active', 'word-scramble.kata.md');
    expect(existsSync(join(folder, 'scramble', 'WordScramble.ts'))).to.equal(true);
    await code.click('.statusbar-item', 'Word scramble: not checked');
    await score(/Word scramble: [\d.]+ \/ \d+/);
  });

  it('leaves no engine behind when the editor is killed', async () => {
    const engines = server.engines();
    expect(engines).not.to.be.empty;
    for (const parent of new Set(engines.map(({ parent }) => parent))) {
      process.kill(parent as number, 'SIGKILL');
    }
    await until(() => !server.engines().some(({ id }) => engines.some((old) => old.id === id)));
  });
});
