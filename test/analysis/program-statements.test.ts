import { expect } from 'chai';
import { programStatements as inPython } from '../../graders/languages/python/build/top-level';
import { programStatements as inTypeScript } from '../../graders/languages/typescript/build/top-level';

/** In each sample, exactly the lines that end in `OUT` must be left out. */
function samples(find, path, others, table: Record<string, string>) {
  for (const [title, sample] of Object.entries(table)) {
    it(title, async () => {
      const text = sample.replace(/^ {6}/gm, '');
      const spans = (await find([{ path, text }, ...others])).get(path);
      const lines = text.split('\n');
      const left = lines.filter((_, at) =>
        spans.some(({ line, endLine }) => line <= at + 1 && at < endLine),
      );
      expect(left).to.deep.equal(lines.filter((line) => line.endsWith('OUT')));
    });
  }
}

describe('program statements in Python', () => {
  const player =
    'class Player:\n  count = 0\n  def __init__(self):\n    Player.count += 1\ndef recruit():\n  return Player()\nROSTER = []';
  samples(inPython, 'main.py', [{ path: 'player.py', text: player }], {
    'input, output, exits and tests': `
      import sys, unittest
      from sys import stdout as out
      print("hi") # OUT
      out.write("hi") # OUT
      name = input() # OUT
      upper = name.upper() # OUT
      first = sys.argv[1] # OUT
      assert 1 == 2 # OUT
      unittest.main() # OUT
      sys.exit(0) # OUT
      raise SystemExit(0) # OUT`,
    'objects, however they are reached': `
      import player
      from player import Player as P
      from player import *
      a = P() # OUT
      b = player.Player() # OUT
      c = recruit() # OUT
      team = []
      for n in range(3): # OUT
        team.append(Player()) # OUT
      best = team[0] # OUT
      try: # OUT
        a.win() # OUT
      except Exception: # OUT
        pass # OUT`,
    'a main function, with variables that only it uses': `
      from player import Player
      p = Player() # OUT
      def show(): print(1)
      def main():
        show(p)
      main() # OUT
      asyncio.run(main()) # OUT
      def test_it():
        assert False
      test_it() # OUT`,
    'what fails, and what sets the runtime up': `
      import sys
      x = 1 / 0
      print(x) # OUT
      LIMIT = 10000
      print(LIMIT) # OUT
      sys.setrecursionlimit(LIMIT)
      raise ValueError("no")`,
    'guards and imports': `
      try:
        import fast
      except ImportError:
        print("slow")
      try:
        from other import *
      except ImportError:
        print("none")
      def f(): return fast
      line = input() # OUT
      if __name__ == "__main__":
        print(line)
      if True: # OUT
        print(1) # OUT`,
    'state that definitions use': `
      from player import Player, ROSTER
      seed = Player()
      EMPTY = seed
      GRID = [[], []]
      for row in GRID:
        row.append(Player())
      TABLE = {}
      TABLE.setdefault(1, []).append(Player())
      ROSTER.append(Player())
      Player.count = 0
      Player.FIRST = Player()
      setattr(Player, "other", Player())
      print(TABLE.get(1)) # OUT
      for key in TABLE: # OUT
        p = Player(key) # OUT
        p.age = 3 # OUT
      class Board:
        def f(self): return EMPTY, GRID, TABLE`,
    'initialisers, even noisy ones': `
      from player import Player
      TABLE = {}
      SPARE = []
      def add(key): TABLE[key] = Player()
      def prime():
        add(1)
        print("ready")
      def stock(items): items.append(Player())
      def count():
        global SIZE
        SIZE = 3
        print(SIZE)
      def get(): return SPARE, SIZE
      prime()
      stock(SPARE)
      done = count()`,
    'a main that fills a table': `
      TABLE = {}
      def build_table(): TABLE[1] = 2
      def main():
        build_table()
        print(TABLE)
      main()`,
    'a demo of a function that works on shared state': `
      stack = []
      def encode(text):
        stack.append(text)
        return stack.pop()
      def show():
        print(encode("a"))
      print(encode("a")) # OUT
      result = encode("b") # OUT
      print(result) # OUT
      show() # OUT`,
    'names that a check may ask for': `
      class Coder:
        def encode(self): pass
      coder = Coder()
      encode = coder.encode
      SIZES = {}
      assert not SIZES # OUT
      SIZES.update(a=1)`,
    'an import inside a demo function': `
      def show():
        from player import Player
        Player()
      show() # OUT`,
    'local names that shadow': `
      from player import Player
      p = Player() # OUT
      q = Player() # OUT
      r = Player()
      def f(p, s=r):
        return [q for q in p]
      class A:
        r = 1
        def g(self):
          q = 1
          return q, self.p`,
    'a function that the grammar misreads': `
      def f():
          x = (1 +
        2)
          print(x)
      print(f()) # OUT`,
    'a file with a syntax error': `
      p = input()
      def f(:
          return p
      `,
  });

  it('keeps what another file imports', async () => {
    const spans = await inPython([
      { path: 'tile.py', text: 'class Tile: pass\nEMPTY = Tile()\nother = Tile()' },
      { path: 'board.py', text: 'from tile import EMPTY' },
    ]);
    expect(spans.get('tile.py').map(({ line }) => line)).to.deep.equal([3]);
    expect(spans.get('board.py')).to.deep.equal([]);
  });

  it('counts offsets in UTF-16', async () => {
    const text = 'a = "é😀"; print(a)\r\nb = 1';
    const [{ start, end, line, endLine }] = (await inPython([{ path: 'a.py', text }])).get('a.py');
    expect([text.slice(start, end), line, endLine]).to.deep.equal(['print(a)', 1, 1]);
  });
});

describe('program statements in TypeScript', () => {
  const rook =
    'export default class Rook { static all = []; constructor() { Rook.all.push(this); } static make() { return new this(); } }';
  samples(inTypeScript, 'Main.ts', [{ path: 'Rook.ts', text: rook }], {
    'a conversation': `
      import * as readline from 'node:readline/promises';
      const { readFileSync } = require('fs');
      const rl = readline.createInterface({ input: process.stdin }); // OUT
      const name = await rl.question('Name?'); // OUT
      rl.close(); // OUT
      const text = readFileSync(0, 'utf8'); // OUT
      const ask = require('prompt-sync')(); // OUT
      setTimeout(() => {}, 1); // OUT
      [1].forEach((n) => console.log(n)); // OUT
      (async () => { function go() { process.exit(); } go(); })(); // OUT`,
    'objects, however they are reached': `
      import Castle from './Rook.js';
      const a = new Castle(); // OUT
      const b = Castle.make(); // OUT
      const rows = [a, b].map((rook) => rook.row); // OUT
      const seen = new Map();
      let c;
      { c = new Castle(); } // OUT
      c.move(); // OUT`,
    'a main function and a shared reader': `
      import { createInterface } from 'readline';
      const rl = createInterface({ input: process.stdin });
      export const ask = () => rl.question('?');
      class Game { static main() { ask(); } }
      const main = async () => { await ask(); };
      main().catch(() => {}); // OUT
      Game.main(); // OUT
      rl.on('line', () => {}); // OUT`,
    'exports, declarations and guards': `
      import Rook from './Rook';
      export const first = new Rook();
      const second = new Rook();
      export { second };
      const third = new Rook();
      module.exports = { third };
      const fourth = new Rook();
      const tools = { get() { console.log(1); return fourth; } };
      const cached = memoize((n) => console.log(n));
      namespace N { console.log(1); }
      if (require.main === module) { console.log(new Rook()); }
      if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(1);
      if (require.main !== module) console.log(1); // OUT
      throw new Error('no');`,
    'state that definitions use': `
      import Rook from './Rook';
      const GRID = [[], []];
      GRID.forEach((row) => row.push(new Rook()));
      const NAMES = ['a'];
      NAMES.forEach((name) => new Rook(name)); // OUT
      let spare;
      ({ spare } = { spare: new Rook() });
      sloppy = new Rook();
      Rook.all = [];
      Rook.prototype.twin = new Rook();
      class Table { static fill() { this.rook = new Rook(); } }
      Table.fill();
      const rook = new Rook(); // OUT
      function use(rook) { return [GRID, NAMES, spare, sloppy, rook]; }`,
  });
});
