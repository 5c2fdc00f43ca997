import { expect } from 'chai';
import { needs } from '../support/needs';
import { usePython } from './python-agent';

describe('Python: imports', () => {
  needs('python');
  const load = usePython();

  it('follows packages, folders and relative imports to one module for each file', async () => {
    const { run } = await load({
      'shop/__init__.py': 'from .cart import Cart\n',
      'shop/cart.py': 'from . import prices\nfrom .deep.tax import RATE\nclass Cart: pass\n',
      'shop/prices.py': 'TEA = 2\n',
      'shop/deep/tax.py': 'from ..prices import TEA\nRATE = TEA * 2\n',
      'main.py': `
        import importlib, pickle
        import shop.deep.tax
        import shop.cart as cart
        from shop import Cart
        from prices import *
        print(shop.deep.tax.RATE, TEA, cart.Cart is Cart, importlib.import_module("cart") is cart)
        print(type(pickle.loads(pickle.dumps(Cart()))) is Cart)`,
    });
    expect(await run('Main')).to.eql({ exited: 0, stdout: '4 2 True True\nTrue\n' });
  });

  it('imports through a folder that was flattened, and by the name that a file came with', async () => {
    const { run } = await load({
      'hw/models/Person.py > person.py': 'class Person: pass\n',
      'hw/models/__init__.py': 'from .Person import Person as Human\n',
      'club.py': 'from .person import Person\n',
      'main.py': `
        import src.club
        from lost import person
        from models import Human
        from models.Person import Person
        print(Person is Human is person.Person is src.club.Person)`,
    });
    expect(await run('main.py')).to.eql({ exited: 0, stdout: 'True\n' });
  });

  it("lets a student's file hide a library as in Python, but not from the agent", async () => {
    const { run, call, fresh } = await load({
      'random.py': 'MINE = 1\n',
      'json.py': 'raise ValueError("never imported")\n',
      'os.py': 'raise ValueError("never imported")\n',
      'mmap.py': 'MINE = 2\n',
      'queue.py': 'import dataclasses\n@dataclasses.dataclass\nclass Queue:\n    size: "int" = 2\n',
      'selectors.py': 'async def later(): return 3\n',
      'time.py': 'def noon(): return 12\n',
      'main.py': `
        import mmap, os, random
        from queue import Queue
        print(random.MINE, mmap.MINE, Queue(), os.sep in "/\\\\")
        try: import secrets
        except ImportError as error: print(error.name)`,
    });
    expect(await run('Main')).to.eql({ exited: 0, stdout: '1 2 Queue(size=2) True\nrandom\n' });
    await fresh();
    expect(await call('Selectors', 'later')).to.eql({ value: 3 });
    expect(await call('Time', 'noon')).to.eql({ value: 12 });
  });

  it('finds the neighbour of a file in a folder, and loads it once', async () => {
    const { call, make } = await load({
      'queue.py': 'raise ValueError("never imported")\n',
      'src/queue.py': 'class Line: pass\n',
      'src/shape.py': 'class Shape: pass\n',
      'src/shop.py': 'import queue\ndef is_line(line): return isinstance(line, queue.Line)\n',
      'app/draw.py': `
        import os, sys
        sys.path.append(os.path.join(os.path.dirname(__file__), "..", "src"))
        from shape import Shape
        def is_shape(shape): return isinstance(shape, Shape)`,
    });
    expect(await call('Shop', 'isLine', await make('Line'))).to.eql({ value: true });
    expect(await call('Draw', 'isShape', await make('Shape'))).to.eql({ value: true });
  });

  it("lets a driver find the student's code in any file and either style", async () => {
    const { run } = await load({
      'models.py > person.py': 'class Person: pass\nclass Player(Person): pass\n',
      'as_module.py': 'def one(): return 1\n',
      'as_class.py': 'class AsClass:\n    @staticmethod\n    def two(): return 2\n',
      'driver.py': `
        from person import Person
        from player import Player
        from as_module import AsModule
        from as_class import two
        print(issubclass(Player, Person), AsModule.one(), two())`,
    });
    expect(await run('driver.py')).to.eql({ exited: 0, stdout: 'True 1 2\n' });
  });

  it('allows circular imports, and a fallback when an import fails', async () => {
    const { call } = await load({
      'a.py':
        'import b\ntry:\n    import fancy\nexcept ImportError:\n    fancy = None\ndef f(): return [b.g(), fancy]\nX = 1\n',
      'b.py': 'import a\ndef g(): return a.X\n',
      'fancy.py': 'import katabook_agent\n',
    });
    expect(await call('A', 'f')).to.eql({ value: [1, null] });
  });

  it('tells an exception on import the same way from every file, with no absolute path', async () => {
    const { call, run, fresh } = await load({
      'Base-1.py > base.py': 'raise ValueError(__file__)\n',
      'user.py': 'import base\ndef f(): pass\n',
    });
    const fault = {
      status: 'error',
      message: 'Base-1.py could not be loaded. It raised ValueError: base.py',
      trace: [{ file: 'base.py', line: 1 }],
    };
    expect(await call('Base', 'f')).to.eql({ fault });
    await fresh();
    expect(await call('User', 'f')).to.eql({ fault });
    await fresh();
    // To a program it is an uncaught exception like any other.
    const { exited, thrown } = await run('User');
    expect([exited, thrown.message]).to.eql([1, 'base.py']);
  });

  it('fails only what uses an import that does not resolve, whatever it does with it', async () => {
    const uses = {
      call: 'width()',
      attribute: 'np.pi',
      result: 'width',
      text: 'f"{width}"',
      sum: '1 + absent',
      equality: 'absent == 1',
      kind: 'isinstance(1, width)',
      star: 'forward(1)',
      subclass: 'Pen()',
    };
    const { call, fresh, notices } = await load({
      'calc.py': [
        'from turtle_helpers import width',
        'import no_numpy as np, os',
        'from math import absent, pi',
        'from no_turtle import *',
        'class Pen(width): pass',
        'def sound(): return [int(pi), os.curdir]',
        ...Object.entries(uses).map(
          ([name, use]) => `def ${name}():\n  try: return ${use}\n  except Exception: return 0`,
        ),
      ].join('\n'),
    });
    expect(await call('Calc', 'sound')).to.eql({ value: [3, '.'] });
    expect(notices.map((notice) => Object.values(notice['abandoned']).join())).to.eql([
      ...[1, 2, 3, 4].map((line) => `calc.py,${line},import`),
      'calc.py,5,broken',
    ]);
    for (const name of Object.keys(uses)) {
      await fresh();
      expect((await call('Calc', name)).fault?.message, name).to.match(
        /^calc.py needs \w+, which could not be imported: \w+Error/,
      );
    }
  });

  it("does not let a driver go on without the student's script", async () => {
    const { run } = await load({ 'driver.py': 'import quiz\nprint("done")\n' });
    expect((await run('driver.py')).thrown.message).to.equal("No module named 'quiz'");
  });

  it("lets no package of the student's replace a file of the course's", async () => {
    const { run } = await load({
      'inner_driver.py': 'print("course")\n',
      'inner_driver/__init__.py': 'print("student")\n',
      'driver.py': 'import inner_driver\n',
    });
    expect(await run('driver.py')).to.eql({ exited: 0, stdout: 'course\n' });
  });

  it('fails only what uses a name from a file that does not compile', async () => {
    const { call } = await load({
      'broken.py': 'class (:\n',
      'user.py': 'from broken import Thing\ndef sound(): return 1\ndef make(): return Thing()\n',
    });
    expect(await call('User', 'sound')).to.eql({ value: 1 });
    expect((await call('User', 'make')).fault.status).to.equal('not-compiled');
  });

  it('runs a script for a driver, says so, and guards it when asked', async () => {
    const { ask, run, fresh, notices } = await load({
      'quiz.py': 'def one(): return 1\nprint(input())\nraise SystemExit(3)\n',
      'driver.py': 'import quiz\nprint(quiz.one())\n',
      'own.py': 'import quiz\n',
    });
    expect(await run('own.py', 'a\n')).to.include({ exited: 3, stdout: 'a\n' });
    expect(notices).to.eql([]);
    await fresh();
    expect(await run('driver.py', 'a\n')).to.include({ exited: 3, stdout: 'a\n' });
    expect(notices.splice(0)).to.eql([{ unguarded: true }]);
    await fresh();
    const guarded = await ask({ op: 'run', name: 'driver.py', args: [], guardImports: true });
    expect(guarded).to.eql({ exited: 0, stdout: '1\n' });
    expect(notices.map((notice) => notice['abandoned'].cause)).to.eql(['read', 'exit']);
  });

  it('abandons a statement that reads or exits on import, and those that needed it', async () => {
    const { call, notices } = await load({
      'quiz.py': `
        import sys
        def ask():
            while True:
                try:
                    return int(input("Number? "))
                except:
                    print("Again")
        def check(): sys.exit("no")
        SIZE = ask()
        DOUBLE = SIZE * 2
        OK = check()
        LIMIT = 3
        def limit(): return LIMIT
        def sizes(): return SIZE, DOUBLE, OK`,
    });
    expect(await call('Quiz', 'limit')).to.eql({ value: 3 });
    expect(notices).to.eql([
      { abandoned: { file: 'quiz.py', line: 9, cause: 'read' } },
      { abandoned: { file: 'quiz.py', line: 11, cause: 'exit' } },
    ]);
    expect((await call('Quiz', 'sizes')).fault.message).to.equal(
      'SIZE has no value: when quiz.py is imported, line 9 reads input.',
    );
  });

  it('runs a demo in silence, its children too, whatever the line endings', async () => {
    const { call } = await load({
      'demo.py':
        '\uFEFF"""Doc."""\r\nimport os\r\nA = ["é😀"]; print(A.append(2))\r\n"comment"\r\ndef f(): os.system("echo later"); return [A, __doc__]\r\nos.system("echo demo; echo demo >&2")\r\n',
    });
    expect(await call('Demo', 'f')).to.eql({ value: [['é😀', 2], 'Doc.'], stdout: 'later\n' });
  });

  it('keeps a future import in force for every statement', async () => {
    const { call } = await load({
      'node.py':
        'from __future__ import annotations\nclass Node:\n    def of(x: Node) -> Later: return x\n',
    });
    expect(await call('Node', 'of', 1)).to.eql({ value: 1 });
  });
});
