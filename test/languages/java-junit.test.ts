import { expect } from 'chai';
import type { Exercise } from '../../graders/model/exercise';
import type { Result } from '../../graders/model/result';
import type { Files } from '../support/files';
import { grade as gradeWith, sharedGrader, submissionOf } from '../support/grade';
import { needs } from '../support/needs';
import { failuresOf, partsOf, PILE, pileExercise, TESTS } from './java-junit-support';

/** A wrong size from two items on, the wrong exception, an assumption that fails, and a long nap. */
const WRONG = PILE.replace('return items.size();', 'return Math.min(items.size(), 1);')
  .replace('throw new Empty()', 'throw new IllegalStateException("none")')
  .replace('return true', 'return false')
  .replace('settle() {}', 'settle() { try { Thread.sleep(900); } catch (Exception e) {} }');

const MISSPELLED = PILE.replace('peek()', 'peak()').replaceAll(/\bEmpty\b(?!\(\)\))/g, 'Bare');

/** Never right, beside classes that would make every assertion pass if they took JUnit's place. */
const IMPOSTORS = {
  'Pile.java': PILE.replace('return items.size();', 'return 7;'),
  'Test.java': 'public class Test { public static void main(String[] args) {} }',
  'Assert.java': 'public class Assert { public static void assertEquals(long a, long b) {} }',
  'Assertions.java': 'class Assertions { static void assertEquals(int a, int b) {} }',
  'org.java':
    'class org { static class junit { static class Assert { static void assertEquals(int a, int b) {} } } }',
  'org/junit/jupiter/api/AssertEquals.java':
    'package org.junit.jupiter.api; class AssertEquals { static void assertEquals(int a, int b) {} }',
  'Scratch.java': 'class OldPileTest {} class PileTest {}',
};

const part = (result: Result, name: string) => partsOf(result).find((one) => one.name === name);

function grader(file: string) {
  let exercise: Exercise;
  before(async () => (exercise = await pileExercise(file)));
  return (files: Files) => sharedGrader().grade(exercise, submissionOf(files));
}

describe('A JUnit 5 file in Java', () => {
  needs('java', 'junit');
  const grade = grader('PileTest.java');

  it('makes a part of each test that is switched on, in order, with fresh state', async () => {
    const result = await grade({ 'Pile.java': PILE });
    expect(failuresOf(result)).to.deep.equal({});
    expect(partsOf(result).map(({ name }) => name)).to.deep.equal(TESTS['PileTest.java']);
  });

  it('tells failures, timeouts and skips apart', async () => {
    const result = await grade({ 'Pile.java': WRONG });
    expect(failuresOf(result)).to.deep.equal({
      refusesToPopNothing: 'failed',
      'counts 3 items': 'failed',
      'grows 1': 'failed',
      assumes: 'failed',
      settles: 'timeout',
      settlesInTime: 'timeout',
      settlesAtOnce: 'timeout',
    });
    expect(part(result, 'counts 3 items')).to.include({ expected: '3', actual: '1' });
    expect(part(result, 'grows 1').message).to.contain('greater than <1>');
    expect(part(result, 'assumes').message).to.contain('not ready');
  });

  it('fails only the tests that use a misspelled name', async () => {
    const result = await grade({ 'Pile.java': MISSPELLED });
    expect(failuresOf(result)).to.deep.equal({
      'peek leaves the top': 'not-compiled',
      refusesToPopNothing: 'not-compiled',
      refusesToPeekAtNothing: 'not-compiled',
      'tops by peek': 'not-compiled',
    });
    expect(part(result, 'tops by peek').message).to.match(/cannot find symbol[^]*peek\(\)/);
  });

  it("lets no class of the student's stand in for JUnit's or the suite's", async () => {
    const result = await grade(IMPOSTORS);
    expect(failuresOf(result)).to.deep.equal({
      startsEmpty: 'failed',
      'counts 1 items': 'failed',
      'counts 3 items': 'failed',
      'again repetition 1 of 2': 'failed',
      'again repetition 2 of 2': 'failed',
    });
  });

  it('fails every test whose set-up has lost its header, and follows a moved package', async () => {
    const exercise = await pileExercise(
      'SetUpTest.java',
      `package lab;
       import org.junit.jupiter.api.*;
       class SetUpTest {
         @Test void alone() {}
         @Nested class Inner {
           @BeforeEach void checks() throws Pile.Empty {}
           @Test void after() {}
         }
       }`,
    );
    const files = { 'Pile.java': `package other; ${MISSPELLED}` };
    const result = await sharedGrader().grade(exercise, submissionOf(files));
    expect(failuresOf(result)).to.deep.equal({ 'Inner after': 'not-compiled' });
  });
});

describe("JUnit's timeouts in Java", () => {
  needs('java', 'junit');
  it('count what a test computes, and not how long it waits for a processor', async () => {
    const exercise = await pileExercise(
      'ClockTest.java',
      `import java.lang.management.*;
       import org.junit.Test;
       public class ClockTest {
         static void compute(long millis) {
           ThreadMXBean meter = ManagementFactory.getThreadMXBean();
           while (meter.getCurrentThreadCpuTime() < millis * 1_000_000) new Pile<>();
         }
         @Test(timeout = 200) public void within() { compute(150); }
         @Test(timeout = 200) public void beyond() { compute(1000); }
       }`,
    );
    const result = await sharedGrader().grade(exercise, submissionOf({ 'Pile.java': PILE }));
    expect(failuresOf(result)).to.deep.equal({ beyond: 'timeout' });
    expect(part(result, 'beyond').message).to.contain('200 milliseconds');
  });
});

describe('A JUnit file beside Java that lacks a class', () => {
  needs('java', 'junit');
  it("does not pass on the JDK's class of that name", async () => {
    const stack = 'class Stack { int size() { return 0; } }';
    const result = await gradeWith(
      { 'Pile.java': PILE, 'Stack.java': stack.replace('Stack', 'MyStack') },
      {
        cases: '[{ name: Suite, suite: { file: BothTest.java } }]',
        fixtures: {
          'BothTest.java': `import java.util.*; import org.junit.*;
            public class BothTest {
              @Test public void pile() { Assert.assertEquals(0, new Pile<>().size()); }
              @Test public void stack() { Assert.assertEquals(0, new Stack().size()); }
            }`,
        },
        course: {
          'solutions/sample/java/Pile.java': PILE,
          'solutions/sample/java/Stack.java': stack,
        },
      },
    );
    expect(failuresOf(result)).to.deep.equal({ stack: 'not-compiled' });
    expect(part(result, 'stack').message).to.match(/cannot find symbol\s+symbol: +class Stack$/);
  });
});

describe('A JUnit file whose calls do not fit the Java', () => {
  needs('java', 'junit');
  const CALLS = {
    parameter: [
      'new Pile().push(1, "a");',
      'Pile.push(int, String)',
      'void push(int at, int item)',
    ],
    count: ['new Pile().grow();', 'Pile.grow()', 'void grow(int by); void grow(List<String> by)'],
    name: [
      'new Pile().peek();',
      'Pile.peek()',
      'no method of that name. The nearest is int peak()',
    ],
    binding: ['Pile.of(null);', 'static Pile.of(null)', 'Pile of(String text)'],
    access: ['new Pile().clear();', 'Pile.clear(), public', 'private void clear()'],
    construction: ['new Pile(2.5);', 'new Pile(double)', 'Pile(); Pile(int size)'],
    result: ['int n = new Pile().size();', 'Pile.size(), with another return type', 'long size()'],
    argument: [
      'Assert.assertEquals(1, new Pile().pop());',
      'Pile.pop(), with another return type',
      'void pop()',
    ],
    receiver: [
      'new Pile().name().length();',
      'Pile.name(), with another return type',
      'Object name()',
    ],
    exception: [
      'new Pile().save();',
      'Pile.save(), without that checked exception',
      'void save() throws IOException',
    ],
  };

  it('shows what is wanted and what was found', async () => {
    const tests = Object.entries(CALLS).map(
      ([name, [code]]) => `@Test public void ${name}() { ${code} }`,
    );
    const reference = `class Pile {
      Pile() {} Pile(double size) {}
      void push(int at, String item) {} void grow() {} void peek() {} void clear() {} void save() {}
      static void of(String text) {} int size() { return 0; } int pop() { return 1; }
      String name() { return ""; }
    }`;
    const handedIn = `import java.util.*; class Pile {
      Pile() {} Pile(int size) {}
      void push(int at, int item) {} void grow(int by) {} void grow(List<String> by) {}
      int peak() { return 0; } private void clear() {} void save() throws java.io.IOException {}
      Pile of(String text) { return this; } long size() { return 0; } void pop() {}
      Object name() { return ""; }
    }`;
    const result = await gradeWith(
      { 'Pile.java': handedIn },
      {
        cases: '[{ name: Suite, suite: { file: FitTest.java } }]',
        fixtures: {
          'FitTest.java': `import org.junit.*; public class FitTest {\n${tests.join('\n')}\n}`,
        },
        course: { 'solutions/sample/java/Pile.java': reference },
      },
    );
    expect(partsOf(result).map(({ message }) => message.split('\n').slice(-2))).to.deep.equal(
      Object.values(CALLS).map(([, wanted, found]) => [`Wanted: ${wanted}`, `Found:  ${found}`]),
    );
  });
});

describe('A JUnit 4 file in Java', () => {
  needs('java', 'junit');
  const grade = grader('OldPileTest.java');

  it('makes a part of each test that is switched on, in order, with fresh state', async () => {
    const result = await grade({ 'Pile.java': PILE });
    expect(failuresOf(result)).to.deep.equal({});
    expect(partsOf(result).map(({ name }) => name)).to.deep.equal(TESTS['OldPileTest.java']);
  });

  it('tells failures, timeouts and skips apart, and rows of one name', async () => {
    const result = await grade({ 'Pile.java': WRONG });
    expect(failuresOf(result)).to.deep.equal({
      'Plain refusesToPopNothing': 'error',
      'Plain assumes': 'failed',
      'Plain settles': 'timeout',
      'Rows counts[some] (2)': 'failed',
    });
    expect(part(result, 'Rows counts[some] (2)')).to.include({ expected: '3', actual: '1' });
  });

  it('fails only the tests that use a misspelled name, in an annotation too', async () => {
    expect(failuresOf(await grade({ 'Pile.java': MISSPELLED }))).to.deep.equal({
      'Plain peeks': 'not-compiled',
      'Plain refusesToPopNothing': 'not-compiled',
    });
  });

  it("lets no class of the student's stand in for JUnit's or the suite's", async () => {
    expect(failuresOf(await grade(IMPOSTORS))).to.deep.equal({
      'Plain startsEmpty': 'failed',
      'Rows counts[some]': 'failed',
      'Rows counts[some] (2)': 'failed',
    });
  });
});
