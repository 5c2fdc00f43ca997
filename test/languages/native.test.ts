import { expect } from 'chai';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readExercise } from '../../graders/course/exercise';
import { Grader } from '../../graders/engine/grader';
import type { PartResult, Result } from '../../graders/model/result';
import { katabook } from '../support/cli';
import { type Files, folderWith, REPOSITORY } from '../support/files';
import { courseWith, type ExerciseFiles, grade, statuses, submissionOf } from '../support/grade';
import { needs } from '../support/needs';

const IN_C = 'languages: { c: { files: [main.c] } }';
const HELLO = '#include <stdio.h>\nint main(void) { puts("hello"); }\n';
const SAYS_HELLO = '- { name: Hello, run: main, stdout: hello }';

const inC = (files: Files, written: ExerciseFiles) => grade(files, { exercise: IN_C, ...written });
const partOf = (result: Result, name: string): PartResult =>
  result.cases.find((testCase) => testCase.name === name)!.parts[0]!;

describe('a C program', () => {
  needs('cc');
  it('gets its input, arguments and files, and gives output, files and an exit code', async () => {
    const main = String.raw`
      #include <math.h>
      #include <stdio.h>
      int main(int argc, char **argv) {
        double sum = 0, next;
        FILE *in = argc > 1 ? fopen(argv[1], "r") : stdin;
        if (!in) return fprintf(stderr, "No %s\n", argv[1]), 3;
        while (fscanf(in, "%lf", &next) == 1) sum += next;
        fprintf(argc > 2 ? fopen(argv[2], "w") : stdout, "√ %g\n", sqrt(sum));
      }`;
    const cases = `
      - { name: Typed, run: main, stdin: "7 9", stdout: √ 4 }
      - { name: Nothing, run: main.c, stdout: √ 0 }
      - { name: Much, run: main, stdin: { file: ones.txt }, stdout: √ 500 }
      - { name: Unread, run: main, args: [/dev/null], stdin: { file: ones.txt }, stdout: √ 0 }
      - { name: Device, run: main, args: [/dev/stdin, /dev/stderr], stdin: "9", stderr: √ 3 }
      - { name: Files, run: main, args: [a b, out], inputs: { a b: "25" }, writes: { out: √ 5 } }
      - { name: Code, run: main, args: [$HOME], stderr: No $HOME, exitCode: 3 }
      - { name: Wrong code, run: main, args: [absent] }
      - { name: Wrong, run: main, stdin: "1", stdout: √ 2 }`;
    const fixtures = { 'ones.txt': '1\n'.repeat(250_000) };
    const result = await inC({ 'work/Main-1.C': main }, { cases, fixtures });
    expect(statuses(result)).to.deep.equal([...Array(7).fill('passed'), 'exited', 'failed']);
    expect(partOf(result, 'Wrong code').call).to.equal('./main absent');
  });

  it('holds a dialog, with prompts that it never flushes and a pause before one', async () => {
    const main = String.raw`
      #include <stdio.h>
      #include <unistd.h>
      int main(void) {
        char name[20];
        int age;
        printf("Name? ");
        fgets(name, sizeof name, stdin);
        usleep(300000);
        printf("Age? ");
        scanf("%d", &age);
        printf("Next year, %d", age + 1);
      }`;
    const cases = `
      - name: Talks
        run: main
        dialog: [{ expect: Name? }, { send: Jo }, { expect: Age? }, { send: 9 }, { expect: 10 }]
      - { name: Too early, run: main, dialog: [{ expect: Age? }, { send: Jo }] }
      - { name: Too long, run: main, dialog: [{ send: Jo }, { send: 9 }, { send: more }] }`;
    expect(statuses(await inC({ 'main.c': main }, { cases }))).to.deep.equal([
      'passed',
      'failed',
      'exited',
    ]);
  });

  describe('that goes wrong', () => {
    const source = readFileSync(join(REPOSITORY, 'test/data/native/trouble.c'), 'utf8');
    const lineOf = (mark: string) =>
      source.split('\n').findIndex((line) => line.endsWith(`/* ${mark} */`)) + 1;
    const ways = (...names: string[]) =>
      names.map((way) => `- { name: ${way}, run: main, args: [${way}], stdout: done }`).join('\n');

    it('is told how it crashed, and where', async () => {
      const cases = ways('null', 'overflow', 'divide', 'assert', 'smash', 'free', 'fine');
      const result = await inC({ 'main.c': source }, { cases });
      expect(statuses(result)).to.deep.equal([...Array(6).fill('error'), 'passed']);
      expect(partOf(result, 'null').trace).to.deep.equal([
        { file: 'main.c', line: lineOf('null'), name: 'set' },
        { file: 'main.c', line: lineOf('caller'), name: 'main' },
      ]);
      for (const way of ['overflow', 'divide', 'assert'])
        expect(partOf(result, way).trace?.[0]?.line, way).to.equal(lineOf(way));
      const words = [
        'null pointer',
        'stack overflow',
        'by zero',
        'argc == 7',
        'past the end',
        'twice',
      ];
      words.forEach((text, index) =>
        expect(result.cases[index]?.parts[0]?.message).to.include(text),
      );
    });

    it('is held to every limit, and the next case starts afresh', async () => {
      const limits = '{ seconds: 0.5, memoryMB: 16, outputKB: 64, diskMB: 4, processes: 4 }';
      const cases = `${ways('loop', 'sleep', 'flood', 'much', 'disk', 'forks', 'little', 'orphan', 'group', 'mark')}
- { name: again, run: main, args: [mark] }`;
      const result = await inC(
        { 'main.c': source },
        { exercise: `${IN_C}\nlimits: ${limits}`, cases },
      );
      expect(statuses(result)).to.deep.equal([
        ...['timeout', 'timeout', 'output-limit', 'memory', 'limit', 'limit'],
        ...Array(5).fill('passed'),
      ]);
    });

    it('draws the same chance on every run, and other chance in another case', async () => {
      const cases = `${ways('dice')}\n- { name: other, run: main, args: [dice], stdout: done }`;
      const printed = async () =>
        (await inC({ 'main.c': source }, { cases })).cases.map(({ parts }) => parts[0]?.actual);
      const first = await printed();
      expect(first[0]).to.not.equal(first[1]);
      await new Promise((resolve) => setTimeout(resolve, 1000));
      expect(await printed()).to.deep.equal(first);
    });

    it('is over the memory limit when its globals cannot even be loaded', async () => {
      // Without a larger code model, the linker refuses the array and nothing is ever loaded.
      const flags = `-mcmodel=${process.arch === 'x64' ? 'medium' : 'large'}`;
      const exercise = `languages: { c: { files: [main.c], flags: ${flags} } }\nlimits: { memoryMB: 16 }`;
      const main = 'char huge[8000000000];\nint main(void) { return 0; }';
      const result = await inC({ 'main.c': main }, { exercise, cases: SAYS_HELLO });
      expect(statuses(result)).to.deep.equal(['memory']);
      expect(result.compileErrors).to.deep.equal([]);
    });
  });

  it('that is too large to run, or to build, is told so', async () => {
    const withArray = (size: number) =>
      inC(
        { 'main.c': `char big[${size}] = {1};\n${HELLO}` },
        { exercise: `${IN_C}\nlimits: { diskMB: 1 }`, cases: SAYS_HELLO },
      );
    expect(statuses(await withArray(2e6))).to.deep.equal(['limit']);
    const unbuilt = await withArray(7e7);
    expect(statuses(unbuilt)).to.deep.equal(['not-compiled']);
    expect(unbuilt.compileErrors[0]?.message).to.include('larger than 64 MB');
  });

  describe('in several files', () => {
    const exercise = 'languages: { c: { files: [main.c, list.c, list.h] } }';
    const files = {
      'main.c': '#include <stdio.h>\n#include "list.h"\nint main(void) { printf("%d", size()); }',
      'list.h': 'int size(void);',
      'list.c': '#include "list.h"\n#include "util.h"\nint size(void) { return twice(2); }',
      'util.h': 'int twice(int n);',
      'util.c': 'int twice(int n) { return 2 * n; }',
    };
    const cases = `
      - { name: Main, run: main, stdout: 4 }
      - { name: Driver, run: { file: driver.c }, stdout: 5 }`;
    const driver = files['main.c'].replace('size()', 'size() + 1');
    const written = { exercise, cases, fixtures: { 'driver.c': driver } };

    it('keeps headers and helpers, runs a driver, and is not upset by stray files', async () => {
      const strays = {
        'try.c': 'int main(void) { return 9; }',
        'util_old.c': 'int twice(int n) { return 0; }',
        'notes.c': 'to do',
      };
      const result = await grade({ ...files, ...strays }, written);
      expect(statuses(result)).to.deep.equal(['passed', 'passed']);
      expect(result.notes).to.deep.equal([
        'Left out util_old.c where it clashes with another file',
      ]);
    });

    it('fails only the programs that reach a compile error', async () => {
      const result = await grade(
        { ...files, 'main.c': 'int main(void) {\n  return x;\n}' },
        written,
      );
      expect(statuses(result)).to.deep.equal(['not-compiled', 'passed']);
      expect(result.compileErrors).to.have.length(1);
      expect(result.compileErrors[0]).to.include({
        file: 'main.c',
        line: 2,
        source: '  return x;',
      });
    });

    it("gives a broken header's line, and the line that uses what nobody defines", async () => {
      const broken = await grade(
        { ...files, 'util.h': '// Doubles.\nint twice(int n)) ;' },
        written,
      );
      expect(statuses(broken)).to.deep.equal(['not-compiled', 'not-compiled']);
      expect(broken.compileErrors[0]).to.include({ file: 'util.h', line: 2 });

      const { compileErrors } = await grade({ ...files, 'util.c': '' }, written);
      expect(compileErrors).to.have.length(1);
      expect(compileErrors[0]).to.include({ file: 'list.c', line: 3 });
      expect(compileErrors[0]?.message).to.include('twice is used, but no file defines it');
    });

    it('may include a source file whole', async () => {
      const list = '#include "util.c"\nint size(void) { return twice(2); }';
      expect(statuses(await grade({ ...files, 'list.c': list }, written))).to.deep.equal([
        'passed',
        'passed',
      ]);
    });
  });

  it('includes handed-in and supplied files of any type, and is told of an error in one', async () => {
    const main = [
      '#include <stdio.h>',
      'int main(void) {',
      '  puts(',
      '#include "x.inc"',
      '#include "tables/middle.def"',
      '#include "end.txt"',
      '  );',
      '}',
    ].join('\n');
    const files = { 'hw/main.c': main, 'hw/x.inc': '"he"', 'hw/tables/middle.def': '"ll"' };
    const written = { cases: SAYS_HELLO, course: { 'exercises/sample/starter/c/end.txt': '"o"' } };
    expect(statuses(await inC(files, written))).to.deep.equal(['passed']);

    const broken = await inC({ ...files, 'hw/x.inc': 'absent, ' }, written);
    expect(statuses(broken)).to.deep.equal(['not-compiled']);
    expect(broken.compileErrors[0]).to.include({ file: 'hw/main.c', line: 4 });
  });

  it('with no main function, or no file, is told so', async () => {
    const exercise = 'languages: { c: { files: [main.c, other.c] } }';
    const cases = `${SAYS_HELLO}\n- { name: Other, run: other }`;
    const result = await grade({ 'main.c': '// int main(void) {}' }, { exercise, cases });
    expect(statuses(result)).to.deep.equal(['not-compiled', 'not-found']);
    expect(partOf(result, 'Hello').message).to.include('no main function');
  });

  it('cannot include a file of the course', async () => {
    needs('bubblewrap');
    const secret = join(folderWith({ 'answer.h': '#define ANSWER "hello"' }), 'answer.h');
    const main = `#include "${secret}"\n${HELLO.replace('"hello"', 'ANSWER')}`;
    const result = await inC({ 'main.c': main }, { cases: SAYS_HELLO });
    expect(statuses(result)).to.deep.equal(['not-compiled']);
    expect(result.compileErrors[0]?.message).to.include('No such file');
  });

  it('is built with the flags of the exercise, and is ungraded if those are wrong', async () => {
    const withFlags = (flags: string) =>
      grade(
        { 'main.c': `static int unused;\n${HELLO}` },
        { exercise: `languages: { c: { files: [main.c], flags: ${flags} } }`, cases: SAYS_HELLO },
      );
    expect(statuses(await withFlags('-Wall -O2'))).to.deep.equal(['passed']);
    expect(statuses(await withFlags('[-Wall, -Werror]'))).to.deep.equal(['not-compiled']);
    for (const flag of ['-std=c00', '-lnothing', '-fsanitize=address']) {
      const { status, reason } = await withFlags(flag);
      expect(status, flag).to.equal('ungraded');
      expect(reason).to.include(flag);
    }
  });

  it('is ungraded, with the install line, where there is no compiler', async () => {
    const exercise = await readExercise(
      courseWith({ exercise: IN_C, cases: SAYS_HELLO }),
      'sample',
    );
    const grader = new Grader({ isolate: false });
    const { PATH } = process.env;
    process.env.PATH = folderWith();
    try {
      const { status, reason } = await grader.grade(exercise, submissionOf({ 'main.c': HELLO }));
      expect(status).to.equal('ungraded');
      expect(reason).to.match(/No C compiler.*install/);
    } finally {
      process.env.PATH = PATH;
      await grader.close();
    }
  });

  it('is started, played, verified and graded for a class, also with no sandbox', async () => {
    needs('bubblewrap');
    const main =
      '#include "say.h"\nint main(void) { int n; printf("n? "); scanf("%d", &n); say(n); }';
    const say = '#include <stdio.h>\nstatic void say(int n) { printf("%d", 2 * n); }';
    const cwd = courseWith({
      exercise: 'languages: { c: { files: [main.c, say.h] } }',
      cases: '- { name: Doubles, run: main, dialog: [{ expect: n? }, { send: 4 }, { expect: 8 }] }',
      course: {
        'exercises/sample/starter/c/main.c': 'int main(void) {}',
        'solutions/sample/c/main.c': main,
        'solutions/sample/c/say.h': say,
        'solutions/sample/wrong/triples/mistake.yaml': 'caughtBy: Doubles',
        'solutions/sample/wrong/triples/say.h': say.replace('2', '3'),
      },
    });
    const started = await katabook(['start', 'sample', '--language', 'c', '--json'], { cwd });
    expect(started.json().copied).to.deep.equal(['main.c', 'say.h']);
    expect((await katabook(['run', 'sample'], { cwd, stdin: '21\n' })).stdout).to.equal('n? 42');
    expect((await katabook(['verify'], { cwd })).status).to.equal(0);

    const handedIn = folderWith({ 'a/main.c': main, 'a/say.h': say, 'b/main.c': main });
    const args = ['grade', 'sample', handedIn, '--out', folderWith(), '--no-sandbox', '--json'];
    const { submissions } = (await katabook(args, { cwd })).json();
    expect(submissions.map(({ score }: Result) => score)).to.deep.equal([1, 0]);
  });
});

describe('a C++ program', () => {
  needs('cc');
  const exercise = 'languages: { cpp: { files: [main.cpp] } }';

  it('holds a dialog, and its uncaught exception is placed and counts as a failing exit', async () => {
    const main = `
      #include <iostream>
      #include <vector>
      int main() {
        std::ios::sync_with_stdio(false);
        std::vector<int> primes{2, 3, 5};
        size_t index;
        std::cout << "Which? ";
        std::cin >> index;
        if (index == 99) primes.reserve(1UL << 40);
        std::cout << primes.at(index);
      }`;
    const cases = `
      - { name: Talks, run: main, dialog: [{ expect: Which? }, { send: 2 }, { expect: 5 }] }
      - { name: Throws, run: main, stdin: 7 }
      - { name: May throw, run: main, stdin: 7, exitCode: nonzero }
      - { name: Greedy, run: main, stdin: 99, exitCode: nonzero }`;
    const result = await grade({ 'main.cc': main }, { exercise, cases });
    expect(statuses(result)).to.deep.equal(['passed', 'error', 'passed', 'memory']);
    expect(partOf(result, 'Throws').message).to.include('threw std::out_of_range: vector');
    expect(partOf(result, 'Throws').trace).to.deep.equal([
      { file: 'main.cc', line: 10, name: 'main' },
    ]);
  });

  it("has an error inside a library's template put on its own line", async () => {
    const main = `
      #include <functional>
      struct Point {};
      int main() {
        return std::less<Point>()(Point(), Point());
      }`;
    const { compileErrors } = await grade({ 'main.cpp': main }, { exercise, cases: SAYS_HELLO });
    expect(compileErrors.map(({ file, line }) => `${file}:${line}`)).to.deep.equal(['main.cpp:4']);
    expect(compileErrors[0]?.message).to.match(/operator<|invalid operands/);
  });
});
