import { expect } from 'chai';
import { needs } from '../support/needs';
import { usePython } from './python-agent';

describe('Python: names and values', () => {
  needs('python');
  const load = usePython();

  it('tries a name as written, in snake case, and then as non-public', async () => {
    const { make, call, get } = await load({
      'thing.py': `
        class Base:
            def __init__(self): self.__deep_secret = 5
        class Thing(Base):
            MAX_SIZE = 9
            def getName(self): return "written"
            def get_name(self): return "snake"
            def parse_html_text(self): return 1
            def to_base_2(self): return 2
            def _helper_one(self): return 3
            def __mangled(self): return 4`,
    });
    const thing = await make('Thing');
    const values = [];
    for (const name of ['getName', 'parseHTMLText', 'toBase2', 'helperOne', 'mangled']) {
      values.push((await call(thing, name)).value);
    }
    expect(values).to.eql(['written', 1, 2, 3, 4]);
    expect(await get(thing, 'deepSecret')).to.eql({ value: 5 });
    expect(await get('Thing', 'MAX_SIZE')).to.eql({ value: 9 });
  });

  it('takes a property, a slot or a dynamic attribute for a field', async () => {
    const { make, ask, call, get } = await load({
      'box.py': `
        class Box:
            __slots__ = ("width",)
            @property
            def area(self):
                print("computed")
                return self.width ** 2
            def __getattr__(self, name):
                if name == "made_up": return 7
                raise AttributeError(name)`,
    });
    const box = await make('Box');
    await ask({ op: 'set', target: box, name: 'width', value: 3 });
    expect(await ask({ op: 'has', what: 'member', target: box, name: 'area' })).to.eql({
      value: true,
    });
    expect(await get(box, 'area')).to.eql({ value: 9, stdout: 'computed\n' });
    expect(await get(box, 'madeUp')).to.eql({ value: 7 });
    expect((await call(box, 'area')).fault.message).to.contain('Box.area is an attribute');
  });

  it('finds a static method however it is written', async () => {
    const { call } = await load({
      'tools.py': `
        import functools
        def beside(x): return x
        class Tools:
            def bare(x): return x
            @classmethod
            def of_class(cls, x): return x
            @staticmethod
            @functools.lru_cache
            def cached(x): return x`,
    });
    for (const name of ['beside', 'bare', 'ofClass', 'cached']) {
      expect(await call('Tools', name, 1), name).to.eql({ value: 1 });
    }
  });

  it('tells a call that does not fit from a TypeError in the code', async () => {
    const { ask, call, make } = await load({
      'shape.py': `
        import abc, dataclasses, functools
        def logged(function):
            @functools.wraps(function)
            def wrapper(*args): return function(*args)
            return wrapper
        class Shape:
            def grow(self, by, times=1): return by + "a"
            def forgot(): pass
            def calls_badly(self): return self.grow()
            @logged
            def wrapped(self, x): pass
        @dataclasses.dataclass
        class Point:
            x: int
        class Solid(abc.ABC):
            @abc.abstractmethod
            def volume(self): pass`,
    });
    const shape = await make('Shape');
    expect((await call(shape, 'grow')).fault).to.include({
      status: 'not-found',
      message:
        'Shape.grow was called with 0 arguments, but it is defined as grow(self, by, times=...).',
    });
    expect((await call(shape, 'forgot')).fault.message).to.contain('usually named self');
    expect((await call(shape, 'wrapped')).fault.status).to.equal('not-found');
    expect((await call(shape, 'grow', 1)).thrown.types[0]).to.equal('TypeError');
    expect((await call(shape, 'callsBadly')).thrown.types[0]).to.equal('TypeError');
    const refusal = async (name: string, ...args: number[]) =>
      (await ask({ op: 'new', class: name, args })).fault.message;
    expect(await refusal('Shape', 1)).to.contain('no __init__');
    expect(await refusal('Point')).to.contain('__init__(self, x)');
    expect(await refusal('Solid')).to.contain('does not define volume');
  });

  it('finds nested classes, and refuses to guess between two copies', async () => {
    const { make, ask } = await load(
      {
        'chain.py': 'class Chain:\n    class _Node: pass\n',
        'old_chain.py': 'class Chain: pass\nclass Twin: pass\n',
        'other.py': 'class Twin: pass\n',
        'rook.py': 'class Rok: pass\n',
      },
      ['chain.py', 'rook.py'],
    );
    expect((await make('Node')).type).to.equal('_Node');
    const twin = await ask({ op: 'new', class: 'Twin', args: [] });
    expect(twin.fault.message).to.contain('old_chain.py and other.py');
    expect((await ask({ op: 'new', class: 'Rook', args: [] })).fault.found).to.include('Rok');
  });

  it("never lets a leftover copy stand in for the exercise's own file", async () => {
    const { call } = await load(
      {
        'scramble.py': 'def encode(): return "handed in"\n',
        'draft.py': 'class Scramble:\n    def encode(): return "draft"\n',
      },
      ['scramble.py'],
    );
    expect(await call('Scramble', 'encode')).to.eql({ value: 'handed in' });
  });

  it("sends the library's collections as values, and the student's as handles", async () => {
    const { call, make } = await load({
      'kinds.py': `
        import collections as c, enum, typing
        Pair = c.namedtuple("Pair", "a b")
        class Typed(typing.NamedTuple):
            a: int
        class Rich(typing.NamedTuple):
            a: int
            def double(self): return 2 * self.a
        class Level(enum.IntEnum):
            LOW = 1
        class Table(dict): pass
        def plain(): return [True, 1, 1.0, Pair(1, 2), Typed(3), c.Counter("aa"), frozenset([1])]
        def own(): return [Rich(1), Level.LOW, Table(), range(2)]
        def key(mapping): return (1, 2) in mapping`,
    });
    expect((await call('Kinds', 'plain')).value).to.eql([
      true,
      1,
      { float: '1.0' },
      { tuple: [1, 2] },
      { tuple: [3] },
      { map: [['a', 2]] },
      { set: [1] },
    ]);
    const types = (await call('Kinds', 'own')).value.map(({ type }) => type);
    expect(types).to.eql(['Rich', 'Level', 'Table', 'range']);
    expect((await call('Kinds', 'key', { map: [[[1, 2], 0]] })).value).to.equal(true);
    expect((await make('Pair', 1, 2)).type).to.equal('Pair');
  });

  it('does not take an object that cannot go in a set for an exception of the call', async () => {
    const { call, make } = await load({
      'tile.py':
        'class Tile:\n    def __eq__(self, other): return True\n    def count(tiles): pass\n',
    });
    const { fault } = await call('Tile', 'count', { set: [await make('Tile')] });
    expect(fault.status).to.equal('error');
    expect(fault.message).to.contain('unhashable');
  });

  it('carries integers of any size', async () => {
    const { call } = await load({ 'big.py': 'def grow(n): return n * 10\n' });
    const digits = '7'.repeat(6000);
    expect(await call('Big', 'grow', { int: digits })).to.eql({ value: { int: `${digits}0` } });
  });

  it('keeps one event loop for a part', async () => {
    const { call, fresh } = await load({
      'jobs.py': `
        import asyncio
        async def begin():
            global job, idle
            job = asyncio.create_task(asyncio.sleep(0.01, "done"))
            idle = asyncio.create_task(asyncio.sleep(30))
        async def finish(): return await job`,
    });
    await call('Jobs', 'begin');
    expect(await call('Jobs', 'finish')).to.eql({ value: 'done' });
    expect(await fresh()).to.eql({ ended: true, reusable: true });
  });
});
