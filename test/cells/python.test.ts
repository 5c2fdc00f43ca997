import { expect } from 'chai';
import { needs } from '../support/needs';
import { notebookOn, placesOf } from './support';

describe('Python cells', () => {
  needs('python');
  const { run, show, restart } = notebookOn(
    {
      'counter.py': `
        class Counter:
            made = 0
            def __init__(self):
                Counter.made += 1
                self.count = 0
            def add(self, amount):
                if amount < 0:
                    raise ValueError("negative")
                self.count += amount
            def bad(self):
                return 6 *
            def __str__(self):
                return f"Counter at {self.count}"

        class _Tally:
            pass`,
      'word_tools.py': `
        LIMIT = 3
        def shout(word):
            return word.upper()
        async def later():
            return 5
        print(shout(input()))`,
      'shop/cart.py': 'class Cart:\n    size = 2',
      'wreck.py': 'class Wreck(:\n',
      'moody.py': 'TABLE = {}["key"]\ndef sulk():\n    return TABLE',
    },
    ['counter.py', 'word_tools.py'],
  );

  const SHOWN = [
    ['1 + 2', '3'],
    ['"text"', 'text'],
    ['[True, None, "a"]', "[True, None, 'a']"],
    ['Counter()', 'Counter at 0'],
    ['_Tally()', '<_Tally object>'],
    ['Cart.size', '2'],
    ['Counter().add(1)', ''],
    ['quiet = 1', ''],
    ['# nothing', ''],
    ['print("a")\n0', 'a\n0'],
    ['shout("a") + word_tools.shout("b") + WordTools.shout("c") * LIMIT', 'ABCCC'],
    ['later()', '5'],
    [
      'from counter import Counter as C\nimport math, shop.cart\nC is Counter, math.floor(2.5)',
      '(True, 2)',
    ],
    ['class Loud(Counter):\n    size = Cart.size\n[Loud().size for _ in "a"]', '[2]'],
    ['from dataclasses import dataclass\n@dataclass\nclass P:\n    x: int\nP(1)', 'P(x=1)'],
  ];
  for (const [text, shown] of SHOWN) {
    it(`runs ${JSON.stringify(text)}`, async () => expect(await show(text!)).to.equal(shown));
  }

  it('carries variables and functions into later cells', async () => {
    await show('mine = Counter()\nstep = 2\ndef bump():\n    mine.add(step)');
    await show('bump()\nstep = 10\nbump()');
    expect(await show('mine.count')).to.equal('12');
  });

  it('shares class state with stand-ins', async () => {
    await show('Counter.made = 40');
    await show('new Counter();', 'ts');
    expect(await show('Counter.made')).to.equal('41');
  });

  it('names the line of a syntax error, and runs none of the cell', async () => {
    await show('kept = 7');
    const outcome = await run('kept = 1\n\nif kept = 2: pass');
    expect(outcome.fault).to.equal('not-compiled');
    expect(placesOf(outcome)).to.deep.equal(['cell:3']);
    expect(await show('kept')).to.equal('7');
  });

  it('traces an exception through the cell, and keeps what ran before it', async () => {
    const outcome = await run('before = 1\nCounter().add(-1)\nbefore = 2');
    expect(outcome.explanation?.message).to.include('ValueError');
    expect(placesOf(outcome)).to.deep.equal(['counter.py:8', 'cell:2']);
    expect(await show('before')).to.equal('1');
  });

  it('takes a forgotten variable for no module', async () => {
    expect((await run('cart.size')).explanation?.message).to.include("name 'cart' is not defined");
  });

  it('fails only where broken code is reached', async () => {
    await show('safe = 5');
    expect((await run('Counter().bad()')).explanation?.message).to.include(
      'counter.py does not compile',
    );
    expect((await run('Wreck()')).explanation?.message).to.include('wreck.py does not compile');
    expect((await run('sulk()')).explanation?.message).to.include('moody.py could not be loaded');
    expect(await show('safe')).to.equal('5');
  });

  it('reads the keyboard', async () => {
    const outcome = await run('int(input()) * 2', { readLine: async () => '21' });
    expect(outcome.output).to.equal('42\n');
  });

  it('cuts a long value short', async () => {
    expect(await show('"x" * 5_000_000')).to.have.length(100_003);
  });

  it('seeds chance, and starts afresh after a restart', async () => {
    const draw = 'import random\nrandom.random(), random.Random().random()';
    await restart();
    const first = await show(`gone = 1\n${draw}`);
    await restart();
    expect(await show(draw)).to.equal(first);
    expect((await run('gone')).explanation?.message).to.include('NameError');
  });

  it('reports an exit with its line', async () => {
    const outcome = await run('import sys\nsys.exit(3)');
    expect(outcome.fault).to.equal('exited');
    expect(placesOf(outcome)).to.deep.equal(['cell:2']);
  });
});
