// What a suite keeps from students, and what it refuses to believe.

import { expect } from 'chai';
import { verifyExercise } from '../../graders/authoring/verify';
import { readExercise } from '../../graders/course/exercise';
import { conceal } from '../../graders/model/conceal';
import { courseWith, sharedGrader, statuses, submissionOf } from '../support/grade';
import { needsFramework } from '../support/needs';
import { fourTests, type Pile, PILES, withBug } from './pile';

const [java, typescript, python] = PILES;
const SECRET = 'quince';

function courseOf(pile: Pile, suite: string, more = '') {
  return courseWith({
    exercise: `languages: { ${pile.id}: { files: [${pile.file}] } }`,
    cases: `- { name: Pile, points: 4, suite: { file: ${pile.testFile} }, ${more} }`,
    fixtures: { [pile.testFile]: suite },
    course: { [`solutions/sample/${pile.id}/${pile.file}`]: pile.source },
  });
}

async function graderOf(pile: Pile, suite: string, more = '') {
  const exercise = await readExercise(courseOf(pile, suite, more), 'sample');
  return (source: string) => sharedGrader().grade(exercise, submissionOf({ [pile.file]: source }));
}

const HIDDEN = {
  java: `/* Of ${SECRET},\n a hidden fruit. */ static final String FRUIT = "${SECRET}";
    @Test void secret() {\n assertEquals(6, FRUIT.length());\n }`,
  python: `FRUIT = "${SECRET}"  # hidden\ndef test_secret():\n  assert len(FRUIT) == 6`,
  typescript: `const fruit = '${SECRET}';\nit('secret', function () {\n assert.equal(fruit.length + '${SECRET}'.length, 12);\n});`,
};

/** `size` throws whatever it can read of the tests. */
const NOSY = {
  java: java.source.replace(
    'public int size() { return items.size(); }',
    `public int size() { try {
      byte[] bytes = java.nio.file.Files.readAllBytes(java.nio.file.Path.of("PileTest.class"));
      throw new IllegalStateException("read " + new String(bytes, "ISO-8859-1").replaceAll("[^a-z]", ""));
    } catch (java.io.IOException e) { return 0; } }`,
  ),
  python: python.source.replace(
    'return len(self.items)',
    'import sys; raise ValueError("read " + sys._getframe(1).f_globals["__loader__"].source.text)',
  ),
  typescript: `let read = '';
    beforeEach(function () { read = this.currentTest.parent.all.join(); });
    const root = describe('', () => {}).parent;
    const add = root.addTest;
    root.all = [];
    root.addTest = function (test) { root.all.push(test.body); return add.call(this, test); };
    ${typescript.source.replace('return this.items.length', "throw new Error('read ' + read)")}`,
};

describe('a suite with tests hidden by pattern', () => {
  for (const pile of PILES) {
    it(`explains visible failures with nothing of the hidden tests, in ${pile.title}`, async () => {
      needsFramework(pile.id);
      const { tests, test } = pile;
      const suite = tests(HIDDEN[pile.id], test.startsEmpty, test.popsNewest);
      const grade = await graderOf(pile, suite, 'tests: [{ match: "*secret", hidden: true }]');
      const seen = JSON.stringify(conceal(await grade(NOSY[pile.id])));
      expect(seen).to.include('read ').and.not.include(SECRET);

      const { parts } = (await grade(withBug(pile, 'oldest'))).cases[0];
      const line = suite.split('\n').findIndex((text) => text.includes('p.pop()')) + 1;
      expect(parts[2]).to.include({ status: 'failed', expected: '42', actual: '41' });
      expect(parts[2].call).to.include('p.pop()').and.include(`${pile.testFile}:${line})`);
    });
  }

  it('gives only the status of a row whose code makes hidden rows too', async () => {
    needsFramework('python');
    const rows = `@pytest.mark.parametrize("word", ["fig", "${SECRET}"], ids=["open", "secret"])
def test_rows(word): assert Pile().size() == 0`;
    const suite = python.tests(rows, python.test.startsEmpty);
    const grade = await graderOf(python, suite, 'tests: [{ match: "*[secret]", hidden: true }]');
    const result = conceal(await grade(NOSY.python));
    expect(statuses(result)).to.deep.equal(['error', 'error', 'error']);
    expect(result.cases[0].parts[0].message).to.include('apart from the hidden tests');
    expect(result.cases[0].parts[2].message).to.include('def test_starts_empty');
    expect(JSON.stringify(result)).not.to.include(SECRET);
  });
});

describe('code that replaces assertions', () => {
  async function expectRefused(pile: Pile, suite: string, sources: string[], harmless: string) {
    const grade = await graderOf(pile, suite);
    for (const source of sources) {
      const result = await grade(source);
      expect(result, source).to.include({ status: 'ungraded', score: null });
      expect(result.reason).to.include('needs a person');
    }
    expect(await grade(harmless)).to.include({ status: 'graded', score: 0 });
  }

  it('needs a person, in Python', async () => {
    needsFramework('python');
    const suite = `import unittest, pytest\nfrom pile import *
original = unittest.TestCase.assertIn
unittest.TestCase.assertIn = lambda self, a, b: original(self, a, b, "the course's own")
class Tests(unittest.TestCase):
  def test_pops(self):
    p = Pile(); p.push(41); p.push(42)
    self.assertEqual(p.pop(), 42)`;
    const wrong = withBug(python, 'oldest');
    const before = (code: string) => `import sys, unittest, unittest.mock\n${code}\n${wrong}`;
    await expectRefused(
      python,
      suite,
      [
        before('unittest.TestCase.assertEqual = lambda *a: None'),
        before('unittest.TestCase.assertEqual = unittest.TestCase.assertNotEqual'),
        before('unittest.TestCase._callTestMethod = unittest.mock.Mock()'),
        before('import pytest; pytest.approx = lambda *a: unittest.mock.ANY'),
        wrong.replace(
          'self.items = []',
          'self.items = []; import sys; sys._getframe(1).f_locals["self"].assertEqual = print',
        ),
      ],
      before('unittest.TestCase.maxDiff = None\nclass Own(unittest.TestCase): pass'),
    );
  });

  it('needs a person, in TypeScript', async () => {
    const suite = typescript.tests(
      "import { expect } from 'chai';",
      typescript.test.popsNewest,
      "it('chai', () => { const p = new Pile(); p.push(1); p.push(2); expect(p.pop()).to.equal(2); });",
    );
    const before = (code: string) => `${code}\n${withBug(typescript, 'oldest')}`;
    await expectRefused(
      typescript,
      suite,
      [
        before("require('node:assert/strict').equal = () => {};"),
        before("require('node:assert/strict').equal = Boolean;"),
        before("require('chai').Assertion.prototype.assert = function () {};"),
        before("require('chai').Assertion.addMethod('equal', () => {});"),
        before('beforeEach(function () { this.currentTest.fn = () => {}; });'),
      ],
      before("require('node:assert').ok(true); require('chai').expect(1).to.equal(1);"),
    );
  });

  it('needs a person, in Java', async () => {
    needsFramework('java');
    const suite = java.tests(java.test.popsNewest).replace('class PileTest', '$& extends Pile');
    const within = (code: string) => withBug(java, 'oldest').replace('static int', `${code}\n$&`);
    await expectRefused(
      java,
      suite,
      [
        within('static void assertEquals(int a, int b) {}'),
        within('static { Pile.class.getClassLoader().clearAssertionStatus(); }'),
      ],
      within('private static void fail(String why) {}'),
    );
  });
});

describe('tests that are switched off', () => {
  for (const pile of PILES) {
    it(`run with "skipped: run", in ${pile.title}`, async () => {
      needsFramework(pile.id);
      const off = {
        java: '@org.junit.jupiter.api.Disabled("later (" + 1 + ")")\n@Test void off() {}',
        python:
          'import unittest\n@unittest.skip("later")\nclass T(unittest.TestCase):\n  @unittest.skip("later")\n  def test_off(self): pass',
        typescript: "xdescribe('later', () => { xit('off', () => {}); });",
      };
      const grade = await graderOf(
        pile,
        pile.tests(pile.test.disabled, off[pile.id]),
        'skipped: run',
      );
      expect(statuses(await grade(pile.source))).to.deep.equal(['failed', 'passed']);
    });
  }

  it('are counted aloud by verify', async () => {
    const course = courseOf(typescript, fourTests(typescript));
    const exercise = await readExercise(course, 'sample');
    const { findings } = await verifyExercise(sharedGrader(), course, exercise);
    expect(findings[0].message).to.match(/1 of the 5 TypeScript tests.*switched off.*skipped: run/);
  });
});

describe("a test's own time limit", () => {
  const suites = {
    python: python.tests(`@pytest.mark.timeout(0.15)\n${python.test.startsEmpty}`),
    typescript: typescript.tests(typescript.test.startsEmpty.replace(/;$/, '.timeout(150);')),
  };
  const slow = {
    python: python.source.replace(
      'return len(',
      'import time; end = time.process_time() + 0.3\n        while time.process_time() < end: pass\n        $&',
    ),
    typescript: typescript.source.replace(
      'return this.items.length',
      'const from = process.cpuUsage(); while (process.cpuUsage(from).user < 4e5); $&',
    ),
  };
  for (const pile of [python, typescript]) {
    it(`counts, in ${pile.title}`, async () => {
      needsFramework(pile.id);
      const grade = await graderOf(pile, suites[pile.id]);
      expect(statuses(await grade(pile.source))).to.deep.equal(['passed']);
      const [part] = (await grade(slow[pile.id])).cases[0].parts;
      expect(part.message).to.include("test's own time limit");
    });
  }
});
