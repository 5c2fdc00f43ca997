import { expect } from 'chai';
import { usePython } from './python-agent';

describe('Python: imports', () => {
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

  it("keeps the student's random.py and json.py from the library, but not from the student", async () => {
    const { run } = await load({
      'random.py': 'MINE = 1\n',
      'json.py': 'raise ValueError("never imported")\n',
      'os.py': 'raise ValueError("never imported")\n',
      'queue.py': 'import dataclasses\n@dataclasses.dataclass\nclass Queue:\n    size: "int" = 2\n',
      'main.py': `
        import os, random, secrets, concurrent.futures
        from queue import Queue
        print(random.MINE, Queue(), secrets.randbelow(1), os.sep in "/\\\\")
        with concurrent.futures.ThreadPoolExecutor() as pool:
            print(pool.submit(abs, -3).result())`,
    });
    expect(await run('Main')).to.eql({ exited: 0, stdout: '1 Queue(size=2) 0 True\n3\n' });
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
      'Base-1.py > base.py': 'from math import absent\n',
      'user.py': 'import base\ndef f(): pass\n',
    });
    const fault = {
      status: 'error',
      message:
        "Base-1.py could not be loaded. It raised ImportError: cannot import name 'absent' from 'math'",
      trace: [{ file: 'base.py', line: 1 }],
    };
    expect(await call('Base', 'f')).to.eql({ fault });
    await fresh();
    expect(await call('User', 'f')).to.eql({ fault });
    await fresh();
    expect(await run('User')).to.eql({ fault });
  });

  it('abandons a statement that reads or exits on import, and those that needed it', async () => {
    const { call } = await load({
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
  });

  it('leaves out a demo, whatever the line endings and letters before it, and names its lines', async () => {
    const { call, notes } = await load({
      'demo.py':
        '\uFEFF"""Doc."""\r\nA = "é😀"; print(1 / 0); B = 2\r\n"comment"\r\ndef f(): return [A, B, __doc__]\r\nprint(f())\r\nprint(f())\r\n',
    });
    expect(await call('Demo', 'f')).to.eql({ value: ['é😀', 2, 'Doc.'] });
    expect(notes).to.have.length(1);
    expect(notes[0]).to.contain('lines 2, 5-6 of demo.py');
  });

  it('keeps a future import in force for every statement', async () => {
    const { call } = await load({
      'node.py':
        'from __future__ import annotations\nclass Node:\n    def of(x: Node) -> Later: return x\n',
    });
    expect(await call('Node', 'of', 1)).to.eql({ value: 1 });
  });
});
