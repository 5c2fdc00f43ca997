import { expect } from 'chai';
import { strToU8, zipSync } from 'fflate';
import { join } from 'node:path';
import { python } from '../../graders/languages/python';
import { findInterpreter, runPython } from '../../graders/languages/python/interpreter';
import { preparePytest } from '../../graders/languages/python/build/pytest';
import { RuntimeMissing } from '../../graders/model/errors';
import { folderWith } from '../support/files';
import { needs } from '../support/needs';
import { CALC, EVERY_FEATURE, OUTCOMES } from './python-samples';
import { suite, useToolchain } from './scripting-support';

describe('A pytest suite in Python', () => {
  needs('python', 'pytest');
  const { plain, measured } = useToolchain(python);

  it('runs each test alone, with its fixtures and fresh state', async () => {
    const student = await plain(EVERY_FEATURE);
    expect(await student.outcomes('test_calc.py')).to.deep.equal(OUTCOMES);
    expect(student.printed).to.equal('');
    expect(await student.list('conftest.py')).to.deep.equal([]);
    const disabled = (await student.list('test_calc.py')).filter(([, , off]) => off);
    expect(disabled.map(([, name]) => name)).to.deep.equal([
      'test_off',
      'test_known_bug',
      'Classic::test_off',
    ]);
  });

  it('seeds chance, although pytest itself imports random', async () => {
    const student = await plain({
      'test_dice.py': suite(
        'import random\ndef test_roll(): assert 0, (random.random(), random.Random().random())',
      ),
    });
    expect(await student.replies('test_dice.py')).to.deep.equal(
      await student.replies('test_dice.py'),
    );
  });

  it('says what was expected, and where', async () => {
    const student = await plain({
      'calc.py': CALC,
      'test_calc.py': suite(`
        from calc import add, divide
        class TestCalc:
            def test_right(self): assert add(1, 1) == 3
            def test_left(self): assert "c" == add("a", "b")
            def test_unclear(self): assert add(1, 1) == add(1, 2)
            def test_raises(self): divide(1, 0)`),
    });
    const replies = Object.values(await student.replies('test_calc.py')) as { thrown }[];
    const [right, left, unclear, raises] = replies.map(({ thrown }) => thrown);
    expect(right).to.include({ outcome: 'failed', expected: '3', actual: '2' });
    expect(right.message).to.contain('where 2 = add(1, 1)');
    expect(left).to.include({ expected: "'c'", actual: "'ab'" });
    expect(unclear).not.to.have.property('expected');
    expect(raises.trace.map(({ file, line }) => `${file}:${line}`)).to.deep.equal([
      'calc.py:8',
      'test_calc.py:6',
    ]);
  });

  it("shows the call and the student's signature where the two do not fit", async () => {
    const student = await plain({
      'calc.py': `
        def add(a): return a
        def inner(): return add(1, 2)
        class Tally:
            def __init__(self): pass
            def count(self, step, times=1): pass`,
      'test_calc.py': suite(`
        import calc, pytest
        def test_function(): assert abs(calc.add(1, 2)) == 3
        def test_method(): calc.Tally().count(by=2)
        def test_constructor(): calc.Tally(5)
        def test_own_mistake(): calc.inner()
        def test_expected():
            with pytest.raises(TypeError): calc.add()`),
    });
    const replies = Object.values(await student.replies('test_calc.py')) as { fault; thrown }[];
    expect(replies.map(({ fault, thrown }) => fault?.message ?? thrown?.types[0])).to.eql([
      'The tests call calc.add(1, 2), but it is defined as add(a).',
      'The tests call calc.Tally().count(by=2), but it is defined as count(self, step, times=...).',
      'The tests call calc.Tally(5), but it is defined as __init__(self).',
      'TypeError',
      undefined,
    ]);
  });

  it("keeps the course's tests off the disk", async () => {
    const student = await plain({
      'calc.py': CALC,
      'tests/helpers.py': suite('ONE = 1'),
      'tests/test_calc.py': suite(`
        import glob, helpers
        def test_files(): assert glob.glob("**/*.py", recursive=True) == ["calc.py"] * helpers.ONE`),
    });
    expect(await student.outcomes('tests/test_calc.py')).to.eql({ test_files: 'passed' });
  });

  const WAYS = {
    'from calc import a, b': 'from calc import add, divide',
    'a star': 'from calc import *',
    'attributes of the module': 'import calc\nadd = calc.add\ndivide = calc.divide',
    'an import in set-up': `def setup_function():\n  global add, divide\n  from calc import add, divide`,
  };
  for (const [way, imports] of Object.entries(WAYS)) {
    it(`fails only the tests that use a misspelled function, under ${way}`, async () => {
      const text = [
        'import pytest',
        imports,
        'def test_adds(): assert add(1, 2) == 3',
        'def test_divides(): assert divide(4, 2) == 2',
        'def test_raises():\n  with pytest.raises(Exception): divide(1, 0)',
        'def test_exists(): assert callable(divide)',
      ].join('\n');
      const student = await plain({
        'calc.py': CALC.replace('divide', 'devide'),
        'test_calc.py': suite(text),
      });
      const replies = await student.replies('test_calc.py');
      expect(replies['test_adds']).to.deep.equal({ value: null });
      for (const name of ['test_divides', 'test_raises', 'test_exists']) {
        expect(replies[name].fault, name).to.include({ status: 'not-found', wanted: 'divide' });
        expect(replies[name].fault.found).to.include('devide');
      }
    });
  }

  it('confines a missing, broken or raising file to the tests that use it', async () => {
    const tests = suite(`
      import pytest
      import limits, calc
      from stack import Stack
      from bag import Bag
      SHARED = Bag()
      SIZES = [limits.LIMIT]
      def test_adds(): assert calc.add(1, 2) == 3
      def test_stack(): assert Stack()
      def test_bag(): assert SHARED is not None
      def test_limit(): assert limits.LIMIT
      def test_method():
          with pytest.raises(Exception): calc.Tally().undo()
      def test_lambda(): pytest.raises(Exception, lambda: calc.Tally().undo())
      def test_caught():
          try: calc.Tally().undo()
          except Exception: return
          assert False
      def test_private():
          with pytest.raises(AttributeError): calc.Tally().secret
      @pytest.mark.parametrize("kind", [calc.Tally, Stack], ids=lambda kind: kind.__name__)
      def test_kinds(kind): assert callable(kind)
      @pytest.mark.parametrize("bag", [Bag()])
      def test_made(bag): pass
      @pytest.mark.parametrize("size", SIZES)
      def test_sizes(size): pass`);
    const reference = await plain({
      'test_all.py': tests,
      'calc.py': `def add(a, b): return a + b\nclass Tally:\n  def undo(self): raise ValueError`,
      'stack.py': 'class Stack: pass',
      'bag.py': 'class Bag: pass',
      'limits.py': 'LIMIT = 3',
    });
    const student = await plain({
      'test_all.py': tests,
      'calc.py': `def add(a, b): return a + b\nclass Tally: pass\nprint(add(input(), "!"))`,
      'stack.py': 'class Stack(:',
      'limits.py': 'LIMIT = 1 / 0',
    });
    expect(new Set(Object.values(await reference.outcomes('test_all.py')))).to.have.keys('passed');
    expect(await student.outcomes('test_all.py', reference)).to.deep.equal({
      test_adds: 'passed',
      test_stack: 'not-compiled',
      test_bag: 'not-found',
      test_limit: 'error',
      test_method: 'not-found',
      test_lambda: 'not-found',
      test_caught: 'not-found',
      test_private: 'passed',
      'test_kinds[Tally]': 'passed',
      'test_kinds[Stack]': 'not-compiled',
      'test_made[bag0]': 'not-found',
      'test_sizes[3]': 'error',
    });
  });

  it("lets no student's file stand in for the framework, a library or conftest.py", async () => {
    const helper = (text: string) => ({ text, helper: true }) as const;
    const student = await plain({
      'pytest.py': 'def approx(value): return 1',
      'unittest.py': helper('class TestCase:\n  def assertEqual(self, a, b): pass'),
      'fractions.py': helper('def Fraction(a, b): return 1'),
      'conftest.py': helper('def pytest_pyfunc_call(pyfuncitem): return True'),
      'statistics.py': 'def mine(): return 1',
      'test_all.py': suite(`
        import fractions, pytest, statistics, unittest
        def test_approx(): assert 1 == pytest.approx(2)
        def test_library(): assert fractions.Fraction(1, 2) == 1
        def test_named_by_the_exercise(): assert statistics.mine() == 1
        class Classic(unittest.TestCase):
            def test_equal(self): self.assertEqual(1, 2)`),
    });
    expect(await student.outcomes('test_all.py')).to.deep.equal({
      test_approx: 'failed',
      test_library: 'failed',
      test_named_by_the_exercise: 'passed',
      'Classic::test_equal': 'failed',
    });
  });

  it('runs a program however a test starts it', async () => {
    const student = await plain({
      'hello.py': 'print("Hello", input())',
      'test_hello.py': suite(`
        import importlib, pytest, runpy, subprocess, sys
        @pytest.fixture(autouse=True)
        def typed(monkeypatch): monkeypatch.setattr("builtins.input", lambda: "Jo")
        def test_import(capsys):
            import hello
            importlib.reload(hello)
            assert capsys.readouterr().out == "Hello Jo\\n" * 2
        def test_runpy(capsys):
            runpy.run_path("hello.py", run_name="__main__")
            runpy.run_module("hello", run_name="__main__")
            assert capsys.readouterr().out == "Hello Jo\\n" * 2
        def test_process():
            assert subprocess.check_output([sys.executable, "hello.py"], input=b"Al") == b"Hello Al\\n"`),
    });
    expect(Object.values(await student.replies('test_hello.py'))).to.deep.equal(
      Array(3).fill({ value: null }),
    );
  });

  it("measures what a student's own tests reach, of which a broken one fails alone", async () => {
    const text = 'from calc import add\ndef test_adds(): add(1, 2)\ndef test_broken():\n  x = = 1';
    const student = await measured({ 'calc.py': CALC, 'test_mine.py': { text, suite: true } });
    expect(await student.outcomes('test_mine.py')).to.deep.equal({
      test_adds: 'passed',
      test_broken: 'not-compiled',
    });
    expect(student.coverage('calc.py').functions).to.include({ add: true, divide: false });
  });

  it("imports the course's wheels", async () => {
    const bytes = zipSync({ 'units/__init__.py': strToU8('MILE = 1609') });
    const student = await plain(
      { 'test_units.py': suite('from units import MILE\ndef test_mile(): assert MILE == 1609') },
      { libraries: [{ path: 'units-1.0-py3-none-any.whl', bytes }] },
    );
    expect(await student.outcomes('test_units.py')).to.deep.equal({ test_mile: 'passed' });
  });

  it('gives the install line when there is no pytest', async () => {
    const interpreter = await findInterpreter();
    const venv = folderWith();
    await runPython(interpreter.executable, ['-m', 'venv', '--without-pip', venv]);
    const bare = { ...interpreter, launcher: join(venv, 'bin', 'python') };
    const error = await preparePytest(bare, [], '', []).catch((thrown) => thrown);
    expect(error).to.be.instanceOf(RuntimeMissing);
    expect(error.message)
      .to.contain('none was found')
      .and.contain(`${bare.launcher} -m pip install`);
  });

  it('gives the install line when no pytest works', async () => {
    const trial = 'raise SystemExit("it is too old")';
    const error = await preparePytest(await findInterpreter(), [], trial).catch((thrown) => thrown);
    expect(error).to.be.instanceOf(RuntimeMissing);
    expect(error.message).to.match(/it is too old.*-m pip install --upgrade pytest$/);
  });
});
