import { copyFileSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import * as fc from 'fast-check';
import { unzipSync } from 'fflate';
import * as api from '../../graders';
import { katabook } from '../support/cli';
import { type Files, folderWith, writeFiles } from '../support/files';
import { courseWith } from '../support/grade';
import { needs } from '../support/needs';

const RIGHT = 'def scale(n):\n    return n * 2\n';
const USES_HELPER = 'from factor import FACTOR\ndef scale(n):\n    return n * FACTOR\n';
const USES_DATA = 'def scale(n):\n    return n * int(open("factor.txt").read())\n';
const STARTER = 'export function scale(n: number) { return 0; }\n';
const IN_TYPESCRIPT = 'export function scale(n: number) { return n * 2; }\n';

describe('handing in', () => {
  needs('python');
  let course: string, exercise: api.Exercise, grader: api.Grader;
  const inZip = (path: string) => Object.keys(unzipSync(readFileSync(path))).sort();
  const run = (cwd: string, ...args: string[]) => katabook([...args, '--course', course], { cwd });

  before(async () => {
    course = courseWith({
      exercise: `
        languages:
          python: { files: [calc.py, report.md] }
          typescript: { files: [Calc.ts] }
      `,
      cases: `
        - { name: Two, call: Calc.scale, rows: [{ args: [2], returns: 4 }] }
        - { name: Secret, hidden: true, call: Calc.scale, rows: [{ args: [333], returns: 666 }] }
      `,
      course: {
        'exercises/sample/starter/typescript/Calc.ts': STARTER,
        'exercises/sample/starter/python/given.py': 'GIVEN = 1\n',
      },
    });
    exercise = await api.readExercise(course, 'sample');
    grader = api.openGrader(course, { jobs: 1 });
  });
  after(() => grader.close());

  it('makes a zip that grades as the folder does, whatever lies in it', async () => {
    const extras = Object.entries({
      'report.md': '# Mine',
      'factor.py': 'FACTOR = 2\n',
      'factor.txt': '2',
      'données/table.csv': 'a,b',
      'given.py': 'GIVEN = 2\n',
      'backup/calc.py': 'def scale(n):\n    return 0\n',
      'Calc.ts': STARTER,
      'conftest.py': 'import pytest',
      '__pycache__/calc.pyc': 'x',
      '.git/config': 'x',
      'picture.png': Buffer.from([0, 1, 2]),
    });
    const work = fc.record({
      folder: fc.constantFrom('', 'src/', 'my work/'),
      name: fc.constantFrom('calc.py', 'Calc (1).py', 'calc.py.txt'),
      code: fc.constantFrom(RIGHT, USES_HELPER, USES_DATA, 'def scale(n:\r\n'),
      others: fc.subarray(extras),
    });
    const graded = ({ student, notes, provenance, ...rest }: api.Result) => rest;
    const property = fc.asyncProperty(work, async ({ folder, name, code, others }) => {
      const files = [[name, code], ...others].map(([path, text]) => [folder + path, text]);
      const path = folderWith(Object.fromEntries(files) as Files);
      const out = join(folderWith(), 'work.zip');
      const done = await grader.handIn(exercise, path, { out, language: 'python' });
      expect(done.result.status).to.equal('graded');
      expect(graded(api.conceal(await grader.grade(exercise, out)))).to.eql(graded(done.result));
      expect(inZip(out)).to.eql(done.files);
      expect(done.files.join()).not.to.match(/backup|Calc\.ts|pycache|\.git/);
    });
    await fc.assert(property, { seed: 17, numRuns: 15 });
  });

  it('says what is missing, and shows nothing of a hidden case', async () => {
    const work = folderWith({ 'calc.py': 'def scale(n):\n    return n + 2\n' });
    const { status, stdout } = await run(work, 'hand-in', 'sample', '--out', 'mine.zip');
    expect(stdout).to.include('Wrote mine.zip, with calc.py.').and.include('Missing: report.md.');
    expect(status).to.equal(1);
    expect((await run(work, 'hand-in', 'sample', '--json')).stdout).not.to.match(/\(333\)|"666"/);
  });

  it('replaces its own zip in the folder, which is never taken for part of the work', async () => {
    const real = folderWith({ 'calc.py': 'def scale(n):\n    return 0\n', 'report.md': 'x' });
    const work = join(folderWith(), 'link');
    symlinkSync(real, work, 'junction');
    const out = join(work, 'out', 'sample.zip');
    await grader.handIn(exercise, work, { out });
    writeFiles(work, { 'calc.py': RIGHT });
    const again = await grader.handIn(exercise, work, { out });
    expect(again).to.deep.include({ files: ['calc.py', 'report.md'], leftOut: [], missing: [] });
    expect(again.result).to.deep.include({ score: 2, notes: [] });

    const uploaded = folderWith();
    copyFileSync(out, join(uploaded, 'sample.zip'));
    expect((await grader.grade(exercise, uploaded)).score).to.equal(2);
    const beside = folderWith();
    await grader.handIn(exercise, work, { out: join(beside, 'sample.zip') });
    expect((await grader.grade(exercise, beside)).score).to.equal(2);
  });

  it("never writes over a student's file", async () => {
    const files = { 'calc.py': RIGHT, 'report.md': 'x' };
    const work = folderWith({ ...files, 'folder.zip/notes.txt': 'x' });
    const other = folderWith({ 'photos.zip': 'mine' });
    for (const out of ['calc.py', 'folder.zip', join(other, 'photos.zip'), 'calc.py/a.zip']) {
      const { status, stderr } = await run(work, 'hand-in', 'sample', '--out', out);
      expect([status, stderr.includes('Give')], stderr).to.eql([2, true]);
    }
    expect(readFileSync(join(work, 'calc.py'), 'utf8')).to.equal(RIGHT);
    expect(readFileSync(join(other, 'photos.zip'), 'utf8')).to.equal('mine');
  });

  it('writes nothing when it is cancelled', async () => {
    const stop = new AbortController();
    const out = join(folderWith(), 'work.zip');
    const options = { out, signal: stop.signal, onCase: () => stop.abort() };
    const { written } = await grader.handIn(exercise, folderWith({ 'calc.py': RIGHT }), options);
    expect([written, existsSync(out)]).to.eql([false, false]);
  });

  it('asks which of two languages is meant, and then zips that one alone', async () => {
    const work = folderWith({ 'calc.py': RIGHT, 'report.md': 'x', 'Calc.ts': IN_TYPESCRIPT });
    const asked = await run(work, 'hand-in', 'sample');
    expect(asked.stderr).to.include('say which language');
    expect(existsSync(join(work, 'sample.zip'))).to.equal(false);
    expect((await run(work, 'hand-in', 'sample', '--language', 'typescript')).status).to.equal(0);
    const { language, score } = await grader.grade(exercise, join(work, 'sample.zip'));
    expect([language, score]).to.eql(['typescript', 2]);
  });

  it('does not start a second language in a folder that has work in the first', async () => {
    const work = folderWith({ 'calc.py': RIGHT });
    const { status, stderr } = await run(work, 'start', 'sample', '.', '--language', 'typescript');
    expect(stderr).to.include('already holds work on sample in python: calc.py');
    expect([status, readdirSync(work)]).to.eql([2, ['calc.py']]);
    expect((await run(work, 'start', 'sample', '.', '--language', 'python')).status).to.equal(0);
    const untouched = folderWith({ 'Calc.ts': STARTER });
    expect((await api.startExercise(exercise, 'python', untouched)).copied).to.include('calc.py');
  });
});
