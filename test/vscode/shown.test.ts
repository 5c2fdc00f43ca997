// What the engine makes for the extension to show.

import { expect } from 'chai';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { listExercises, readExercise } from '../../graders';
import { start } from '../../vscode/engine/courses';
import { draw } from '../../vscode/engine/drawing';
import { NotebookHost } from '../../vscode/engine/notebook-host';
import { nameOfWork } from '../../vscode/engine/work-name';
import { describeVerdict } from '../../vscode/failure-text';
import { resolveTyped } from '../../vscode/paths';
import { describeScore, labelOfCase } from '../../vscode/score-text';
import { folderWith, writeFiles } from '../support/files';
import { grade } from '../support/grade';

const failed = (more) => ({ status: 'failed' as const, output: '', errorOutput: '', ...more });

const PACK = {
  'exercises/a/exercise.yaml':
    'title: First\nlanguages: { typescript: { files: [A.ts] }, python: { files: [a.py] } }',
  'fixtures/a/cases.yaml': '- { name: Style, manual: true }',
};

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
      const opened = await host.open(target).finally(() => host.close());
      return 'work' in opened && opened.isReference;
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

  it("has no work for a pack's notebook until the exercise is started", async () => {
    const course = folderWith(PACK);
    const host = new NotebookHost(() => {});
    const target = { notebook: join(course, 'exercises', 'a', 'a.kata.md'), reveal: false };
    const open = () => host.open(target).finally(() => host.close());
    expect(await open()).to.deep.equal({ course, id: 'a', title: 'First' });
    await start({ course, id: 'a', language: 'python', folder: join(course, 'a') });
    expect(await open()).to.include({ work: join(course, 'a') });
  });

  it('tells a change to what is graded from any other, and names the language', async () => {
    const course = folderWith({
      ...PACK,
      'mine/A.ts': 'export const a = 1;',
      'mine/data.txt': '1',
    });
    const host = new NotebookHost(() => {});
    await host.open({ notebook: join(course, 'mine', 'a.kata.md'), reveal: false });
    let last = await host.survey();
    expect(last).to.deep.include({ language: 'typescript', files: ['A.ts', 'data.txt'] });
    const changes = async (file: string, text: string) => {
      writeFiles(join(course, 'mine'), { [file]: text });
      const { version } = last;
      return version !== (last = await host.survey()).version;
    };
    expect(await changes('A.ts', 'export const a = 1;')).to.equal(false);
    expect(await changes('a.kata.md', 'My notes')).to.equal(false);
    expect(await changes('A.ts', 'export const a = 2;')).to.equal(true);
    expect(await changes('data.txt', '2')).to.equal(true);
    expect(await changes('a.py', 'a = 1')).to.equal(true);
    expect(last.language).to.equal(undefined);
    await host.close();
  });

  it('names work after its student', async () => {
    const exercise = await readExercise(folderWith(PACK), 'a');
    const names = [
      'alice/a/src',
      'alice/lab3',
      'bob/lab3',
      'bob/A.ts',
      'carol/First.zip',
      'dan_17_a.zip',
      'carol/lab3',
    ];
    const folder = folderWith(Object.fromEntries(names.map((name) => [`class/${name}`, ''])));
    expect(names.map((name) => nameOfWork(join(folder, 'class', name), exercise))).to.eql(names);
  });

  it('reads ~ as the home folder', () => {
    expect(resolveTyped('/base', '~/chess')).to.equal(join(homedir(), 'chess'));
    expect(resolveTyped('/base', ' "~" ')).to.equal(homedir());
    expect(resolveTyped(homedir(), '~chess')).to.equal(join(homedir(), '~chess'));
  });

  it('shows withheld points as unknown, gives the call of a failure, and links it to its part', async () => {
    const result = await grade(
      { 'Main.ts': 'export const odd = (n: number) => n > 1;' },
      {
        exercise: 'languages: { typescript: { files: [Main.ts] } }',
        cases: `
          - { name: Odd, points: 3, call: Main.odd, rows: [{ args: [3], returns: true }, { args: [1], returns: true }, { args: [2], returns: false }] }
          - { name: Plain, rule: { forbids: odd } }
          - { name: Secret, hidden: true, withheld: true }`,
      },
    );
    expect(result.earned, result.reason).not.to.equal(null);
    const [odd, , secret] = result.cases;
    expect(describeScore(result, 3)).to.equal(`${result.earned} + ? / 5`);
    expect(describeScore({ ...result, cases: [secret], earned: 0, max: 1 }, 3)).to.equal(
      '? / 1 in 1 of 3 cases',
    );
    expect(labelOfCase({ ...secret, points: 1 }, secret)).to.equal('Secret (? / 1, withheld)');
    expect(labelOfCase({ ...odd, points: 3 }, odd, true)).to.equal('Odd (outdated, was 1 / 3)');
    expect(describeVerdict(odd.parts[1])).to.match(
      /^(Main\.)?odd\(1\): Expected true but got false\.\n/,
    );

    const { html, parts } = draw(failed({ result }), folderWith(), ['Odd']).drawn.report;
    expect(parts.slice(0, 2)).to.eql([2, 3].map((part) => ({ case: 'Odd', part })));
    expect(html.match(/class="part"/g)).to.have.length(parts.length);
  });
});
