import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect } from 'chai';
import { readExercise } from '../../graders/course/exercise';
import { readMistakes } from '../../graders/course/solutions';
import { hashOfSubmission } from '../../graders/engine/results';
import { assemble } from '../../graders/intake/assemble';
import { readSubmission } from '../../graders/intake/folder';
import { watchSubmission } from '../../graders/intake/watch';
import { canariesIn, gradeInPack, studentPackOf } from '../pack/support';
import { zipOf } from '../support/downloads';
import { type Files, folderWith, writeFiles } from '../support/files';
import { courseWith, grade, sharedGrader, statuses } from '../support/grade';
import { needs } from '../support/needs';
import { textsOf } from './support';

const MB = 1024 * 1024;
const CASES = '- { name: Prints, run: main, stdout: a an the }';
const PYTHON = 'languages: { python: { files: [main.py] } }';
const READER = 'print(open("words.txt").read())';

function exerciseWith(exercise = PYTHON, course: Files = {}, cases = CASES) {
  return readExercise(courseWith({ exercise, cases, course }), 'sample');
}

async function read(files: Files, ...written: Parameters<typeof exerciseWith>) {
  const exercise = await exerciseWith(...written);
  const work = await readSubmission(folderWith(files), exercise);
  const assembly = Object(await assemble(exercise, work));
  const texts = assembly.data?.map(({ path, bytes }) => [path, Buffer.from(bytes).toString()]);
  return { ...assembly, laid: Object.fromEntries(texts ?? []) };
}

describe('data files', () => {
  const programs = {
    'main.py': READER,
    'Main.java': `public class Main { public static void main(String[] args) throws Exception {
      System.out.println(java.nio.file.Files.readString(java.nio.file.Path.of("words.txt"))); } }`,
    'main.ts': 'import { readFileSync } from "fs"; console.log(readFileSync("words.txt", "utf8"));',
    'main.c': `#include <stdio.h>
      int main(void) { char line[99]; puts(fgets(line, 99, fopen("words.txt", "r"))); }`,
  };
  for (const [name, code] of Object.entries(programs)) {
    it(`lie beside ${name} when it runs, under a case's inputs`, async () => {
      needs({ py: 'python', java: 'java', ts: 'typescript', c: 'cc' }[name.split('.')[1]]);
      const [run, ending] = name.split('.') as [string, string];
      const cases = `
        - { name: Own, run: ${run}, stdout: a an the }
        - { name: Given, run: ${run}, inputs: { words.txt: given }, stdout: given }`;
      const id = { py: 'python', ts: 'typescript' }[ending] ?? ending;
      const exercise = `languages: { ${id}: { files: [${name}] } }`;
      const result = await grade({ [name]: code, 'words.txt': 'a an the' }, { exercise, cases });
      expect(statuses(result)).to.eql(['passed', 'passed']);
    });
  }

  it('reach the build and the run of a defined language, but never stand in for what it writes', async () => {
    const exercise = `languages: { shell: { files: [main.sh, words.txt], build: 'cp words.txt copy', run: 'sh {main}' } }`;
    const cases = `
      - { name: Own, run: main, stdout: ownown }
      - { name: Given, run: main, inputs: { words.txt: given }, stdout: givenown }
      - { name: Writes, run: main, writes: { out.txt: done } }`;
    const files = { 'main.sh': 'cat words.txt copy', 'words.txt': 'own', 'out.txt': 'done' };
    expect(statuses(await grade(files, { exercise, cases }))).to.eql([
      'passed',
      'passed',
      'failed',
    ]);
  });

  it('keep their places beside the sources, without clutter, compiled files or settings for tools', async () => {
    const kept = { 'package.json': '{}', 'pictures/cat.png': 'cat', 'a/b/c.csv': 'c' };
    const others = [
      'node_modules/a/b.json',
      '.env',
      'main.pyc',
      'Old.class',
      'list.h.gch/c',
      'pytest.ini',
      'Other.java',
    ];
    const files = { 'main.py': '', ...kept, 'a.out': '\x7fELF' };
    for (const path of others) files[path] = 'x';
    const inFolder = Object.entries(files).map(([path, text]) => [`hw/code/${path}`, text]);
    expect((await read(Object.fromEntries(inFolder))).laid).to.eql(kept);
    expect((await read({ 'work.zip': zipOf(files) })).laid).to.eql(kept);
  });

  it('are also where the code looks from the top of its project, or by their name before an LMS changed it', async () => {
    const { laid, notes } = await read({
      'src/main.py': 'open("src/a.txt"), open("b.txt"), open("data/c.txt"), open("../a.txt")',
      'src/a.txt': 'a',
      'src/b-1.txt': 'b',
      'data/c.txt': 'c',
      'src/main/resources/d/e.txt': 'e',
    });
    expect(laid).to.include({
      'a.txt': 'a',
      'src/a.txt': 'a',
      'b.txt': 'b',
      'data/c.txt': 'c',
      'd/e.txt': 'e',
    });
    expect(laid).not.to.have.property('../a.txt');
    expect(notes).to.include('Read src/b-1.txt as b.txt');
  });

  it('may be an archive that the code opens', async () => {
    const { laid } = await read({
      'main.py': 'ZipFile("a.zip")',
      'a.zip': zipOf({ 'b.txt': 'b' }),
    });
    expect(laid).to.have.all.keys('a.zip');
  });

  it('give way to supplied files, unless the exercise names them', async () => {
    const exercise =
      'languages: { python: { files: [main.py, own.txt, lost.txt], optional: [a.txt, b.txt] } }';
    const course = { 'fixtures/sample/support/python/deep/support.txt': 'support' };
    for (const name of ['own', 'lost', 'a', 'b', 'given'])
      course[`exercises/sample/starter/python/${name}.txt`] = 'starter';
    const files = {
      'main.py': '',
      'own.txt': 'mine',
      'a.txt': 'mine',
      'given.txt': 'mine',
      deep: 'mine',
    };
    const { laid, missing, missingFiles, notes } = await read(files, exercise, course);
    expect(laid).to.eql({
      'own.txt': 'mine',
      'a.txt': 'mine',
      'b.txt': 'starter',
      'given.txt': 'starter',
      'deep/support.txt': 'support',
    });
    expect({ missing, missingFiles }).to.eql({ missing: [], missingFiles: ['lost.txt'] });
    expect(notes).to.eql(["Used the exercise's own given.txt in place of the one handed in"]);
  });

  it('are found under the name that the exercise gives, whatever their type, and never by a guess', async () => {
    const exercise = 'languages: { python: { files: [main.py, report.pdf] } }';
    const found = await read(
      { 'main.py': '', 'docs/Report (1).pdf': 'x'.repeat(9 * MB) },
      exercise,
    );
    expect(found.laid['report.pdf']).to.have.length(9 * MB);
    const open = await read({ 'main.py': '', 'a/report.pdf': '1', 'b/report.pdf': '2' }, exercise);
    expect(open.problem).to.include('could be report.pdf: a/report.pdf, b/report.pdf');
  });

  it('are cut to the limits with a note, and those that the code names come first', async () => {
    const files = {
      'main.py': READER,
      'words.txt': 'x'.repeat(9 * MB),
      'film.mp4': 'x'.repeat(9 * MB),
    };
    for (let count = 0; count < 400; count++) files[`photos/${count}.png`] = 'x';
    const { laid, notes } = await read(files);
    expect(Object.keys(laid)).to.have.length(201).and.include('words.txt');
    expect(notes.join()).to.match(/^Left out what is past the limits for data \(.*\): film\.mp4, /);
  });

  it('leave the work ungraded if one that the code names is too large, unless a case gives it', async () => {
    const files = { 'main.py': READER, 'words.txt': Buffer.alloc(33 * MB) };
    expect((await read(files)).problem).to.match(/^words\.txt is needed, .*32 MB/);
    const given = '- { name: A, run: main, inputs: { words.txt: a }, stdout: a }';
    expect(await read(files, PYTHON, {}, given)).not.to.have.property('problem');
  });

  it('are in the cache key, and in the hash only if they are small text or the exercise names them', async () => {
    const keysWith = async (exerciseFile: string, picture: string) => {
      const exercise = await exerciseWith(exerciseFile);
      const work = await readSubmission(folderWith({ 'main.py': '', 'a.png': picture }), exercise);
      const key = await sharedGrader().cacheKeyOf(
        exercise,
        (await assemble(exercise, work)) as never,
      );
      return { key, hash: hashOfSubmission(work) };
    };
    const [one, other] = [await keysWith(PYTHON, '1'), await keysWith(PYTHON, '2')];
    expect(one.key).not.to.eql(other.key);
    expect(one.hash).to.equal(other.hash);
    const named = 'languages: { python: { files: [main.py, a.png] } }';
    expect((await keysWith(named, '1')).hash).not.to.equal((await keysWith(named, '2')).hash);
  });

  it('are watched', async () => {
    const folder = folderWith({ 'main.py': '', 'a.png': '1' });
    const stop = new AbortController();
    const seen: string[] = [];
    for await (const { attachments } of watchSubmission(folder, { signal: stop.signal })) {
      if (seen.push(String(attachments![0]!.bytes)) === 2) stop.abort();
      else writeFiles(folder, { 'a.png': '2' });
    }
    expect(seen).to.eql(['1', '2']);
  });

  it('are not watched while they only grow as a log does, unless the code names them', async () => {
    const folder = folderWith({ 'main.py': READER, 'words.txt': 'a', 'out.txt': '1' });
    const stop = new AbortController();
    const watching = watchSubmission(folder, { signal: stop.signal });
    await watching.next();
    appendFileSync(join(folder, 'out.txt'), '2');
    const next = watching.next();
    // Were the log a change, the read that has just begun would be given, with the old words.
    await setTimeout(500);
    appendFileSync(join(folder, 'words.txt'), 'b');
    expect(textsOf((await next).value)).to.include({ 'words.txt': 'ab', 'out.txt': '12' });
    stop.abort();
    await watching.next();
  });

  it('belong to a reference, and a mistake may change them alone', async () => {
    const claim = 'caughtBy: Prints';
    const course = courseWith({ exercise: PYTHON, cases: CASES });
    writeFiles(join(course, 'solutions/sample'), {
      'python/main.py': READER,
      'python/words.txt': 'a an the',
      'wrong/code/mistake.yaml': claim,
      'wrong/code/main.py': `${READER}\nprint("more")`,
      'wrong/data/mistake.yaml': claim,
      'wrong/data/words.txt': 'a an',
    });
    const mistakes = readMistakes(course, await readExercise(course, 'sample'));
    const texts = mistakes.map(({ submission }) =>
      submission.files.map(({ bytes }) => String(bytes)),
    );
    expect(texts).to.eql([
      [`${READER}\nprint("more")`, 'a an the'],
      ['a an', READER],
    ]);
  });
});

describe("a student's pack", () => {
  it("holds the starter's data, and only the data of support/ that visible code names", async () => {
    const main = 'print(open("first.txt").read(), open("rest.txt").read())';
    const course = courseWith({
      exercise: PYTHON,
      cases: CASES,
      course: {
        'solutions/sample/python/main.py': main,
        'exercises/sample/starter/python/first.txt': 'a',
        'fixtures/sample/support/python/rest.txt': 'an the',
        'fixtures/sample/support/python/unused.txt': 'CANARY',
      },
    });
    const pack = await studentPackOf(course);
    expect(canariesIn(pack)).to.eql([]);
    expect(statuses(await gradeInPack(pack, { 'main.py': main }))).to.eql(['passed']);
  });
});
