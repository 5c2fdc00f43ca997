// What the engine makes for the extension to show.

import { expect } from 'chai';
import { join } from 'node:path';
import { listExercises } from '../../graders';
import { start } from '../../vscode/engine/courses';
import { draw } from '../../vscode/engine/drawing';
import { NotebookHost } from '../../vscode/engine/notebook-host';
import { folderWith } from '../support/files';
import { grade } from '../support/grade';

const failed = (more) => ({ status: 'failed' as const, output: '', errorOutput: '', ...more });

describe('what the extension shows', () => {
  it('lists exercises by their headings, even beside a broken one', () => {
    const course = folderWith({
      'exercises/a/exercise.yaml': 'title: First\nlanguages: { typescript: {}, cobol: {} }\n',
      'exercises/b/exercise.yaml': 'title: [',
    });
    expect(listExercises(course)).to.deep.equal([
      { id: 'a', title: 'First', languages: ['typescript', 'cobol'] },
      { id: 'b', title: 'b', languages: [] },
    ]);
  });

  it('opens the file that the exercise lists first, whatever else the starter has', async () => {
    const course = folderWith({
      'exercises/a/exercise.yaml': 'languages: { typescript: { files: [Tile.ts, Board.ts] } }',
      'exercises/a/starter/typescript/Board.ts': '',
      'exercises/a/starter/typescript/Aid.ts': '',
      'fixtures/a/cases.yaml': '- { name: Style, manual: true }',
    });
    const begun = await start({ course, id: 'a', language: 'typescript', folder: folderWith() });
    expect(begun.firstFile).to.equal('Tile.ts');
  });

  it('knows a reference from other work, whose golden is asked about', async () => {
    const course = folderWith({
      'exercises/a/exercise.yaml': 'languages: { typescript: { files: [A.ts] } }',
      'fixtures/a/cases.yaml': '- { name: Style, manual: true }',
      'solutions/a/typescript/A.ts': '',
    });
    const isReference = async (work?: string) => {
      const host = new NotebookHost(() => {});
      const notebook = join(course, 'exercises', 'a', 'a.kata.md');
      const target = { notebook, work: work && join(course, work), reveal: false };
      return (await host.open(target).finally(() => host.close())).isReference;
    };
    expect(await isReference()).to.equal(true);
    expect(await isReference('solutions/a/typescript')).to.equal(true);
    expect(await isReference('solutions/a/wrong/typescript')).to.equal(false);
    expect(await isReference('mine/typescript')).to.equal(false);
  });

  it("draws a scored table in which the student's markup is text", async () => {
    const result = await grade(
      { 'Main.ts': 'console.log("<script>alert(1)</script>");' },
      { cases: '- { name: Greets, points: 3, run: Main, stdout: Hello, hint: Be polite. }' },
    );
    expect(result.reason).to.equal(null);
    const { html } = draw(failed({ result }), folderWith()).drawn.report;
    expect(html).to.include('0 / 3').and.to.include('Be polite.').and.to.include('alert(1)');
    expect(html).not.to.include('<script');
  });

  it('links only to files that are in the work', () => {
    const folder = folderWith({ 'work/A.ts': '', 'outside.ts': '' });
    const trace = ['A.ts', '../outside.ts', 'absent.ts'].map((file) => ({ file, line: 2 }));
    const outcome = failed({ line: 4, explanation: { message: '<b>Oops</b>', trace } });
    for (const work of ['work', 'work/A.ts']) {
      const { places, drawn } = draw(outcome, join(folder, work));
      expect(places.map(({ path }) => path)).to.deep.equal([join(folder, 'work', 'A.ts')]);
      expect(drawn.report.html).to.include('line 4 of this cell').and.not.to.include('<b>');
    }
  });
});
