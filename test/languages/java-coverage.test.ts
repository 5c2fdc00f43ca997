import { expect } from 'chai';
import { java } from '../../graders/languages/java';
import type { Toolchain } from '../../graders/languages/language';
import { openSandbox } from '../../graders/sandbox';
import type { Sandbox } from '../../graders/sandbox/sandbox';
import { dedent } from '../support/files';
import { sharedGrader } from '../support/grade';
import { needs } from '../support/needs';
import { measureProgram, missedIn, sample } from './java-coverage-support';

describe('Coverage of Java', () => {
  needs('java');
  let tools: { sandbox: Sandbox; toolchain: Toolchain };
  before(async () => {
    tools = { sandbox: await openSandbox(), toolchain: await sharedGrader().toolchain(java) };
  });
  const measure = (text: string, release?: number) =>
    measureProgram(tools, { 'A.java': dedent(text) }, 'A', release);

  it('changes nothing, and counts nothing that the compiler adds', async () => {
    const { maps, errors, notes, outcome } = await measureProgram(
      tools,
      sample('Tricky.java'),
      'Tricky',
    );
    expect({ errors, notes, outcome }).to.deep.equal({
      errors: [],
      notes: [],
      outcome: { reply: { exited: 0 } },
    });
    expect(missedIn(maps[0])).to.deep.equal([]);
    expect(Object.keys(maps[0].s).length).to.be.above(130);
  });

  it('finds each statement, function and arm that is not reached, in Java 8 too', async () => {
    const { maps } = await measure(
      `
      public class A {
        int field = 1;
        @Deprecated
        static void unused() {}
        static void unused(int overload) {}
        public static void main(String[] args) {
          int n = args.length;
          Runnable later = () -> System.out.println();
          if (n > 0 && n < 5)
            n = 1;
          if (n == 0) n = n > 0 ? 1 : 0;
          switch (n) {
            case 0: break;
            default: n++;
          }
          while (n > 0) n--;
          try { System.exit(0); }
          finally { n++; }
        }
      }`,
      8,
    );
    expect(missedIn(maps[0])).to.deep.equal([
      ...[2, 8, 10, 14, 16, 18].map((line) => `statement ${line}`),
      ...['unused 4', 'unused_1 5', '(anonymous_3) 8'],
      ...[
        'if 9 arm 0',
        'binary-expr 9 arm 1',
        'if 11 arm 1',
        'cond-expr 11 arm 0',
        'switch 12 arm 1',
      ],
    ]);
  });

  it('measures what compiles, and counts the rest as not reached', async () => {
    const { maps, errors } = await measure(`
      public class A {
        static int broken(int n) {
          // Not a statement.
          int twice = n * 2
          if (n > 0)
            return twice;
          return 0;
        }
        static Missing lost() { return null; }
        public static void main(String[] args) {
          System.out.println("before");
          broken(1);
          System.out.println("after");
        }
      }`);
    expect(errors.map(({ line }) => line)).to.deep.equal([4, 9]);
    expect(missedIn(maps[0])).to.deep.equal([
      ...[4, 5, 6, 7, 9, 13].map((line) => `statement ${line}`),
      ...['broken 2', 'lost 9'],
    ]);
    expect(Object.keys(maps[0].s)).to.have.length(8);
  });

  it("keeps the student's lines and columns through a repair of packaging", async () => {
    const files = {
      'A.java':
        'package lab; public class A { public static void main(String[] a) { lab.B.go(); }\r\n}',
      'B.java': 'package lab;\r\nclass B {\r  static void go() { return; }\n}',
      'Unloaded.java': 'class Unloaded { int one() { return 1; } }',
    };
    const { maps } = await measureProgram(tools, files, 'A');
    const statements = maps.map(
      ({
        path,
        statementMap: {
          0: { start, end },
        },
      }) => files[path].split(/\r\n|\r|\n/)[start.line - 1].slice(start.column, end.column),
    );
    expect(statements).to.deep.equal(['lab.B.go();', 'return;', 'return 1;']);
    expect(maps.map(missedIn)).to.deep.equal([[], [], ['statement 1', 'one 1']]);
  });

  it('leaves out only a method that counters would make too large, and says so', async () => {
    const { maps, notes, printed } = await measure(`public class A {
      static int large(int n) { ${'n++;'.repeat(9000)} return n; }
      public static void main(String[] args) { System.out.print(large(0)); }
    }`);
    expect(printed).to.equal('9000');
    expect(notes).to.deep.equal(['Part of A.java could not be measured, and is not counted.']);
    expect([maps[0].s, maps[0].f]).to.deep.equal([{ 0: 1 }, { 0: 1 }]);
  });
});
