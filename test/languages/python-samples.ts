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
