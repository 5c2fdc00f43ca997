import { expect } from 'chai';
import { readExercise } from '../../graders/course/exercise';
import { errorsIn } from '../../graders/languages/command/compile-errors';
import type { Result } from '../../graders/model/result';
import { katabook } from '../support/cli';
import { folderWith } from '../support/files';
import { courseWith, grade, statuses } from '../support/grade';
import { needs } from '../support/needs';

const SHELL = 'languages: { shell: { files: [add.sh], run: "sh {main}" } }';
const ADD = 'printf "Two numbers? "; read a b; echo $((a + b))';
const ADDS = '- { name: Adds, run: add, stdin: "2 3\\n", stdout: Two numbers? 5 }';

describe('a language that exercise.yaml defines', () => {
  it('runs programs with input, arguments, helpers and a dialog', async () => {
    const exercise = `
      languages:
        shell: { files: [add.sh, echo.sh], run: "sh {main}" }
        python: { files: [add.py] }`;
    const cases = `
      ${ADDS}
      - name: Talks
        run: { shell: add.sh, python: add }
        dialog: [{ expect: numbers? }, { send: 1 1 }, { expect: 2 }]
      - { name: Echoes, run: echo, args: ["a  b", "$(id)"], stdout: "a  b|$(id)", exitCode: 4 }
      - { name: Absent, run: other }`;
    const files = {
      'Add (1).sh': ADD,
      'echo.sh': '. lib/say.sh; say "$@"; exit 4',
      'lib/say.sh': 'say() { echo "$1|$2"; }',
    };
    const result = await grade(files, { exercise, cases });
    expect(statuses(result)).to.deep.equal(['passed', 'passed', 'passed', 'not-found']);
    expect(result.language).to.equal('shell');
  });

  it('sees a wait for input in a runtime with an event loop, and not in its timer', async () => {
    const exercise = `languages: { node: { files: [ask.cjs], run: "${process.execPath} ask.cjs" } }`;
    const program = `
      const lines = require('readline').createInterface(process.stdin, process.stdout);
      lines.question('Name? ', (name) => {
        lines.close();
        setTimeout(() => console.log('Hi', name), 300);
      });`;
    const cases = `
      - { name: Talks, run: ask, dialog: [{ expect: Name? }, { send: Jo }, { expect: Hi Jo }] }`;
    expect(statuses(await grade({ 'ask.cjs': program }, { exercise, cases }))).to.deep.equal([
      'passed',
    ]);
  });

  it("builds with a C compiler and the starter's other files, and places its errors", async () => {
    needs('cc');
    const exercise = `
      languages:
        c: { files: [main.c], build: "cc @options {files} -o out && chmod +x out", run: ./out }`;
    const written = {
      exercise,
      cases: '- { name: Asks, run: main, dialog: [{ expect: "7?" }, { send: y }] }',
      course: { 'exercises/sample/starter/c/options': '-DSEVEN=7' },
    };
    const main = '#include <stdio.h>\nint main(void) {\n  printf("%d?", SEVEN);\n  getchar();\n}';
    expect(statuses(await grade({ 'main.c': main, '-x y.c': 'int y;' }, written))).to.deep.equal([
      'passed',
    ]);

    const broken = await grade({ 'main.c': main.replace('SEVEN', 'EIGHT') }, written);
    expect(statuses(broken)).to.deep.equal(['not-compiled']);
    expect(broken.compileErrors[0]).to.include({ file: 'main.c', line: 3 });
    expect(statuses(await grade({ 'main.c': 'int x;' }, written))).to.deep.equal(['not-compiled']);
  });

  it('tells of an error at its line, and of a crash behind a shell', async () => {
    const exercise = SHELL.replace('sh {main}', 'cd . && sh {main}');
    const script = '[ "$1" ] && kill -SEGV $$\necho "died at add.sh line 2." >&2; exit 255';
    const cases = '- { name: Dies, run: add }\n- { name: Crashes, run: add, args: [x] }';
    const result = await grade({ 'add.sh': script }, { exercise, cases });
    const [dies, crashes] = result.cases.map(({ parts }) => parts[0]);
    expect(dies).to.deep.include({ status: 'error', trace: [{ file: 'add.sh', line: 2 }] });
    expect(crashes?.message).to.include('segmentation fault');
  });

  it('leaves a submission ungraded when the commands themselves do not work', async () => {
    const reasons = {
      'run: "no-such-runtime {main}"': 'no-such-runtime was not found',
      'build: "sh -n {main} && no-such-linker", run: "sh {main}"': 'no-such-linker was not found',
      'run: "env A=1 timeout 5 no-such-runtime {main}"': 'no-such-runtime was not found',
      'build: "ls --no-such-option", run: "sh {main}"': 'outside the submission',
      'build: "true", run: ./never-built': 'could not be started. Install what it lacks',
    };
    for (const [commands, words] of Object.entries(reasons)) {
      const exercise = `languages: { shell: { files: [add.sh], ${commands} } }`;
      const { status, reason } = await grade({ 'add.sh': ADD }, { exercise, cases: ADDS });
      expect(status, commands).to.equal('ungraded');
      expect(reason).to.include(words);
    }
  });

  it('is verified, played, and graded for a class of loose files', async () => {
    needs('bubblewrap');
    const cwd = courseWith({
      exercise: SHELL,
      cases: ADDS,
      course: { 'solutions/sample/shell/add.sh': ADD },
    });
    expect((await katabook(['verify'], { cwd })).status).to.equal(0);
    expect((await katabook(['run', 'sample'], { cwd, stdin: '4 4\n' })).stdout).to.include('8');

    const handedIn = folderWith({ 's1.sh': ADD, 's2.sh': 'echo 6' });
    const args = ['grade', 'sample', handedIn, '--out', folderWith(), '--json'];
    const { submissions } = (await katabook(args, { cwd })).json();
    expect(submissions.map(({ student, score }: Result) => [student.id, score])).to.deep.equal([
      ['s1', 1],
      ['s2', 0],
    ]);
  });

  for (const [exercise, cases, problem] of [
    [
      SHELL,
      `${ADDS}\n- name: Calls\n  call: Add.add\n  rows: [{ args: [] }]`,
      'cases.yaml:3: A "call" case cannot be graded in shell',
    ],
    [
      SHELL,
      '- { name: A, rule: { uses: for } }',
      'cases.yaml:1: A "rule" case cannot be graded in shell',
    ],
    [SHELL, '- { name: A, run: { shel: add } }', 'Did you mean "shell"?'],
    ['languages: { c++: { files: [a.cpp] } }', ADDS, 'Did you mean "cpp"?'],
    ['languages: { rust: { files: [a.rs] } }', ADDS, 'needs a "run" command'],
    ['languages: { wrong: { files: [a.w], run: w } }', ADDS, 'cannot name a language'],
    ['languages: { java: { files: [A.java], run: java A } }', ADDS, 'starts Java itself'],
    ['languages: { c: { files: [a.c], build: make } }', ADDS, 'needs a "run" command beside it'],
    ['languages: { c: { files: [a.c], release: 17 } }', ADDS, '"release" does nothing in C'],
    [SHELL.replace('{main}', '{file}'), ADDS, '{file} stands for nothing'],
  ] as const) {
    it(`is refused with: ${problem.replace(/Java|C$/, '…')}`, async () => {
      const error = await readExercise(courseWith({ exercise, cases }), 'sample').catch(String);
      expect(error).to.be.a('string').and.include(problem);
    });
  }
});

describe("a compiler's output", () => {
  const sources = ['main.x', 'lib/main.x', 'my work/a.x'].map((path) => ({ path, text: '' }));
  for (const [output, expected] of Object.entries({
    'main.x:3:9: warning: unused\n./lib/main.x:4:1: error: bad': ['lib/main.x:4: bad'],
    'warning: unused\n --> main.x:1:1\nerror[E1]: bad\n --> main.x:2:5': ['main.x:2: bad'],
    'main.x(7,2) Error: bad': ['main.x:7: bad'],
    'main.x:5:1: error:\n    bad': ['main.x:5: bad'],
    'my work/a.x:6:1: error: bad': ['my work/a.x:6: bad'],
    'syntax error at main.x line 8, near "}"': [
      'main.x:8: syntax error at main.x line 8, near "}"',
    ],
    '/usr/lib/main.x:1:1: error: bad\ndomain.x:2:1: error: bad': [],
  })) {
    it(`is read from ${JSON.stringify(output)}`, () => {
      const errors = errorsIn(output, sources);
      expect(errors.map(({ file, line, message }) => `${file}:${line}: ${message}`)).to.deep.equal(
        expected,
      );
    });
  }
});
