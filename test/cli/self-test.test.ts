import { expect } from 'chai';
import { selfTest } from '../../graders/cli/self-test/grade';
import { renderSelfTest } from '../../graders/cli/self-test/report';
import { Grader } from '../../graders/engine/grader';
import { languageById } from '../../graders/languages';
import { openSandbox } from '../../graders/sandbox';
import { needs } from '../support/needs';

// test/install/packed-file.slow.ts runs the command itself, in every language and in a sandbox.
describe('the self-test', () => {
  needs('python');

  async function reportOf(grader: Grader) {
    const verdicts = await selfTest(grader, [languageById('python')], () => {}).finally(() =>
      grader.close(),
    );
    return renderSelfTest('1.0', verdicts, { width: 80, color: false });
  }

  it('gets each verdict, and says that nothing stops a look outside where there is no sandbox', async () => {
    const report = await reportOf(new Grader({ isolate: false }));
    expect(report.match(/\b(ok|WRONG|no sandbox)\b/g)).to.eql([
      ...Array(5).fill('ok'),
      'no sandbox',
      'no sandbox',
    ]);
    expect(report).to.include(`Node ${process.versions.node}`).and.include('All 7 submissions');
  });

  it('finds a sandbox that isolates nothing', async () => {
    const grader = new Grader();
    const { start } = await openSandbox({ isolate: false });
    grader.sandbox = async () => ({ name: 'open', start });
    expect(await reportOf(grader))
      .to.include('In python: It was not stopped.\n  (reads a file outside; connects outside)')
      .and.include('2 of 7 submissions');
  });
});
