import { expect } from 'chai';
import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compareFor, goldenFor } from '../../graders/authoring/import/kattis/validator';
import { compareText } from '../../graders/compare/text';
import type { CompareOptions } from '../../graders/model/comparison';
import { katabook } from '../support/cli';
import { folderWith } from '../support/files';
import { statuses } from '../support/grade';
import { needs } from '../support/needs';
import { emptyCourse, imported, refusal } from './support';

const HALVES = {
  'problem.yaml': 'name: Halves\nvalidator_flags: float_tolerance 1e-3\nlimits:\n  memory: 512\n',
  '.timelimit': '1.5\n',
  'data/sample/1.in': '3\n',
  'data/sample/1.ans': 'Half 1.5\n',
  'data/secret/10.in': '2000\n',
  'data/secret/10.ans': 'Half 1000\n',
  'data/secret/10.hint': 'Think big.\n',
  'data/secret/2/testdata.yaml': 'output_validator_flags: case_sensitive',
  'data/secret/2/a.in': '1\n',
  'data/secret/2/a.ans': 'Half 0.5\n',
  'problem_statement/problem.en.tex': 'Halve it.',
  'submissions/accepted/Halver.java':
    'public class Halver { public static void main(String[] a) { System.out.println("Half " + new java.util.Scanner(System.in).nextInt() / 2.0); } }',
  'submissions/accepted/a.py': '#!/usr/bin/env python2\nprint "Half", input() / 2.0',
  'submissions/accepted/b.py': 'print("Half", int(input()) / 2)',
  'submissions/wrong_answer/floor.py': 'print("Half", int(input()) // 2)',
  'input_validators/check.ctd': 'INT(0, 2000) NEWLINE',
};
const echoes = (...names: string[]) =>
  Object.fromEntries(
    names.flatMap((name) => ['in', 'ans'].map((end) => [`data/${name}.${end}`, `${name}\n`])),
  );
const echoBut = (...names: string[]) => ({
  'main.js': `const name = require('fs').readFileSync(0, 'utf8').trim();
    console.log(${JSON.stringify(names)}.includes(name) ? '' : name);`,
});

describe('importing a Kattis package', () => {
  it('keeps its tests, flags and limits, and its Java and Python solutions verify', async () => {
    needs('java', 'python');
    const { cwd, exercise, differences, grade } = await imported(HALVES, '.', '--id', 'halves');
    expect(exercise).to.include({ id: 'halves', title: 'Halves' });
    expect(exercise.limits).to.include({ seconds: 1.5, memoryMB: 512, outputKB: 8192 });
    expect(exercise.cases.map(({ name, hidden, hint }) => [name, hidden, hint])).to.deep.equal([
      ['sample/1', false, undefined],
      ['secret/10', true, 'Think big.'],
      ['secret/2/a', true, undefined],
    ]);
    for (const word of [
      'whole numbers',
      'wrong_answer/floor.py',
      'accepted/a.py',
      'input_validators',
      'not Markdown',
    ])
      expect(differences).to.include(word);
    expect(readFileSync(join(cwd, 'fixtures/halves/cases.yaml'), 'utf8')).to.include(
      'whole numbers',
    );

    const nearly = 'print("HALF\\n\\n", int(input()) / 2 * 1.0009)';
    expect(statuses(await grade({ 'main.py': nearly }))).to.deep.equal([
      'passed',
      'passed',
      'failed',
    ]);
    for (const language of ['java', 'python']) {
      const checked = await katabook(['check', 'halves', `solutions/halves/${language}`], { cwd });
      expect(checked.status, checked.stdout).to.equal(0);
    }
  });

  it('reads the current format from a zip, with arguments, files, constants and a statement', async () => {
    const files = {
      'problem.yaml':
        'problem_format_version: 2025-09\nname: { sv: Eko, en: Echo }\nlanguages: [javascript, rust]\nconstants: { most: 10 }\nlimits: { time_limit: 3 }',
      'statement/problem.en.md': 'Up to {{most}}.\n\n{{nextsample}}\n\n```ts kata\nrunMe()\n```',
      'data/secret/test_group.yaml': 'output_validator_args: [space_change_sensitive]',
      'data/secret/a.in': '',
      'data/secret/a.ans': '007 1.10 text\n',
      'data/secret/a.yaml': 'args: [007, 1.10]\nfull_feedback: true',
      'data/secret/a.files/x.in': 'text',
    };
    const zip = zipSync({
      echo: Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])),
    });
    const { cwd, exercise, differences, grade } = await imported(
      { 'download.kpp': zip },
      'download.kpp',
    );
    expect([exercise.id, exercise.title, Object.keys(exercise.languages)]).to.deep.equal([
      'echo',
      'Echo',
      ['typescript'],
    ]);
    expect(exercise.cases[0]?.hidden).to.equal(false);
    expect(differences).to.include('(rust)');
    const statement = readFileSync(join(cwd, 'exercises/echo/echo.kata.md'), 'utf8');
    expect(statement)
      .to.include('Up to 10.')
      .and.not.match(/kata|nextsample/);

    const right =
      "console.log(...process.argv.slice(2), require('fs').readFileSync('x.in', 'utf8'))";
    expect((await grade({ 'main.js': right })).score).to.equal(1);
    expect((await grade({ 'main.js': `${right}; console.log()` })).score).to.equal(0);
  });

  it('scores groups as the current format does', async () => {
    const { grade } = await imported({
      'problem.yaml': 'problem_format_version: 2025-09\ntype: scoring',
      'data/secret/a/test_group.yaml': 'max_score: 30',
      'data/secret/b/test_group.yaml': 'max_score: 50\nscore_aggregation: sum',
      'data/secret/c/test_group.yaml': 'max_score: 20\nrequire_pass: secret/a',
      ...echoes(
        'sample/1',
        'secret/a/1',
        'secret/a/2',
        'secret/b/1',
        'secret/b/2',
        'secret/b/3',
        'secret/c/1',
      ),
    });
    expect(await grade(echoBut('sample/1'))).to.include({ score: 100, max: 100 });
    expect((await grade(echoBut('secret/a/1'))).score).to.equal(50);
    expect((await grade(echoBut('secret/b/1'))).score).to.equal(83.33);
  });

  it('scores groups as the 2023-07 draft does, which shares out what is not stated', async () => {
    const { grade, differences } = await imported({
      'problem.yaml': 'problem_format_version: 2023-07-draft\ntype: scoring',
      'data/secret/a/testdata.yaml': 'scoring: { score: 30, aggregation: min }',
      'data/secret/b/testdata.yaml': 'scoring: { score: 50, aggregation: sum }',
      'data/secret/b/x/testdata.yaml': 'scoring: { score: 40 }',
      'data/secret/c/testdata.yaml': 'scoring: { require-pass: secret/a }',
      ...echoes('sample/1', 'secret/a/1', 'secret/a/2', 'secret/b/1', 'secret/b/x/1', 'secret/c/1'),
    });
    expect(await grade(echoBut('sample/1'))).to.include({ score: 100, max: 100 });
    expect((await grade(echoBut('secret/a/1'))).score).to.equal(50);
    expect((await grade(echoBut('secret/b/1'))).score).to.equal(90);
    expect(differences).to.include('8 MB for C and C++').and.not.include('cannot be expressed');
  });

  it('scores groups as the legacy format does, or says that it cannot', async () => {
    const files = {
      'problem.yaml': 'type: scoring',
      'data/testdata.yaml': 'on_reject: continue\ngrader_flags: ignore_sample',
      'data/secret/a/testdata.yaml': 'accept_score: 40\ngrader_flags: min',
      'data/secret/b/testdata.yaml': 'accept_score: 5',
      ...echoes('sample/1', 'secret/a/1', 'secret/a/2', 'secret/b/1', 'secret/b/2'),
    };
    const { grade } = await imported(files);
    expect(await grade(echoBut('secret/a/1', 'secret/b/1'))).to.include({ score: 5, max: 50 });
    const { differences } = await imported({
      ...files,
      'data/secret/testdata.yaml': 'grader_flags: max',
    });
    expect(differences).to.include('cannot be expressed');
  });

  for (const [where, custom] of Object.entries({
    'problem.yaml': { 'problem.yaml': 'validation: custom\nvalidator_flags: mine' },
    'a folder': { 'problem.yaml': 'problem_format_version: 2025-09', 'output_validator/v.py': '' },
  })) {
    it(`gives no verdict where ${where} shows a custom validator`, async () => {
      const { differences, grade } = await imported({
        ...echoes('secret/1', 'secret/2'),
        ...custom,
      });
      expect(differences).to.include('custom output validator');
      expect(await grade(echoBut())).to.include({ status: 'incomplete', score: null, max: 2 });
    });
  }

  it('follows links inside the package, and none that leave it', async () => {
    const folder = folderWith(echoes('secret/1'));
    for (const end of ['in', 'ans']) symlinkSync(`1.${end}`, join(folder, `data/secret/2.${end}`));
    const run = () => katabook(['import', folder], { cwd: emptyCourse() });
    expect((await run()).stdout).to.include('with 2 cases');
    symlinkSync(folderWith(echoes('x')), join(folder, 'data/secret/more'));
    expect((await run()).stderr).to.match(/data\/secret\/more .* is a link/);
  });

  it('never overwrites', async () => {
    const { cwd } = await imported(HALVES, '.', '--id', 'halves');
    const cases = join(cwd, 'fixtures/halves/cases.yaml');
    writeFileSync(cases, 'mine');
    const again = await katabook(['import', folderWith(HALVES), '--id', 'Halves'], { cwd });
    expect([again.status, readFileSync(cases, 'utf8')]).to.deep.equal([2, 'mine']);
  });

  for (const [words, change] of Object.entries({
    'is interactive': { 'problem.yaml': 'validation: custom interactive' },
    'is multi-pass': { 'problem.yaml': 'type: [scoring, multi-pass]' },
    'no .ans file': { 'data/secret/2.in': '' },
    'no .in file': { 'data/secret/2.ans': '' },
    '"float_tolerance x"': { 'problem.yaml': 'validator_flags: float_tolerance x' },
    'not valid YAML': { 'problem.yaml': 'name: [' },
    'at limits > memory': { 'problem.yaml': 'limits: { memory: much }' },
    'nothing was written': { 'problem.yaml': 'limits: { time_limit: 99999 }' },
  })) {
    it(`refuses a package with: ${words}`, async () => {
      expect(await refusal({ ...echoes('secret/1'), ...change })).to.include(words);
    });
  }

  it('refuses several packages, a part of one, and what is in no format', async () => {
    expect(await refusal({ 'a/problem.yaml': '', 'b/problem.yaml': '' })).to.include('2 Kattis');
    expect(await refusal({ 'problem.yaml': '' }, 'problem.yaml')).to.include('only a part');
    expect(await refusal({ 'problem.yaml': '' })).to.include('no tests');
    expect(await refusal({ 'a.json': '{"a": 1}' }, 'a.json')).to.include('none of the formats');
    expect(await refusal({ 'a.zip': 'PK\x03\x04 cut' }, 'a.zip')).to.include('a.zip');
    expect(await refusal({}, 'absent')).to.include('does not exist');
  });

  it("gives the default validator's verdicts, as its specification states them", () => {
    const FLOAT = /^[+-]?(\d*\.\d+|\d+\.|\d+)([eE][+-]?\d+)?$/;
    const accepts = (answer: string, output: string, flags: string[]) => {
      const [wanted, got] = [answer, output].map((text) => text.match(/\S+/g) ?? []) as [
        string[],
        string[],
      ];
      const spacing = (text: string) => text.split(/\S+/).join('|');
      if (flags.includes('space_change_sensitive') && spacing(answer) !== spacing(output))
        return false;
      const fits = (token: string, index: number) => {
        const other = got[index]!;
        if (flags.includes('float_tolerance') && FLOAT.test(token))
          return (
            FLOAT.test(other) && Math.abs(+other - +token) <= 0.01 * Math.max(1, Math.abs(+token))
          );
        return flags.includes('case_sensitive')
          ? token === other
          : token.toLowerCase() === other.toLowerCase();
      };
      return wanted.length === got.length && wanted.every(fits);
    };
    const alike = [
      ['1', '1.0', '+1', '1.004', '01', '1e0', '1E0', '1.2'],
      ['1000', '1003', '1e3', '-1000'],
      ['0', '-0', '.001', '0x0'],
      ['yes', 'YES', 'nan', 'inf'],
      ['#1', '#01'],
    ];
    const pair = (choices: string[]) =>
      fc.tuple(fc.constantFrom(...choices), fc.constantFrom(...choices));
    const piece = fc.tuple(
      fc.constantFrom(...alike).chain(pair),
      pair([' ', ' ', '\n', '\t ', '\r\n']),
    );
    const flagSets = fc.subarray([
      'case_sensitive',
      'space_change_sensitive',
      'float_tolerance 0.01',
    ]);
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 3 }), flagSets, (pieces, written) => {
        const [answer, output] = [0, 1].map((side) =>
          pieces.map(([word, gap]) => word[side]! + gap[side]).join(''),
        ) as [string, string];
        const flags = written.flatMap((flag) => flag.split(' '));
        const compare = compareFor(flags) as CompareOptions;
        const golden = goldenFor(answer, compare, () => {});
        expect(!compareText([golden], output, compare)).to.equal(accepts(answer, output, flags));
      }),
      { seed: 7, numRuns: 3000 },
    );
  });
});
