import { suite, support } from './scripting-support';

/** Every line runs, and much of it could be upset by a counter. It needs no more than Python 3.9. */
export const BUSY_PROGRAM = `
  """The module's docstring."""
  from __future__ import annotations
  from __future__ import division
  import asyncio, dataclasses, enum, typing

  class Colour(enum.Enum):
      """Its docstring."""
      RED = 1 if True else 2
      BLUE = 0 or 3

  @dataclasses.dataclass(order=True)
  class Point:
      x: int if True else str
      y: float = 0.5
      def __hidden(self): return self.x
      def shown(self):
          "A method's docstring."
          return self.__hidden()

  class Pair(typing.NamedTuple):
      left: int
      right: int = 2

  class Loud:
      def __bool__(self):
          print("asked")
          return False

  def count():
      total = 0
      def add(n):
          nonlocal total
          total += n
      while (step := (yield total)) is not None:
          add(step)
      else:
          yield sorted(locals())

  async def later():
      return await asyncio.sleep(0, "woke") or "no"

  def only_a_docstring():
      """Nothing else."""

  print(__doc__, Colour.__doc__, list(Colour), Point.__annotations__, Point.shown.__doc__)
  print(Point(1).shown(), Pair(1), only_a_docstring(), only_a_docstring.__doc__)
  if Loud() or Loud() and 1: pass
  counter = count()
  print(next(counter), counter.send(2), counter.send(None), asyncio.run(later()))
  print([n for n in range(5) if n and n % 2], (lambda *a: a or "none")(), f"{0 or 'é'!r:>{1 and 6}}")
  try:
      int(input())
  except (KeyError, OSError): pass
  except:
      print("caught")
  finally:
      print(sorted(name for name in globals() if not name.startswith("__")))
  raise ValueError("the end")`;

export const CALC = `
  import sys
  calls = []
  def add(a, b):
      calls.append((a, b))
      return a + b
  def divide(a, b):
      print("dividing", end="") if b == 7 else None
      return a / b
  def leave(): sys.exit(3)
  def forever(): return forever()`;

export const EVERY_FEATURE = {
  'calc.py': CALC,
  'conftest.py': support(`
    import pytest
    def pytest_addoption(parser): parser.addoption("--base", default=10)
    @pytest.fixture(scope="session")
    def base(request): return [request.config.getoption("base")]`),
  'test_calc.py': suite(`
    """A docstring, and an import that must come first."""
    from __future__ import annotations
    import logging, unittest
    from unittest import mock
    import pytest
    import calc

    @pytest.fixture
    def spoiled():
        yield
        assert not calc.calls

    @pytest.mark.parametrize("n, expected", [(1, 11), (2, 12), (3, 0)])
    def test_fresh(base, n, expected):
        assert calc.calls == []
        assert calc.add(base.pop(), n) == expected

    def test_approx(): assert calc.divide(1, 3) == pytest.approx(0.33333, abs=1e-4)
    def test_raises():
        with pytest.raises(ZeroDivisionError, match="zero"): calc.divide(1, 0)
    def test_does_not_raise():
        with pytest.raises(ZeroDivisionError): calc.divide(1, 1)
    def test_expected_exit():
        with pytest.raises(SystemExit): calc.leave()
    def test_exit(): calc.leave()
    def test_recursion(): calc.forever()
    def test_capture(capsys, caplog):
        calc.divide(1, 7)
        logging.warning("seen")
        assert (capsys.readouterr().out, caplog.messages) == ("dividing", ["seen"])
    def test_patch(monkeypatch):
        monkeypatch.setattr(calc, "calls", None)
        with mock.patch("calc.add", return_value=1): assert calc.add() == 1
    def test_files(tmp_path):
        assert list(tmp_path.iterdir()) == []
        (tmp_path / "a.txt").write_text("a")
    def test_teardown(spoiled): calc.add(1, 1)
    def test_unknown_fixture(nothing): pass
    def test_skips(): pytest.skip("later")
    def test_gives_up(): pytest.xfail("later")
    def test_stops(): pytest.exit("enough", returncode=0)
    @pytest.mark.skipif(True, reason="off")
    def test_off(): pass
    @pytest.mark.xfail
    def test_known_bug(): assert False

    class TestGroup:
        def setup_method(self): self.n = 1
        def test_set_up(self): assert self.n == 1

    class Classic(unittest.TestCase):
        @classmethod
        def setUpClass(cls): cls.n = 1
        def test_equal(self): self.assertEqual(calc.add(self.n, 1), 2)
        @unittest.skip("off")
        def test_off(self): pass
        def test_subtests(self):
            for n in (1, 2, 1):
                with self.subTest(n=n): self.assertEqual(n, 1)

    if __name__ == "__main__":
        unittest.main()`),
};

export const OUTCOMES = {
  'test_fresh[1-11]': 'passed',
  'test_fresh[2-12]': 'passed',
  'test_fresh[3-0]': 'failed',
  test_approx: 'passed',
  test_raises: 'passed',
  test_does_not_raise: 'failed',
  test_expected_exit: 'passed',
  test_exit: 'exited',
  test_recursion: 'error',
  test_capture: 'passed',
  test_patch: 'passed',
  test_files: 'passed',
  test_teardown: 'failed',
  test_unknown_fixture: 'threw FixtureLookupError',
  test_skips: 'skipped',
  test_gives_up: 'skipped',
  test_stops: 'threw Exit',
  'TestGroup::test_set_up': 'passed',
  'Classic::test_equal': 'passed',
  'Classic::test_subtests': 'failed',
};
