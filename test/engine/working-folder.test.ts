import { expect } from 'chai';
import { grade, statuses } from '../support/grade';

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
      { cases: '- { name: A, run: Main, writes: { ./out.txt: right } }' },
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
