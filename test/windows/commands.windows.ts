import { expect } from 'chai';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { call, type Case, casesFile, inEachLanguage } from '../faults/support';
import { pageAt } from '../marking/support';
import { type CliOptions, katabook } from '../support/cli';
import { moodleDownload, zipFileWith } from '../support/downloads';
import { folderWith, REPOSITORY, writeFiles } from '../support/files';
import { expectChessGradebook, startKatabook, until, whileHeldOpen } from './support';

async function succeeds(args: string[], options?: CliOptions) {
  const run = await katabook(args, options);
  expect(run.status, `${args.join(' ')}\n${run.stdout}${run.stderr}`).to.equal(0);
  return run;
}

const SUM = {
  java: 'public class Sum {\n  static int add(int a, int b) {\n    return a + b;\n  }\n  public static void main(String[] args) {\n    System.out.println("¡Hola, " + new java.util.Scanner(System.in).nextLine() + "!");\n  }\n}\n',
  typescript:
    "import { readFileSync } from 'node:fs';\nexport function add(a: number, b: number) {\n  return a + b;\n}\nif (require.main === module) console.log(`¡Hola, ${readFileSync(0, 'utf8').trim()}!`);\n",
  python:
    "def add(a, b):\n    return a + b\n\nif __name__ == '__main__':\n    print(f'¡Hola, {input()}!')\n",
};
const withCrlf = (text: string) => text.replaceAll('\n', '\r\n');

/** A course at a path with spaces and accents, all of it saved with CRLF. */
function sumCourse(...moreCases: Case[]) {
  const course = join(folderWith(), 'Mes études', 'cours 1');
  const files = { java: 'Sum.java', typescript: 'Sum.ts', python: 'sum.py' };
  const languages = Object.entries(files).map(([id, file]) => `  ${id}: { files: [${file}] }\n`);
  const cases = [
    call('Sum.add', [1, 2], 3),
    { run: 'Sum', stdin: 'Zoë\n', stdout: '¡Hola, Zoë!\n' },
    ...moreCases,
  ];
  const texts = {
    'exercises/sum/exercise.yaml': `languages:\n${languages.join('')}`,
    'exercises/sum/sum.kata.md': '# Sum\n\n```ts kata\nSum.add(20, 22)\n```\n',
    'fixtures/sum/cases.yaml': casesFile(cases),
    ...Object.fromEntries(
      Object.entries(files).flatMap(([id, file]) => [
        [`solutions/sum/${id}/${file}`, SUM[id]],
        [`exercises/sum/starter/${id}/${file}`, SUM[id].replace('a + b', 'a - b')],
      ]),
    ),
  };
  writeFiles(
    course,
    Object.fromEntries(Object.entries(texts).map(([path, text]) => [path, withCrlf(text)])),
  );
  return course;
}

inEachLanguage('The commands on Windows', (language) => {
  const file = language.file('Sum');
  const cwd = sumCourse();
  const work = `mon exposé ${language.id}`;

  it('start, and check what was started', async () => {
    await succeeds(['start', 'sum', work, '--language', language.id], { cwd });
    const run = await katabook(['check', 'sum', work, '--json'], { cwd });
    expect([run.status, run.json().score, run.stderr]).to.eql([1, 1, '']);
  });

  it('print JSON that any code page can read', async () => {
    const { stdout, json } = await katabook(['check', 'sum', work, '--json'], { cwd });
    expect(stdout).to.match(/^[\n -~]+$/);
    expect(json().student.id).to.equal(work);
  });

  it('trace', async () => {
    const run = await katabook(['trace', 'sum', work, '--json'], { cwd });
    expect(run.stdout, run.stderr).not.to.equal('');
    expect(run.json().steps.at(-1)).to.deep.include({ file, variables: { a: '1', b: '2' } });
  });

  it('check again at each save', async () => {
    const args = ['check', 'sum', join(cwd, work), '--course', cwd, '--watch', '--json'];
    const { child, printed, ended } = startKatabook(args);
    const scores = () =>
      printed.stdout
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line).score);
    try {
      await until(() => scores().length > 0, 300);
      writeFileSync(join(cwd, work, file), withCrlf(SUM[language.id]));
      await until(() => scores().length > 1, 300);
      expect(scores()).to.eql([1, 2]);
    } finally {
      child.kill();
      await ended;
    }
  });

  it('run at the keyboard', async () => {
    const run = await succeeds(['run', 'sum', work], { cwd, stdin: 'Łucja\r\n' });
    expect(run.stdout).to.equal('¡Hola, Łucja!\n');
  });

  it('run a notebook', async () => {
    const reference = `solutions\\sum\\${language.id}`;
    const run = await succeeds(['notebook', 'exercises\\sum\\sum.kata.md', reference], { cwd });
    expect(run.stdout).to.include('42');
  });

  it('hand in', async () => {
    await succeeds(['hand-in', 'sum', work, '--out', `${work}.zip`], { cwd });
    expect(unzipSync(readFileSync(join(cwd, `${work}.zip`)))).to.include.keys(file);
  });

  it('make, record, verify, cover and pack an exercise', async () => {
    const cwd = join(folderWith(), 'Année 2');
    await succeeds(['init', cwd]);
    await succeeds(['new', 'sample', '--language', language.id], { cwd });
    await succeeds(['record', 'sample', '--replace'], { cwd });
    await succeeds(['verify', 'sample'], { cwd });
    await succeeds(['coverage', 'sample', '--out', 'covered'], { cwd });
    await succeeds(['pack', 'sample', '--for', 'student', '--out', 'sample.zip'], { cwd });
    const names = Object.keys(unzipSync(readFileSync(join(cwd, 'sample.zip'))));
    expect(names.join()).to.include('exercises/sample/exercise.yaml').and.not.include('\\');
  });
});

describe('A class on Windows', () => {
  it('is refused with the steps for WSL 2 (quick)', async () => {
    const download = zipFileWith({ 'ada/sum.py': SUM.python });
    const run = await katabook(['grade', 'sum', download, '--out', 'results'], {
      cwd: sumCourse(),
    });
    expect(run.status).to.equal(2);
    expect(run.stderr).to.include('wsl --install').and.include('--no-sandbox');
  });

  it('is graded, marked and graded again, whatever its names', async () => {
    const cwd = sumCourse();
    const helped = SUM.python.replace('a + b', 'aux.plus(a, b)');
    const aux = 'def plus(a, b):\n    return a + b\n';
    const download = zipFileWith({
      'con/sum.py': `import aux\n${helped}`,
      'con/aux.py': aux,
      'Lee: Ann?/Lab 1: sums/Sum.ts': SUM.typescript,
      'Lee: Ann?/Lab 1: sums/at 10:30.txt': 'notes',
      [`Zoë./${'deep folder/'.repeat(5)}${'n'.repeat(200)}/Sum.java`]: SUM.java,
    });
    const out = join(cwd, 'résultats', 'x'.repeat(200));
    const grade = async (...args: string[]) => {
      await succeeds(['grade', 'sum', ...args, '--out', out, '--no-sandbox'], { cwd });
      const { submissions } = JSON.parse(readFileSync(join(out, 'results.json'), 'utf8'));
      return Object.fromEntries(submissions.map(({ student, score }) => [student.id, score]));
    };
    expect(await grade(download)).to.eql({ con: 2, 'Lee: Ann?': 2, 'Zoë.': 2 });
    expect(readdirSync(join(out, 'feedback'))).to.have.length(6);
    await succeeds(['override', 'sum', 'con', '--points', '1', '--results', out], { cwd });
    expect(await grade()).to.eql({ con: 1, 'Lee: Ann?': 2, 'Zoë.': 2 });
  });

  it('names a file that Excel holds open, and goes on once it is closed', async () => {
    const cwd = sumCourse();
    const download = zipFileWith(
      moodleDownload([{ id: '7', name: 'Ada Sample', files: { 'sum.py': SUM.python } }]),
    );
    const grade = ['grade', 'sum', download, '--out', 'results', '--no-sandbox'];
    const mark = (points: string) => [
      'override',
      'sum',
      '7',
      '--points',
      points,
      '--results',
      'results',
    ];
    await succeeds(grade, { cwd });
    await succeeds(mark('1'), { cwd });
    const [marks] = readdirSync(cwd, { recursive: true, encoding: 'utf8' }).filter((path) =>
      /^marks.*\.csv$/.test(path),
    );
    const grades = join(cwd, 'results', 'grades.csv');

    for (const [path, args] of [
      [join(cwd, marks!), mark('0.5')],
      [grades, grade],
    ] as const) {
      const before = readFileSync(path, 'utf8');
      const run = await whileHeldOpen(path, () => katabook(args, { cwd }));
      expect([run.status, readFileSync(path, 'utf8')]).to.eql([2, before]);
      expect(run.stderr).to.match(/\.csv cannot be written: .*Excel/);
      await succeeds(args, { cwd });
      expect(readFileSync(path, 'utf8')).to.include('0.5');
    }
  });

  it('is marked by hand on the page', async () => {
    const cwd = sumCourse({ name: 'Style', points: 5, manual: true });
    const download = zipFileWith({
      'ada/sum.py': SUM.python,
      'ben/Sum.ts': SUM.typescript,
      'zoë/Sum.java': SUM.java,
    });
    await succeeds(['grade', 'sum', download, '--out', 'résultats', '--no-sandbox'], { cwd });
    const results = join(cwd, 'résultats');
    const { child, printed, ended } = startKatabook([
      ...['mark', 'sum', '--course', cwd, '--results', results, '--by', 'Renée', '--json'],
    ]);
    try {
      await until(() => printed.stdout.includes('\n') || child.exitCode !== null, 300);
      expect(printed.stdout, printed.stderr).not.to.equal('');
      const page = pageAt(JSON.parse(printed.stdout).url);
      expect(await (await fetch(page.url)).text()).to.include('<script');
      for (const [points, id] of ['ada', 'ben', 'zoë'].entries()) await page.mark(id, { points });
      expect(JSON.stringify(await page.student('zoë'))).to.include('¡Hola');
      expect((await page.settled()).outputs.error).to.equal(undefined);
    } finally {
      child.kill();
      await ended;
    }
    const { submissions } = JSON.parse(readFileSync(join(results, 'results.json'), 'utf8'));
    expect(submissions.map(({ score }) => score)).to.eql([2, 3, 4]);
  });

  it("fills the README's gradebook", async () => {
    const [example, out] = [join(REPOSITORY, 'examples', 'chess-class'), folderWith()];
    const gradebook = join(example, 'export.csv');
    const args = [join(example, 'submissions.zip'), '--gradebook', gradebook, '--out', out];
    await whileHeldOpen(gradebook, () => succeeds(['grade', 'chess', ...args, '--no-sandbox']));
    expectChessGradebook(out);
    expect(existsSync(join(out, 'report.html'))).to.equal(true);
  });
});
