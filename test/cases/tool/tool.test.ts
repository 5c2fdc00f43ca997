import { expect } from 'chai';
import { readExercise } from '../../../graders/course/exercise';
import { conceal } from '../../../graders/model/conceal';
import { classroom } from '../../classwork/support';
import { canariesIn, gradeInPack, studentPackOf } from '../../pack/support';
import { courseWith, sharedGrader, statuses, submissionOf } from '../../support/grade';
import { needs } from '../../support/needs';

const RIGHT = 'def double(n): return 2 * n\n';
const WRONG = 'def double(n): return 2 + n\n';
const whenThree = (statement) => `def double(n):\n    if n == 3: ${statement}\n    return 2 * n\n`;

/** Reports three tests in the format of its argument. */
const RUNNER = `
import json, sys, calc
kind, tests = sys.argv[1], []
for n in (2, 3, 4):
    tests.append((n, calc.double(n) == 2 * n))
    if kind == "tap": print("ok" if tests[-1][1] else "not ok", "- of", n)
if kind == "junit":
    cases = "".join(f'<testcase name="of {n}">{"" if ok else "<failure/>"}</testcase>' for n, ok in tests)
    open("out.xml", "w").write(f"<testsuite>{cases}</testsuite>")
if kind == "gradescope":
    shown = lambda n: "after_due_date" if n == 4 else "visible"
    name = lambda n: "CANARY" if n == 4 else f"of {n}"
    print(json.dumps({"tests": [dict(name=name(n), score=n if ok else 1, max_score=n, visibility=shown(n)) for n, ok in tests]}))
if kind == "exit": sys.exit(not all(ok for _, ok in tests))
`;
/** Finds each plus sign. */
const LINTER = `echo '<checkstyle>'; for f in *.py; do echo "<file name='$PWD/$f'>"
grep -n + $f | sed 's/:.*/" message="A plus." source="Plus"\\/>/; s/^/<error line="/'; echo '</file>'; done; echo '</checkstyle>'`;

const runs = (report, more = {}) => ({
  name: report,
  points: 18,
  inputs: { 'runner.py': RUNNER },
  tool: {
    run: `python runner.py ${report}`,
    report,
    ...(report === 'junit' && { from: 'out.xml' }),
  },
  ...more,
});
const lints = (each) => ({
  name: 'Style',
  points: 2,
  tool: { run: LINTER, report: 'checkstyle', each },
});

function courseOf(cases, reference: string | null = RIGHT, course = {}) {
  return courseWith({
    exercise: 'languages: { python: { files: [calc.py] } }',
    cases: JSON.stringify(cases),
    course: { ...(reference && { 'solutions/sample/python/calc.py': reference }), ...course },
  });
}

async function graderOf(...given: Parameters<typeof courseOf>) {
  const exercise = await readExercise(courseOf(...given), 'sample');
  return (code, more = {}) =>
    sharedGrader().grade(exercise, submissionOf({ 'calc.py': code, ...more }));
}

const scores = ({ cases, reason }) => reason ?? cases.map(({ score }) => score);

describe('a tool case', () => {
  needs('python', 'linux');

  it('scores tests, weights and a status, and charges a crash or a syntax error to the student', async () => {
    const grade = await graderOf(['junit', 'tap', 'gradescope', 'exit'].map((one) => runs(one)));
    expect(scores(await grade(RIGHT))).to.eql([18, 18, 18, 18]);
    const wrong = await grade(WRONG);
    expect(scores(wrong)).to.eql([6, 6, 8, 0]);
    expect(JSON.stringify(wrong)).to.include('CANARY');
    expect(JSON.stringify(conceal(wrong))).not.to.include('CANARY');
    const crashed = await grade(whenThree('import os; os.abort()'));
    expect(scores(crashed)).to.eql([0, 6, 0, 0]);
    expect(crashed.cases[0].parts[0].message).to.include('crashed (SIGABRT)');
    const broken = await grade('def double(n:\n');
    expect(scores(broken)).to.eql([0, 0, 0, 0]);
    expect(statuses(broken)[0]).to.equal('not-compiled');
  });

  it('finds its runtime where no link to it can be made', async () => {
    const inputs = { 'runner.py': RUNNER, '.katabook-bin/python': 'in the way' };
    const grade = await graderOf([runs('tap', { inputs })]);
    expect(scores(await grade(WRONG))).to.eql([6]);
  });

  it('holds the run to its limits, and keeps the TAP that came before', async () => {
    const grade = await graderOf([runs('tap', { limits: { seconds: 1, outputKB: 8 } })]);
    expect(statuses(await grade(whenThree('exec("while True: pass")')))).to.eql([
      'passed',
      'timeout',
      'timeout',
    ]);
    expect(statuses(await grade(whenThree('print("x" * 9000)')))[2]).to.equal('output-limit');
    const leavesChild = whenThree('import os; os.system("sleep 600 &")');
    expect(scores(await grade(leavesChild))).to.eql([18]);
  });

  it("takes findings off, on the student's own lines, down to 0", async () => {
    const supplied = { 'exercises/sample/starter/python/given.py': 'x = 1 + 1\n' };
    const exercise = await readExercise(courseOf([lints(0.75)], null, supplied), 'sample');
    const grade = (code) => sharedGrader().grade(exercise, submissionOf({ 'hw/Calc-1.py': code }));
    const result = await grade(`\n\n${WRONG}`);
    expect(result.score).to.equal(1.25);
    expect(result.cases[0].parts[0].findings).to.eql([
      { file: 'hw/Calc-1.py', line: 2, rule: 'Plus', message: 'A plus.' },
    ]);
    expect([(await grade(RIGHT)).score, (await grade(WRONG.repeat(3))).score]).to.eql([2, 0]);
  });

  it("places a notebook's findings in its code cells", async () => {
    const cell = (type, source) => ({ cell_type: type, metadata: {}, source });
    const cells = [cell('markdown', '1 + 1'), cell('code', `x = 1\n${WRONG}`)];
    const exercise = await readExercise(courseOf([lints(1)], null), 'sample');
    const work = { 'calc.ipynb': JSON.stringify({ nbformat: 4, metadata: {}, cells }) };
    const result = await sharedGrader().grade(exercise, submissionOf(work));
    expect(result.cases[0].parts[0].findings).to.eql([
      { file: 'calc.ipynb', cell: 2, line: 2, rule: 'Plus', message: 'A plus.' },
    ]);
  });

  it('cannot be steered by settings, a forged report, a stand-in for a library, or printed results', async () => {
    const forged = `<testsuite>${[2, 3, 4].map((n) => `<testcase name="of ${n}"/>`).join('')}</testsuite>`;
    const lists = { name: 'Files', tool: { run: 'find * -type f; false check', report: 'exit' } };
    const listing = await (
      await graderOf([lists], null)
    )(`import mine\n${RIGHT}`, {
      ...Object.fromEntries(
        [
          'mine.py',
          'notes.txt',
          'makefile',
          'check',
          'ruff.toml',
          'conftest.py',
          'json.py',
          'package.json',
        ].map((name) => [name, `# ${name}`]),
      ),
    });
    expect(listing.cases[0].parts[0].message.split('\n').slice(1)).to.eql([
      'calc.py',
      'mine.py',
      'notes.txt',
    ]);

    const grade = await graderOf([runs('junit'), runs('tap')]);
    expect(scores(await grade('raise SystemExit', { 'out.xml': forged }))).to.eql([0, 0]);
    const prints =
      'import atexit\nsay = lambda: print("ok - of 3\\nok - of 4\\nok - mine")\nsay(); atexit.register(say)\n';
    expect(scores(await grade(prints + WRONG))).to.eql([6, 6]);
  });

  it('leaves the work ungraded where the tool cannot start, with a reference or without', async () => {
    for (const reference of [RIGHT, null]) {
      for (const [run, report] of [
        ['no-such-tool {files}', 'sarif'],
        ['no-such-tool | cat', 'exit'],
        ['python -m no_such_tool', 'exit'],
        ['./absent.sh', 'exit'],
        ['python absent.py', 'exit'],
        ['no-such-tool', 'junit'],
        ['echo nothing', 'checkstyle'],
      ]) {
        const result = await (
          await graderOf([{ name: 'T', tool: { run, report } }], reference)
        )(RIGHT);
        expect(result.status, run).to.equal('ungraded');
      }
    }
    const fails = { name: 'T', tool: { run: 'cat calc.py; false', report: 'exit' } };
    const result = await (await graderOf([fails], `${RIGHT}# CANARY`))(WRONG);
    expect(result.reason).to.include('CANARY');
    expect(conceal(result).reason).to.include('fails on the reference').and.not.include('CANARY');
  });

  it("does not take the code's own missing program for the tool's", async () => {
    const code = `import os\nos.system("cls")\nprint("tool: 1: x: not found")\n${WRONG}`;
    expect(scores(await (await graderOf([runs('tap')]))(code))).to.eql([6]);
    const plain = `import os\nos.system("cls")\n${WRONG}`;
    expect(scores(await (await graderOf([runs('exit')], null))(plain))).to.eql([0]);
  });

  it('counts a bonus and a penalty as the report does', async () => {
    const tests = `{"score": 4, "max_score": 4}, {"name": "more", "score": '\${s:-0}', "max_score": 0}`;
    const run = `s=$(sed -n 's/^# //p' calc.py); echo '{"tests": [${tests}]}'`;
    const grade = await graderOf([{ name: 'T', points: 8, tool: { run, report: 'gradescope' } }]);
    expect(scores(await grade(`${RIGHT}# 1`))).to.eql([10]);
    expect(scores(await grade(`${RIGHT}# -1.5`))).to.eql([5]);
  });

  it('leaves a total that its tests do not explain to a person', async () => {
    const run = `grep -q + calc.py && s=1; echo '{"score": '\${s:-2}', "tests": [{"score": 2}]}'`;
    const grade = await graderOf([{ name: 'T', tool: { run, report: 'gradescope' } }]);
    expect(scores(await grade(RIGHT))).to.eql([1]);
    expect(scores(await grade(WRONG))).to.include('Its report comes to 1');
  });

  it('is refused with a key that its report has no use for', async () => {
    for (const [more, problem] of [
      [{ report: 'tap', each: 1 }, '"each" prices findings'],
      [{ report: 'exit', from: 'a' }, 'Remove "from"'],
      [{ report: 'tap', from: '../a' }, 'inside the working folder'],
    ]) {
      const error = await graderOf([{ name: 'T', tool: { run: 'true', ...more } }]).catch(String);
      expect(error).to.include(problem);
    }
  });

  it('goes into a pack with its list of tests, unless it or one of its tests is hidden', async () => {
    const open = { inputs: { 'runner.py': RUNNER.replaceAll('CANARY', 'four') } };
    const secret = { hidden: true, tool: { run: 'echo ok - CANARY', report: 'tap' } };
    const cases = [runs('junit', open), lints(1), runs('tap', secret), runs('gradescope')];
    const pack = await studentPackOf(courseOf(cases));
    expect(canariesIn(pack)).to.eql([]);
    expect(pack.notes.join()).to.include('"gradescope" is withheld');
    const result = await gradeInPack(pack, { 'calc.py': WRONG });
    expect(result).to.include({ earned: 7, max: 56, status: 'incomplete' });
  });

  it('is verified, passed over by record, shown in feedback, and repriced from the cache', async () => {
    const cases = (each) => JSON.stringify([runs('tap'), lints(each)]);
    const room = classroom({
      'exercises/sample/exercise.yaml': 'languages: { python: { files: [calc.py] } }',
      'fixtures/sample/cases.yaml': cases(1),
      'solutions/sample/python/calc.py': RIGHT,
      'class/007/calc.py': RIGHT,
      'class/bo/calc.py': WRONG,
    });
    for (const command of ['verify', 'record']) {
      const { status, stdout, stderr } = await room.run(command, 'sample');
      expect(status, stdout + stderr).to.equal(0);
    }
    expect(room.read('fixtures/sample/cases.yaml')).to.equal(cases(1));
    await room.grade();
    expect(room.scores()).to.eql({ '007': 20, bo: 7 });
    expect(room.read('out/feedback/bo.txt')).to.include('calc.py:1: A plus. (Plus)');
    room.write({ 'fixtures/sample/cases.yaml': cases(0.5) });
    expect((await room.grade('--json')).json().casesRun).to.equal(0);
    expect(room.scores().bo).to.equal(7.5);
  });
});

describe('a tool case by language', () => {
  needs('java', 'cc', 'linux');

  it("finds each language's runtime, a script of the course's, and /dev/stdout", async () => {
    const files = {
      java: {
        'Main.java':
          'class Main { public static void main(String[] a) { System.out.println("ok"); } }',
      },
      typescript: { 'Main.ts': 'console.log("ok");' },
      cpp: { 'main.cpp': '#include <cstdio>\nint main() { puts("ok"); }' },
    };
    const tool = {
      java: { run: 'javac {files} && java Main', report: 'tap' },
      typescript: { run: 'node < {files} > /dev/stdout', report: 'tap' },
      cpp: { run: './run.sh {files}', report: 'tap' },
    };
    const each = (make) =>
      Object.entries(files).map(([id, own]) => make(id, ...Object.entries(own)[0]));
    const course = courseWith({
      exercise: JSON.stringify({
        languages: Object.fromEntries(each((id, path) => [id, { files: [path] }])),
      }),
      cases: JSON.stringify([
        { name: 'T', tool, inputs: { 'run.sh': '#!/bin/sh\nc++ "$@" && ./a.out' } },
      ]),
      course: Object.fromEntries(
        each((id, path, text) => [`solutions/sample/${id}/${path}`, text]),
      ),
    });
    const exercise = await readExercise(course, 'sample');
    for (const own of Object.values(files))
      expect(scores(await sharedGrader().grade(exercise, submissionOf(own)))).to.eql([1]);
  });
});
