import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { zipSync } from 'fflate';
import { readExercise } from '../../graders/course/exercise';
import {
  measureCoverage,
  type CoverageMeasurement,
  type MeasureOptions,
} from '../../graders/coverage';
import type { CachedOutcomes } from '../../graders/engine/cache';
import { conceal } from '../../graders/model/conceal';
import type { Counts } from '../../graders/model/coverage';
import type { Result } from '../../graders/model/result';
import { hashOf } from '../../graders/system/hash';
import { fourTests, type Pile, PILES, QUICK, withBug } from '../cases/pile';
import { katabook } from '../support/cli';
import { type Files, folderWith, REPOSITORY } from '../support/files';
import { courseWith, sharedGrader, submissionOf } from '../support/grade';
import { needs, needsFramework } from '../support/needs';

const CASES = `
  - { name: Size, call: new Pile().size, rows: [{ returns: 0 }] }
  - { name: Empty, hidden: true, call: new Pile().pop, rows: [{ throws: true }] }
`;

function courseOf(piles: Pile[], cases = CASES, more: Files = {}): string {
  const languages = Object.fromEntries(piles.map(({ id, file }) => [id, { files: [file] }]));
  const references = piles.map(({ id, file, source }) => [
    `solutions/sample/${id}/${file}`,
    source,
  ]);
  return courseWith({
    exercise: JSON.stringify({ languages, limits: { seconds: 0.3 } }),
    cases,
    course: { ...Object.fromEntries(references), ...more },
  });
}

async function measure(course: string, files: Files, options?: MeasureOptions) {
  const exercise = await readExercise(course, 'sample');
  const measured = await measureCoverage(sharedGrader(), exercise, submissionOf(files), options);
  expect(measured).not.to.have.property('problem');
  return measured as CoverageMeasurement;
}

const lineOf = (source: string, text: string) =>
  source.split('\n').findIndex((line) => line.includes(text)) + 1;
const throwLine = ({ source, bugs }: Pile) => lineOf(source, bugs.lenient[0]);

describe('coverage', () => {
  for (const pile of PILES) {
    const { source, file, bugs } = pile;

    it(`marks the lines that ran in ${pile.id}`, async () => {
      needs(pile.id);
      const { coverage } = await measure(courseOf([pile]), { [file]: source });
      const [own] = coverage.files;
      expect(own!.covered).to.include(throwLine(pile));
      expect(own!.missed).to.deep.equal([
        lineOf(source, pile.id === 'python' ? 'append' : 'push('),
        lineOf(source, bugs.oldest[0]),
      ]);
      expect(own!.partly).to.deep.equal([throwLine(pile) - 1]);
      expect(coverage).to.deep.include({
        branches: { covered: 1, total: 2 },
        functions: { covered: 3, total: 4 },
      });
      expect(coverage).not.to.have.property('partial');
    });

    it(`keeps what ran in ${pile.id} before a timeout, and says that it is partial`, async () => {
      needs(pile.id);
      const { coverage } = await measure(courseOf([pile]), { [file]: withBug(pile, 'endless') });
      expect(coverage.partial).to.equal(true);
      expect(coverage.files[0]!.covered).to.include(throwLine(pile));
    });

    it(`adds up a suite and other cases in ${pile.title}`, async () => {
      needsFramework(pile.id);
      const { test, tests, testFile } = pile;
      const cases = `${CASES}  - { name: Suite, suite: { file: ${testFile} } }\n`;
      const course = courseOf([pile], cases, {
        [`fixtures/sample/${testFile}`]: tests(test.popsNewest),
      });
      const { coverage } = await measure(course, { [file]: source });
      expect(coverage.files.map((one) => [one.file, one.missed])).to.deep.equal([[file, []]]);
      expect(coverage.branches).to.deep.equal({ covered: 2, total: 2 });
    });
  }

  const pile = QUICK;
  const work = { [pile.file]: pile.source };

  it('counts a file that is never loaded, and leaves supplied code out', async () => {
    const course = courseOf([pile], CASES, {
      'exercises/sample/starter/typescript/Given.ts': 'export const given = 1;',
    });
    const { coverage } = await measure(course, {
      ...work,
      'Given.ts': 'export const given = 2;',
      'Spare.ts': 'export const spare = 1;',
    });
    expect(coverage.files.map(({ file }) => file)).to.deep.equal([pile.file, 'Spare.ts']);
    expect(coverage.files[1]!.lines).to.deep.equal({ covered: 0, total: 1 });
  });

  it('counts every line as missed where no case runs any code', async () => {
    const { coverage } = await measure(
      courseOf([pile], '- { name: Style, manual: true, hidden: true }'),
      work,
      { hidden: false },
    );
    expect(coverage.lines.covered).to.equal(0);
    expect(coverage.lines.total).to.be.above(5);
  });

  it("does not count a student's own tests, or what they reach of the reference", async () => {
    const course = courseWith({
      exercise: `languages: { typescript: { files: [${pile.file}, ${pile.testFile}] } }`,
      cases: `${CASES}  - { name: Tests, studentTests: ${pile.testFile}, coverage: { lines: 50 } }\n`,
      course: { [`solutions/sample/typescript/${pile.file}`]: pile.source },
    });
    const { coverage } = await measure(course, { ...work, [pile.testFile]: fourTests(pile) });
    expect(coverage.files.map(({ file, missed }) => [file, missed.length])).to.deep.equal([
      [pile.file, 2],
    ]);
  });

  it('is remembered as JSON, apart for runs with and without hidden parts', async () => {
    const stored = new Map<string, string>();
    let cases = 0;
    const options: MeasureOptions = {
      onCase: () => cases++,
      store: {
        async withEntry(facts, use) {
          const known: CachedOutcomes = JSON.parse(stored.get(hashOf(facts)) ?? '{ "cases": {} }');
          return use(known).finally(() => stored.set(hashOf(facts), JSON.stringify(known)));
        },
      },
    };
    const course = courseOf([pile]);
    const first = await measure(course, work, options);
    expect((await measure(course, work, options)).coverage).to.deep.equal(first.coverage);
    expect(cases).to.equal(2);
    const visible = await measure(course, work, { ...options, hidden: false });
    expect(visible.coverage.files[0]!.missed).to.include(throwLine(pile));

    const shown = ({ coverage }: CoverageMeasurement) =>
      conceal({ cases: [], overrides: [], coverage } as unknown as Result).coverage;
    expect(shown(first)).to.equal(undefined);
    expect(shown(visible)).to.deep.equal(visible.coverage);
  });
});

describe('katabook coverage', () => {
  const pile = QUICK;
  const course = courseOf([pile]);
  const run = (...args: string[]) => katabook(['coverage', ...args], { cwd: course });
  const read = (...path: string[]) => readFileSync(join(...path), 'utf8');

  it('prints the result that check does, with the coverage of the visible parts', async () => {
    const folder = folderWith({ [pile.file]: withBug(pile, 'lenient') });
    const { coverage, ...result } = (await run('sample', folder, '--json')).json();
    expect(result).to.deep.equal(
      (await katabook(['check', 'sample', folder, '--json'], { cwd: course })).json(),
    );
    expect(coverage.files[0].missed).to.include(throwLine(pile));
    expect(
      (await run('sample', folder, '--json', '--reveal')).json().coverage.files[0].covered,
    ).to.include(throwLine(pile));
    expect(readdirSync(folder)).to.deep.equal([pile.file]);
  });

  it('fits its table in 80 columns, whatever the names', async () => {
    const spare = Array.from({ length: 400 }, (_, n) => `export const n${n} = ${n} ? 1 : 2;`).join(
      '\n',
    );
    const folder = folderWith({ [pile.file]: pile.source, [`${'Long'.repeat(30)}.ts`]: spare });
    const { status, stdout } = await run('sample', folder);
    expect(status).to.equal(0);
    expect(Math.max(...stdout.split('\n').map((line) => line.length))).to.be.at.most(80);
    expect(stdout)
      .to.match(/0\/400 +0%/)
      .and.include('1-400')
      .and.include('--reveal');
  });

  it('writes what nyc reads, for every reference in all three languages', async () => {
    needs('java', 'python');
    const out = folderWith();
    const cwd = courseOf(PILES);
    const { references: results } = (
      await katabook(['coverage', '--out', out, '--json'], { cwd })
    ).json() as {
      references: Result[];
    };
    expect(results.map(({ language }) => language)).to.deep.equal(PILES.map(({ id }) => id));

    const reports = folderWith();
    const nyc = spawnSync(
      process.execPath,
      [
        join(REPOSITORY, 'node_modules/nyc/bin/nyc.js'),
        'report',
        '--cwd',
        cwd,
        '--temp-dir',
        out,
        '--no-exclude-after-remap',
        '--report-dir',
        reports,
        '-r',
        'json-summary',
        '-r',
        'lcov',
      ],
      { cwd, encoding: 'utf8', env: { PATH: process.env.PATH } },
    );
    expect(nyc.status, nyc.stderr).to.equal(0);
    const summary = JSON.parse(read(reports, 'coverage-summary.json'));
    for (const [index, { id, file }] of PILES.entries()) {
      for (const measure of ['lines', 'branches', 'functions'] satisfies (keyof Counts)[])
        expect(summary[join(cwd, 'solutions/sample', id, file)][measure]).to.include(
          results[index]!.coverage![measure],
        );
      expect(read(reports, 'lcov-report', id, `${file}.html`)).to.include('class Pile');
      expect(read(out, 'index.html')).to.include(`sample: the ${id} reference`).and.include(file);
    }
    expect(read(out, 'lcov.info')).to.equal(read(reports, 'lcov.info'));
  });

  it('keeps HTML in a name or a source as text, and copies out what came in an archive', async () => {
    const source = `${pile.source}// <img src=a> \x01img src=b\x02`;
    const zip = zipSync({
      '<img src=c>/Pile.ts': Buffer.from(source),
      'lib/Spare.ts': Buffer.from('export const a = 1;'),
    });
    const out = folderWith();
    expect(
      (await run('sample', join(folderWith({ 'work.zip': zip }), 'work.zip'), '--out', out)).status,
    ).to.equal(0);
    const pages = (readdirSync(out, { recursive: true }) as string[]).filter((name) =>
      name.endsWith('.html'),
    );
    const html = pages.map((name) => read(out, name)).join();
    expect(html).to.include('&lt;img src=a>').and.not.include('<img');
    expect(read(Object.keys(JSON.parse(read(out, 'coverage-final.json')))[0]!)).to.include(
      'class Pile',
    );
  });

  it("says whose work it is and what was left out, and keeps nothing of an earlier student's", async () => {
    const zip = zipSync({
      'Pile.ts': Buffer.from(`${pile.source}// by the first`),
      'lib/Spare.ts': Buffer.from('export const a = 1;'),
    });
    const work = folderWith({ 'first.zip': zip, 'second/Pile.ts': pile.source });
    const out = folderWith({ 'sources/mine.txt': 'mine' });
    const names = () => (readdirSync(out, { recursive: true }) as string[]).sort();
    await run('sample', join(work, 'first.zip'), '--out', out);
    expect(names()).to.include(join('sources', 'lib', 'Spare.ts'));
    expect(read(out, 'index.html'))
      .to.include('<h1>Coverage of sample: first')
      .and.include('Hidden parts were not run')
      .and.include('title="never reached"')
      .and.not.match(/\b1x\b/);

    await run('sample', join(work, 'second'), '--out', out, '--reveal');
    const ours = ['.copies.json', 'coverage-final.json', 'index.html', 'lcov.info'];
    expect(names()).to.deep.equal([...ours, 'sources', join('sources', 'mine.txt')]);
    expect(ours.map((name) => read(out, name)).join()).to.not.match(/Spare|by the first/);
    expect(read(out, 'index.html')).to.include('sample: second').and.include('not for students');
  });

  it("writes over its own report, but not over someone's page", async () => {
    const [ours, theirs] = [folderWith(), folderWith({ 'index.html': 'mine' })];
    for (const time of ['first', 'again'])
      expect((await run('sample', '--out', ours)).status, time).to.equal(0);
    const { status, stderr } = await run('sample', '--out', theirs);
    expect([status, read(theirs, 'index.html'), readdirSync(theirs).length]).to.deep.equal([
      2,
      'mine',
      1,
    ]);
    expect(stderr).to.include('a folder of its own');
  });

  it('says why there is none for work that cannot be read', async () => {
    const { status, stderr, json } = await run(
      'sample',
      folderWith({ 'notes.txt': 'x' }),
      '--json',
    );
    expect([status, json().status, json().coverage]).to.deep.equal([3, 'ungraded', undefined]);
    expect(stderr).to.include('has no coverage');
  });
});
