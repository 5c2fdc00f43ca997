import { expect } from 'chai';
import { readExercise } from '../../graders/course/exercise';
import { JudgeThread } from '../../graders/engine/judge-thread';
import { Agent } from '../../graders/runtime/host/agent';
import { courseWith, sharedGrader, statuses, submissionOf } from '../support/grade';
import { needs } from '../support/needs';

/** Calls `work`, and gives the arguments of each call of the method meanwhile. */
async function callsOf(prototype, method, work) {
  const original = prototype[method];
  const calls = [];
  prototype[method] = function (...args) {
    calls.push(args);
    return original.apply(this, args);
  };
  await work().finally(() => (prototype[method] = original));
  return calls;
}

function courseOf(language, file, checks, cases = '') {
  return courseWith({
    exercise: `{ languages: { ${language}: { files: [${file}] } }, limits: { seconds: 1 } }`,
    cases: `- { name: Checks, checks: { file: box.checks.ts } }\n${cases}`,
    fixtures: {
      'box.checks.ts': `import { capture, expect, fresh, student } from 'katabook/checks';
        const { Box } = student;
        ${checks}`,
    },
  });
}

// SLIP runs at the start of add(n), and only for 3.
const LANGUAGES = {
  Java: {
    file: 'Box.java',
    code: `class Box {
      int sum;
      void add(int n) throws Exception { if (n == 3) { SLIP } sum += n; }
      int total() { return sum; }
      void show() { System.out.println("sum " + sum); }
      Box twin() { return new Box(); }
    }`,
    slips: {
      'gives a wrong value': 'sum++;',
      throws: 'throw new IllegalStateException("no");',
      exits: 'System.exit(4);',
      prints: 'System.out.println("debug"); System.err.println("debug");',
      reads: 'sum += System.in.read();',
      'does not compile': 'int x = "text";',
      'leaves a thread':
        'new Thread(() -> { try { Thread.sleep(9000); } catch (Exception e) {} }).start();',
      loops: 'for (long end = System.nanoTime() + 20_000_000_000L; System.nanoTime() < end; );',
    },
  },
  TypeScript: {
    file: 'Box.ts',
    code: `export class Box {
      sum = 0;
      add(n) { if (n === 3) { SLIP } this.sum += n; }
      total() { return this.sum; }
      show() { console.log('sum ' + this.sum); }
      twin() { return new Box(); }
    }`,
    slips: {
      'gives a wrong value': 'this.sum++;',
      throws: 'throw new Error("no");',
      exits: 'process.exit(4);',
      prints: 'console.log("debug"); console.error("debug");',
      reads: 'this.sum += 1 + require("fs").readFileSync(0).length;',
      'does not compile': 'let = = 1;',
      'fails after it has returned': 'setTimeout(() => { throw new Error("late"); }, 100);',
      loops: 'for (const end = Date.now() + 20000; Date.now() < end; );',
    },
  },
  Python: {
    file: 'box.py',
    code: `
      import sys, threading, time
      class Box:
          def __init__(self): self.sum = 0
          def add(self, n):
              if n == 3:
                  SLIP
              self.sum += n
          def total(self): return self.sum
          def show(self): print('sum', self.sum)
          def twin(self): return Box()`,
    right: 'pass',
    slips: {
      'gives a wrong value': 'self.sum += 1',
      throws: 'raise ValueError("no")',
      exits: 'sys.exit(4)',
      prints: 'print("debug"); print("debug", file=sys.stderr)',
      reads: 'self.sum += 1 + len(sys.stdin.read())',
      'does not compile': 'x = = 1',
      'takes too much memory': 'self.big = bytearray(b"x") * (400 << 20)',
      loops: 'any(time.time() > end for end in [time.time() + 20] for _ in iter(int, 1))',
    },
  },
};

const CHECKS = `
  it('adds', () => {
    const box = new Box();
    for (const n of [1, 2, 3]) box.add(n);
    expect(box.total()).to.equal(6);
    box.add(10);
    expect(capture(() => box.show())).to.equal('sum 16\\n');
  });
  it('starts afresh', () => {
    new Box().add(3);
    fresh();
    const twin = new Box().twin();
    twin.add(5);
    expect(twin.total()).to.equal(5);
  });`;
const TABLE_AND_SCRIPT = `
- { name: Table, setup: 'const box = new Box(); box.add(2);', call: box.total, rows: [{ args: [], returns: 2 }] }
- { name: Script, script: 'const box = new Box(); box.add(3); box.show();', stdout: sum 3 }`;

for (const [name, { file, code, slips, right = '' }] of Object.entries(LANGUAGES)) {
  describe(`precedents in ${name}`, () => {
    needs(name);
    const grade = (exercise, slip) =>
      sharedGrader().grade(exercise, submissionOf({ [file]: code.replace('SLIP', slip) }));
    let course, exercise;
    before(async () => {
      course = courseOf(name.toLowerCase(), file, CHECKS.trim(), TABLE_AND_SCRIPT.trim());
      exercise = await readExercise(course, 'sample');
      expect(statuses(await grade(exercise, right))).to.deep.equal(Array(4).fill('passed'));
    });

    it('pass code that answers alike, with no check run again', async () => {
      let result;
      const judged = await callsOf(JudgeThread.prototype, 'judge', async () => {
        result = await grade(exercise, right);
      });
      expect(statuses(result)).to.deep.equal(Array(4).fill('passed'));
      expect(judged).to.have.length(0);
    });

    for (const [what, slip] of Object.entries(slips)) {
      it(`change nothing in the result of code that ${what}`, async () => {
        const alone = await grade(await readExercise(course, 'sample'), slip);
        if (what !== 'leaves a thread') expect(alone.score).to.be.below(alone.max);
        expect(await grade(exercise, slip)).to.deep.equal(alone);
      });
    }
  });
}

describe('Java code whose order comes from identity hashes', () => {
  needs('java');
  it('gets the same result whoever was graded before it', async () => {
    const box = (collection) => `import java.util.*;
      class Box {
        Collection<Object> keys = new ${collection}<>();
        Map<Object, Integer> numbers = new LinkedHashMap<>();
        void add(int n) { Object key = new Object(); keys.add(key); numbers.put(key, n); }
        String order() { return keys.stream().map(numbers::get).toList().toString(); }
      }`;
    const sizes = [11, 12, 23, 24, 25];
    const checks = sizes.map(
      (size) => `it('keeps ${size} in order', () => {
        const [box, numbers] = [new Box(), Array.from({ length: ${size} }, (_, n) => n)];
        for (const n of numbers) box.add(n);
        expect(box.order()).to.equal('[' + numbers.join(', ') + ']');
      });`,
    );
    const course = courseOf('java', 'Box.java', checks.join('\n'));
    const grade = (exercise, collection) =>
      sharedGrader().grade(exercise, submissionOf({ 'Box.java': box(collection) }));
    const alone = await grade(await readExercise(course, 'sample'), 'HashSet');
    expect(statuses(alone)).to.include('failed');

    const exercise = await readExercise(course, 'sample');
    expect(statuses(await grade(exercise, 'ArrayList'))).not.to.include('failed');
    expect(await grade(exercise, 'HashSet')).to.deep.equal(alone);
  });
});

describe('what is sent ahead', () => {
  const BOX = `export class Box {
    word() { return 'Sesame'; }
    count() { return 7; }
    isOpen() { return true; }
    pick(a, b) { return b; }
    speak() { console.log('sesame'); }
    *[Symbol.iterator]() { yield 1; yield 2; }
    take() {}
  }`;

  /** The batches that the second of two like submissions is sent, as the members that they call. */
  async function batchesOf(test) {
    const checks = `it('works', () => { const box = new Box(); box.take(); ${test} });`;
    const exercise = await readExercise(courseOf('typescript', 'Box.ts', checks), 'sample');
    const grade = async () => {
      const result = await sharedGrader().grade(exercise, submissionOf({ 'Box.ts': BOX }));
      expect(statuses(result)).to.deep.equal(['passed']);
    };
    await grade();
    const batches = await callsOf(Agent.prototype, 'sendAhead', grade);
    return batches
      .map(([turns]) => turns.map((turn) => JSON.parse(turn.trim().split('\n').at(-1))))
      .map((requests) => requests.filter(({ op }) => op === 'call' || op === 'next'))
      .map((calls) => calls.map(({ op, name }) => name ?? op).join(' '))
      .filter((batch) => batch !== '');
  }

  it('is all of a check whose requests rest on no answer', async () => {
    const test = `expect(box.word()).to.equal('Sesame'); expect(box.count()).to.equal(7); box.take(1);`;
    expect(await batchesOf(test)).to.deep.equal(['take word count take']);
  });

  const GIVEAWAYS = {
    'the answer itself': ['box.take(box.word());', 'word'],
    'a constant that is the answer': [`expect(box.count()).to.equal(7); box.take([7]);`, 'count'],
    'a text with the answer in it': [`box.word(); box.take('open sesame!');`, 'word'],
    'what was to be printed': [`box.speak(); box.take('sesame');`, 'speak'],
    'a value worked out from it': ['box.take(3 * box.count() + 1);', 'count'],
    'a branch on it': ['if (box.isOpen()) box.take();', 'isOpen'],
    'a threshold above it': ['if (box.count() < 100) box.take();', 'count'],
    'a threshold below it': ['if (box.count() > 2) box.take();', 'count'],
    'which object was chosen': ['box.pick(new Box(), box).take();', 'pick'],
  };
  for (const [what, [test, asked]] of Object.entries(GIVEAWAYS)) {
    it(`never has ${what} before that answer is in`, async () => {
      expect(await batchesOf(test)).to.deep.equal([`take ${asked}`, 'take']);
    });
  }

  it('does not tell how many items there should be', async () => {
    expect(await batchesOf('[...box];')).to.deep.equal(['take', 'next', 'next', 'next']);
  });

  it('goes a request at a time where wrong answers send the check into a loop', async () => {
    const test = 'const n = box.count(); for (let i = 0; n !== 7 && i < 1e11; i++); box.take();';
    expect(await batchesOf(test)).to.deep.equal(['take', 'count', 'take']);
  });

  it('is nothing for a check that can see the clock', async () => {
    const test = 'const start = performance.now(); box.count(); expect(start).to.be.above(0);';
    expect(await batchesOf(test)).to.deep.equal([]);
  });
});
