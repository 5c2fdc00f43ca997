import { spawnSync } from 'node:child_process';
import { expect } from 'chai';
import { expectationOf } from '../../graders/authoring/import/classroom50/comparison';
import { compareText } from '../../graders/compare/text';
import { statuses } from '../support/grade';
import { needs } from '../support/needs';
import { imported, refusal } from './support';

const bundle = (...tests: object[]) => JSON.stringify({ schema: 'classroom50/tests/v1', tests });
const io = { type: 'io', run: 'node hi.js', comparison: 'included', points: 1 };

describe("importing Classroom 50's tests", () => {
  const files = {
    'hello/tests.json': bundle(
      { name: 'setup', type: 'run', run: 'npm ci', points: 0 },
      { ...io, name: 'inline', input: 'Ada', expected: 'Hi, Ada', timeout: 3 },
      { ...io, name: 'files', 'input-file': 'a/in', 'expected-file': 'a/out', comparison: 'exact' },
      { ...io, name: 'line', expected: '^Bye$', comparison: 'regex', 'failure-details': 'none' },
      { name: 'usage', type: 'run', run: 'node hi.js --bad', 'exit-code': 2, points: 2 },
    ),
    'hello/a/in': 'Bo',
    'hello/a/out': 'Hi, Bo\r\nBye\r\n',
  };
  const right = `console.log('Hi, ' + require('fs').readFileSync(0, 'utf8') + '\\nBye');
    if (process.argv[2]) process.exit(2);`;

  for (const path of ['hello/tests.json', '.']) {
    it(`keeps the expected output, given ${path}`, async () => {
      const { exercise, differences, grade } = await imported(files, path);
      expect(exercise.id).to.equal('hello');
      expect(exercise.cases.map(({ limits }) => limits.seconds)).to.deep.equal([3, 10, 10, 10]);
      expect(exercise.cases.map(({ hidden }) => hidden)).to.deep.equal([false, false, true, false]);
      expect(differences).to.include('npm ci');
      expect(await grade({ 'hi.js': right })).to.include({ score: 5, max: 5 });
      expect((await grade({ 'hi.js': 'console.log("nonsense")' })).score).to.equal(0);
    });
  }

  it('takes the bare list that its command prints', async () => {
    const list = JSON.stringify([{ ...io, name: 'a', expected: 'Hi' }]);
    const { exercise, grade } = await imported({ 'lab-tests.json': list }, 'lab-tests.json');
    expect(exercise.id).to.equal('lab');
    expect(statuses(await grade({ 'hi.js': 'console.log("Ho")' }))).to.deep.equal(['failed']);
  });

  it('makes a tool case of a test that only compiles', async () => {
    needs('cc');
    const build = 'gcc -o hi hi.c';
    const { grade } = await imported({
      'tests.json': bundle(
        { name: 'compiles', type: 'run', run: build, points: 2 },
        { ...io, name: 'greets', setup: build, run: './hi', expected: 'Hi' },
      ),
    });
    expect(await grade({ 'hi.c': 'int main(void) { return 0; }' })).to.include({
      score: 2,
      max: 3,
    });
    expect((await grade({ 'hi.c': 'int main(void) {' })).score).to.equal(0);
  });

  it('refuses a test whose expected output it cannot have', async () => {
    const refused = (test: object) =>
      refusal({ 'tests.json': bundle({ ...io, name: 'a', ...test }) }, 'tests.json');
    expect(await refused({})).to.include('expected output of "a"');
    expect(await refused({ 'expected-file': 'gone.txt' })).to.include('gone.txt');
    expect(await refused({ 'expected-file': '../up.txt' })).to.include('outside its folder');
    const untyped = JSON.stringify({ tests: [{ name: 'a', run: 'node a.js', expected: 'x' }] });
    expect(await refusal({ 'tests.json': untyped }, 'tests.json')).to.include('no "type"');
  });

  describe('patterns', () => {
    needs('python');
    it("match where Python's do", () => {
      const patterns = String.raw`^b$ \Ab b\Z (?i)^B (?s)a.b a.b (?P<x>a)(?P=x) ^a{,2}$ []a]b [.]`;
      const outputs = ['a\nb', 'a\nb\n', 'b', 'aa', 'aaa', ']b', 'a.b', 'Ab', 'bZ'];
      const pairs = patterns.split(' ').flatMap((one) => outputs.map((output) => [one, output]));
      const script =
        'import json,re,sys; print(json.dumps([bool(re.search(p, o, re.M)) for p, o in json.load(sys.stdin)]))';
      const python = spawnSync('python3', ['-c', script], { input: JSON.stringify(pairs) });
      const verdicts = JSON.parse(python.stdout.toString());
      pairs.forEach(([pattern, output], index) => {
        const { stdout, compare } = expectationOf(pattern!, 'regex', () => {})!;
        const passes = compareText([stdout!], output!, compare!) === undefined;
        expect(passes, JSON.stringify([pattern, output])).to.equal(verdicts[index]);
      });
    });
  });
});
