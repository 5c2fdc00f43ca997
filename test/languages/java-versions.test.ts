import { expect } from 'chai';
import { readExercise } from '../../graders/course/exercise';
import type { Grader } from '../../graders/engine/grader';
import { java } from '../../graders/languages/java';
import { findJdk } from '../../graders/languages/java/jdk';
import { dedent, type Files } from '../support/files';
import { courseWith, sharedGrader, statuses, submissionOf } from '../support/grade';
import { needs } from '../support/needs';
import { measureProgram, missedIn } from './java-coverage-support';
import { graderOnNewestJdk } from './java-newest-jdk';
import { errorPlaces } from './java-support';

let newest: Grader;

async function gradeOn(grader: Grader, files: Files, cases: object[], setup = {}, rest = {}) {
  const course = courseWith({
    exercise: JSON.stringify({ languages: { java: { files: ['A.java'], ...setup } } }),
    cases: JSON.stringify(cases.map((one, index) => ({ name: `Case ${index}`, ...one }))),
    ...rest,
  });
  return grader.grade(await readExercise(course, 'sample'), submissionOf(files));
}

/** A compact file whose line 9 onwards is `middle`. Its input chooses the method that runs. */
const compact = (middle: string, head = 'import java.util.function.*;') => `${head}

record Pair(int a, int b) {}
List<Integer> seen = new ArrayList<>();

int before() {
    return new Pair(1, 2).a();
}
${middle}

void main() {
    IO.println(IO.readln().equals("f") ? f() : before() + seen.size());
}
`;

const RUNS = [
  { run: 'A', stdin: 'other\n', stdout: '1\n' },
  { run: 'A', stdin: 'f\n', stdout: '3\n' },
];
const F = 'int f() {\n    return 3;\n}';

describe('Versions of Java', function () {
  needs('java');
  this.timeout(10 * 60_000);
  before(async () => (newest = await graderOnNewestJdk()));
  after(() => newest?.close());

  describe('a compact source file', () => {
    it('has its methods and fields reached through its name, with fresh state for each part', async () => {
      const add = 'int add(int n) {\n    seen.add(n);\n    return seen.size();\n}';
      const result = await gradeOn(newest, { 'A.java': compact(`${F}\n${add}`) }, [
        { call: 'A.add', rows: [1, 2].map((n) => ({ args: [n], returns: 1 })) },
        { script: 'A.add(4); console.log(A.add(5), A.seen[0], A.f());', stdout: '2 4 3' },
        { script: 'A.absent();', stdout: '' },
      ]);
      expect(statuses(result)).to.eql(['passed', 'passed', 'passed', 'not-found']);
    });

    for (const head of ['', 'import module java.sql;', 'package lab;']) {
      it(`runs, starting with "${head}"`, async () => {
        const result = await gradeOn(newest, { 'A.java': compact(F, head) }, RUNS);
        expect(statuses(result)).to.deep.equal(['passed', 'passed']);
        expect(result.compileErrors).to.deep.equal([]);
      });
    }

    for (const [name, method] of Object.entries({
      'a type error': F.replace('3', '"x"'),
      'a missing semicolon': F.replace(';', ''),
      'an unknown return type': F.replace('int', 'Integr'),
      'a missing closing brace': F.replace('}', ''),
      'a missing opening brace': F.replace('{', ''),
      'a brace that ends it early': F.replace(
        'return',
        'if (true)\n        f();\n    }\n    return',
      ),
      'an unclosed string': F.replace('3', '"3'),
    })) {
      it(`loses only the method with ${name}`, async () => {
        const result = await gradeOn(newest, { 'A.java': compact(method) }, RUNS);
        expect(statuses(result)).to.deep.equal(['passed', 'not-compiled']);
        expect(result.compileErrors).to.have.length(1);
      });
    }

    it('keeps its methods after a nested class that is never closed', async () => {
      const text = compact(F).replace('int b) {}', 'int b) {\n    int sum() { return a + b; }');
      const result = await gradeOn(
        newest,
        { 'A.java': text.replace(/^List.*|\+ seen.size\(\)/gm, '') },
        RUNS,
      );
      expect(statuses(result)).to.deep.equal(['passed', 'passed']);
      expect(result.compileErrors).to.have.length(1);
    });

    it('loses nothing to an import that does not resolve, or to an extra brace', async () => {
      for (const text of [
        compact(F, 'import no.such.Thing;'),
        compact(F, 'import module no.such;'),
        compact(`${F}\n}`),
        `${compact(F)}}`,
      ]) {
        const result = await gradeOn(newest, { 'A.java': text }, RUNS);
        expect(statuses(result), text).to.deep.equal(['passed', 'passed']);
        expect(result.compileErrors, text).to.have.length(1);
      }
    });

    it('has its errors shown in the text as it was written', async () => {
      const text =
        'int f() { return "x"; }\nint g() { return "y"; }\nvoid main() { IO.println(1); }';
      const result = await gradeOn(newest, { 'A.java': text }, RUNS.slice(0, 1));
      expect(statuses(result)).to.deep.equal(['passed']);
      expect(errorPlaces(result)).to.deep.equal(['A.java:1', 'A.java:2']);
      expect(result.compileErrors.map(({ source }) => source)).to.deep.equal(text.split('\n', 2));
      expect(result.compileErrors[1]).to.include({ column: 18 });
    });

    it('is the class of its name to a driver, with a note if it has no main', async () => {
      const driver = 'void main() { IO.println(new A().f()); }';
      const result = await gradeOn(
        newest,
        { 'work/a (1).java': F },
        [{ run: { file: 'Driver.java' }, stdout: '3\n' }],
        {},
        { fixtures: { 'Driver.java': driver } },
      );
      expect(statuses(result)).to.deep.equal(['passed']);
      expect(result.notes.join()).to.include('as the class A, though Java expects a main method');
    });

    it('is the class of its name to rules', async () => {
      const text = compact('int f() {\n    return Files.exists(null) ? f() : 3;\n}');
      const rules: [object, string][] = [
        [{ declares: ['A.f', 'A.seen', 'Pair'] }, 'passed'],
        [{ uses: 'recursion', in: 'A.f' }, 'passed'],
        [{ uses: 'recursion', in: 'A.before' }, 'failed'],
        [{ forbids: 'java.util.ArrayList' }, 'failed'],
        [{ forbids: 'java.nio.file.Files' }, 'failed'],
        [{ forbids: ['java.util.Stack', 'java.time.*'] }, 'passed'],
        [{ onlyMethods: { A: ['before', 'main'] } }, 'failed'],
      ];
      const result = await gradeOn(
        newest,
        { 'A.java': text },
        rules.map(([rule]) => ({ rule })),
      );
      expect(statuses(result)).to.deep.equal(rules.map(([, status]) => status));
      const { classes } = await java.outline('A.java', text);
      expect(classes.map(({ name, topLevel }) => [name, topLevel])).to.deep.equal([
        ['A', true],
        ['Pair', false],
      ]);
    });

    it('is measured for coverage, broken method included', async () => {
      const tools = { sandbox: await newest.sandbox(), toolchain: await newest.toolchain(java) };
      const text = dedent(`
        int unused() { return 1; }
        int broken() { return "x"; }
        List<String> words = new ArrayList<>();
        void main() { IO.println(words); }`);
      const { maps, printed } = await measureProgram(tools, { 'A.java': text }, 'A');
      expect(printed).to.equal('[]\n');
      expect(missedIn(maps[0])).to.deep.equal([
        'statement 1',
        'statement 2',
        'unused 1',
        'broken 2',
      ]);
      expect(maps[0].statementMap[0].start).to.deep.equal({ line: 1, column: 15 });
      expect(Object.keys(maps[0].s)).to.have.length(4);
    });

    it('does not compile where the exercise sets an older release', async () => {
      const result = await gradeOn(newest, { 'A.java': compact(F) }, RUNS, { release: 21 });
      expect(statuses(result)).to.deep.equal(['not-compiled', 'not-compiled']);
      expect(result.compileErrors[0].message).to.include('25');
    });
  });

  describe('code for a newer Java', () => {
    const RUN = [{ run: 'A', stdout: '1\n' }];
    const program = (members: string, head = '') => `${head} import java.util.*;
      public class A {
        public static void main(String[] args) { System.out.println(1); }
        enum Color { RED } record Box(Object item) {}
        ${members}
      }`;
    const method = (body: string) =>
      program(`void f(Object o, Color c, List<String> s) {\n${body}\n}`);
    const TYPE_PATTERN = method('switch (o) { case String t -> {} default -> {} }');

    const SAMPLES: [string, number, string][] = [
      ['methods outside a class', 25, 'void main() {\n  System.out.println(1);\n}'],
      ['a module import', 25, program('', 'import module java.base;')],
      ['the class IO', 25, method('IO.println(o);')],
      ['a statement before', 25, program('A(int n) {\nif (n < 0) throw new Error();\nsuper();\n}')],
      ['the unnamed variable', 22, method('try { o.wait(); } catch (Exception _) {}')],
      ['the unnamed variable', 22, method('s.forEach(_ -> {});')],
      ['a record pattern', 21, method('if (o instanceof Box(String t)) {}')],
      ['a record pattern', 21, method('switch (o) {\ncase Box(var t) -> {}\ndefault -> {} }')],
      ['a pattern in a switch', 21, TYPE_PATTERN],
      [
        'a pattern in a switch',
        21,
        method('switch (o) {\ncase List<?> l when l.isEmpty(): break;\ndefault: }'),
      ],
      ['case null', 21, method('switch (s.get(0)) { case null -> {} default -> {} }')],
      ['a qualified enum constant', 21, method('switch (c) { case Color.RED -> {} }')],
      ['a pattern that always matches', 21, method('if (c instanceof Color d) {}')],
      ['List.getFirst', 21, method('s.getFirst();')],
      ['the class SequencedCollection', 21, method('SequencedCollection<String> t = s;')],
      ['Math.clamp', 21, method('Math.clamp(1, 2, 3);')],
      ['StringBuilder.repeat', 21, method('new StringBuilder().repeat("a", 3);')],
      ['Math.ceilDiv', 18, method('Math.ceilDiv(7, 2);')],
      ['String.indexOf', 21, method('"abc".indexOf(98, 0, 2);')],
      [
        'TreeMap.putLast',
        21,
        method(
          'new TreeMap<Map<String, Object>, Object>().putLast(new HashMap<String, Object>(), o);',
        ),
      ],
      ['the class Gatherers', 22, method('Object g = java.util.stream.Gatherers.windowFixed(2);')],
    ];
    for (const [index, [feature, since, text]] of SAMPLES.entries()) {
      it(`${index + 1}: ${feature} is ungraded before Java ${since}, and right on the newest`, async () => {
        const onNewest = await gradeOn(newest, { 'A.java': text }, RUN);
        expect([statuses(onNewest), onNewest.compileErrors]).to.deep.equal([['passed'], []]);

        const jdk = await findJdk();
        const result = await gradeOn(sharedGrader(), { 'A.java': text }, RUN);
        if (jdk.feature >= since) return void expect(statuses(result)).to.deep.equal(['passed']);
        expect(result).to.include({ status: 'ungraded', score: null });
        expect(result.reason)
          .to.match(/^A\.java:\d+ uses /)
          .and.include(feature);
        expect(result.reason).to.include(`needs Java ${since}, and this is Java ${jdk.version}.`);
      });
    }

    it('has a main that needs no `static`, which is a mistake only under a set release', async () => {
      const files = { 'A.java': 'class A { void main() { System.out.println(1); } }' };
      expect(statuses(await gradeOn(newest, files, RUN))).to.deep.equal(['passed']);
      const jdk = await findJdk();
      if (jdk.feature >= 25) return;
      const { reason } = await gradeOn(sharedGrader(), files, RUN);
      expect(reason).to.include(`needs Java 25, and this is Java ${jdk.version}.`);
      const pinned = await gradeOn(sharedGrader(), files, RUN, { release: 17 });
      expect(statuses(pinned)).to.deep.equal(['not-found']);
    });

    it('is a compile error where the exercise sets its release', async () => {
      const result = await gradeOn(sharedGrader(), { 'A.java': TYPE_PATTERN }, RUN, {
        release: 17,
      });
      expect([statuses(result), errorPlaces(result)]).to.deep.equal([['passed'], ['A.java:6']]);
    });

    it('does not matter in an extra file, unless the work names it', async () => {
      const Sample = 'static void greet() { IO.println("Hello"); }\nvoid main() {}';
      const unused = { 'A.java': program(''), 'Sample.java': Sample };
      expect(statuses(await gradeOn(sharedGrader(), unused, RUN))).to.deep.equal(['passed']);
      const used = { ...unused, 'A.java': method('Sample.greet();') };
      const { status } = await gradeOn(sharedGrader(), used, RUN);
      expect(status).to.equal((await findJdk()).feature < 25 ? 'ungraded' : 'graded');
    });

    it('is not confused with a mistake that no Java accepts', async () => {
      for (const text of [
        method('switch (c) { case BLUE -> {} }'),
        method('switch (s.size()) { case 1 f(o, c, s); }'),
        method('IO.readInt();'),
        method('s.getFirst(1);'),
        method('new HashSet<String>().getFirst();'),
        method('o.toString();\nsuper();'),
        method('String t = "case String t -> _ = " + nothing;'),
        `${program('')}\n}\nvoid main() {}`,
      ]) {
        const result = await gradeOn(sharedGrader(), { 'A.java': text }, RUN);
        expect(result.reason, text).to.equal(null);
        expect(result.compileErrors, text).not.to.be.empty;
      }
    });
  });
});
