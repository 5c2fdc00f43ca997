import { expect } from 'chai';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { withoutNamespaces } from '../sandbox/no-namespaces';
import { writeFiles } from '../support/files';
import { type Server, useEditor } from './editor';
import { type Workbench } from './workbench';
import { makeWorkspace, solution } from './workspace';

describe('a real VS Code on a machine with no sandbox', function () {
  const open = useEditor(this);
  let server: Server, code: Workbench, course: string, mark: string;
  const REFUSAL = 'There is no sandbox';
  const status = (text) => code.see('.statusbar-item', text);

  async function seeRefusal() {
    await code.see('.notification-list-item', REFUSAL);
    await code.command('Notifications: Clear All Notifications');
    expect(existsSync(mark)).to.equal(false);
  }

  before(async () => {
    course = join(makeWorkspace(), 'course');
    mark = join(course, 'ran');
    const leavingMark = `${solution('return n * 2;')}\nrequire('node:fs').writeFileSync(${JSON.stringify(mark)}, '');`;
    writeFiles(course, {
      'mine/Twice.ts': leavingMark,
      'bob/Twice.ts': leavingMark,
      // The folder may have come from anyone, so its settings must not count.
      '.vscode/settings.json': '{ "katabook.sandbox": false }',
    });
    ({ server, code } = await open(course, { under: withoutNamespaces({ landlock: false }) }));
  });

  it('refuses to run, check or debug work that was not started here', async () => {
    await code.openFile('twice.kata.md');
    await code.seeOutput('Expected output');
    await code.toolbar('Run All');
    await code.click('.monaco-dialog-box .monaco-button', /^Trust/);
    await code.outputs.getByText('Not run, for the same reason').nth(1).waitFor();
    expect(await code.outputs.getByText(REFUSAL).count()).to.equal(1);
    for (const command of ['Check All Cases', 'Debug the First Failure']) {
      await code.command(`Katabook: ${command}`);
      await seeRefusal();
    }
  });

  it('runs it, with no warning, once the exercise is started in its folder', async () => {
    await code.command('Katabook: Start an Exercise…');
    await code.pick('Doubling');
    await code.answer('Which folder?', 'mine');
    await code.see('.tab', 'Twice.ts');
    await code.command('Katabook: Check All Cases');
    await status('Doubling: 10 / 10');
    await code.toolbar('Run All');
    await code.seeOutput('10 / 10');
    expect(await code.outputs.getByText(/sandbox/).count()).to.equal(0);
    rmSync(mark);
  });

  it("refuses somebody else's, until the user's own setting allows it", async () => {
    await code.command('Katabook: Choose the Work to Run Against…');
    await code.pick('A folder…');
    await code.answer('Run the notebook against', `${join(course, 'bob')}/`);
    await status('bob');
    await code.command('Katabook: Check All Cases');
    await seeRefusal();

    server.setForMachine({ 'katabook.sandbox': false });
    await code.openFolder(server.url, course);
    await code.click('.statusbar-item', 'Doubling: not checked');
    await status('Doubling: 10 / 10');
    expect(existsSync(mark)).to.equal(true);
    await code.openFile('twice.kata.md');
    await code.toolbar('Run All');
    await code.seeOutput('katabook.sandbox is off');
  });
});
