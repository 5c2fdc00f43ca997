import { basename } from 'node:path';
import { expect } from 'chai';
import { readExercise } from '../../graders/course/exercise';
import { Grader } from '../../graders/engine/grader';
import { courseWith, grade, statuses, submissionOf } from '../support/grade';
import { needs } from '../support/needs';

const Notes = `
  import { appendFileSync, readFileSync } from 'node:fs';
  export const add = (word) => appendFileSync('notes.txt', word);
  export const read = (path) => readFileSync(path, 'utf8');
  export const spoil = () => void (Array.prototype.spoilt = true);
  export const isSpoilt = () => 'spoilt' in [];`;

describe("A part's working folder", () => {
  it('starts with what was handed in and the inputs over it, whatever an earlier part wrote', async () => {
    const result = await grade(
      { 'Notes.ts': Notes, 'notes.txt': 'mine' },
      {
        cases: `
          - { name: A, setup: "Notes.add('!')", call: Notes.read, rows: [{ args: [notes.txt], returns: mine! }, { args: [notes.txt], returns: mine! }] }
          - { name: B, inputs: { notes.txt: given }, call: Notes.read, rows: [{ args: [notes.txt], returns: given }] }
          - { name: C, call: Notes.read, rows: [{ args: [notes.txt], returns: mine }] }`,
      },
    );
    expect(statuses(result)).to.eql(['passed', 'passed', 'passed', 'passed']);
  });

  it('never holds a handed-in copy of a file that the case expects to be written', async () => {
    const result = await grade(
      { 'Main.ts': 'console.log("done");', 'out.txt': 'right' },
      { cases: '- { name: A, run: Main, writes: { out.txt: right } }' },
    );
    expect(result.cases[0].parts[0].message).to.match(/did not write the file .*out\.txt/);
  });

  it('keeps its files across fresh(), also where that takes a new process', async () => {
    const result = await grade(
      { 'Notes.ts': Notes },
      {
        cases: '- { name: A, checks: { file: notes.checks.ts } }',
        fixtures: {
          'notes.checks.ts': `
            import { expect, fresh, student } from 'katabook/checks';
            it('keeps files and no state', () => {
              student.Notes.add('a');
              fresh();
              student.Notes.add('b');
              student.Notes.spoil();
              fresh();
              expect([student.Notes.read('notes.txt'), student.Notes.isSpoilt()]).to.eql(['ab', false]);
            });`,
        },
      },
    );
    expect(statuses(result)).to.eql(['passed']);
  });
});

describe('A project with its sources in src/', () => {
  const java = (body: string, head = '') =>
    `${head} import java.nio.file.*; public class Words { static String first() throws Exception { return ${body}; } }`;
  const python = (path: string) =>
    `from pathlib import Path\ndef first(): return open(${path}).read()`;
  const projects = [
    ['python', 'src/words.py', python("'../data/stop.txt'"), 'data/stop.txt'],
    [
      'python',
      'src/app/words.py',
      python("Path(__file__).parents[2] / 'data' / ('stop' + '.txt')"),
      'data/stop.txt',
    ],
    [
      'typescript',
      'src/Words.ts',
      `export const first = () => require('fs').readFileSync(require('path').join(__dirname, '..', 'stop.txt'), 'utf8');`,
      'stop.txt',
    ],
    [
      'java',
      'src/Words.java',
      java('Files.readString(Path.of("../data/stop.txt"))'),
      'data/stop.txt',
    ],
    [
      'java',
      'src/Words.java',
      java('Files.readString(Path.of("src", "stop.txt"))'),
      'src/stop.txt',
    ],
    [
      'java',
      'src/hw/Words.java',
      java(
        'new String(Words.class.getResourceAsStream("/hw/stop.txt").readAllBytes())',
        'package hw;',
      ),
      'src/hw/stop.txt',
    ],
  ];
  const written = (language: string, path: string) => ({
    exercise: `languages: { ${language}: { files: [${basename(path)}] } }`,
    cases: '- { name: A, call: Words.first, rows: [{ returns: the }, { returns: the }] }',
  });

  for (const [language, path, code, data] of projects) {
    it(`finds ${data} from ${path}`, async () => {
      needs(language);
      const result = await grade({ [path]: code, [data]: 'the' }, written(language, path));
      expect(statuses(result), JSON.stringify(result.cases)).to.eql(['passed', 'passed']);
    });
  }

  it('gets its inputs and has its written files read, also with no sandbox', async () => {
    const code = `import * as fs from 'fs';
      fs.writeFileSync('out.txt', fs.readFileSync('../data/stop.txt', 'utf8') + fs.readFileSync('in.txt'));
      fs.rmSync('../data', { recursive: true });`;
    const one = 'run: Main, inputs: { in.txt: re }, writes: { out.txt: there }';
    const course = courseWith({
      exercise: 'languages: { typescript: { files: [Main.ts] } }',
      cases: `[{ name: A, ${one} }, { name: B, ${one} }]`,
    });
    const grader = new Grader({ isolate: false });
    const result = await grader
      .grade(
        await readExercise(course, 'sample'),
        submissionOf({ 'src/Main.ts': code, 'data/stop.txt': 'the' }),
      )
      .finally(() => grader.close());
    expect(statuses(result)).to.eql(['passed', 'passed']);
  });
});
