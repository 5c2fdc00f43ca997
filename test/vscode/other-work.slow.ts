import { expect } from 'chai';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { useEditor } from './editor';
import { until, type Workbench } from './workbench';
import { makeWorkspace, NOTEBOOK } from './workspace';

describe('a long notebook and other work, in a real VS Code', function () {
  const open = useEditor(this);
  let code: Workbench;

  before(async () => {
    const folder = makeWorkspace();
    const pages = 'A paragraph.\r\n\r\n'.repeat(100);
    writeFileSync(
      join(folder, 'course', 'mine', 'twice.kata.md'),
      `${NOTEBOOK}\r\n${pages}\`\`\`ts kata\r\nplay("Twice")\r\n\`\`\`\r\n`,
    );
    ({ code } = await open(folder));
  });

  it('scrolls to the cell that asks for input', async () => {
    await code.openFile('twice.kata.md');
    await code.seeOutput('Expected output');
    await code.toolbar('Run All');
    await code.click('.monaco-dialog-box .monaco-button', /^Trust/);
    await code.see('.cell-editor-container .view-line', 'play("Twice")');
    await code.answer('Your name?', 'Student');
    await code.seeOutput('Hello, Student');
  });

  it("shows none of the earlier work's results once other work is chosen", async () => {
    const verdicts = code.page.locator(
      '.test-explorer .monaco-list-row:is([aria-label*="Failed"], [aria-label*="Passed"])',
    );
    const outputs = code.outputs.getByText(/3 \/ 10|not the expected output|Hello, Student/);
    await code.command('Testing: Focus on Test Explorer View');
    await code.expand(code.test('Doubling'));
    await verdicts.first().waitFor();
    expect(await outputs.count()).to.be.above(0);

    await code.command('Katabook: Choose the Work to Run Against…');
    await code.pick('unfinished');
    await code.see('.statusbar-item', 'unfinished');
    await until(async () => (await outputs.count()) + (await verdicts.count()) === 0);

    await code.click('.statusbar-item', 'Doubling: not checked');
    await verdicts.first().waitFor();
  });
});
