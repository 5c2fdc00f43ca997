// The debug adapter, driven as an editor drives it.

import { expect } from 'chai';
import fc from 'fast-check';
import { join } from 'node:path';
import type { Trace, TraceStep } from '../../graders/model/trace';
import { Playback } from '../../vscode/debugger/playback';
import { NotebookHost } from '../../vscode/engine/notebook-host';
import { dedent, folderWith } from '../support/files';
import { needs } from '../support/needs';
import { DebugClient } from './debug-client';

const SOURCE = dedent(`
  class Bag {
    Bag() {
      items = List.of(1, 2);
    }
    int total() {
      // Adds them.
      int sum = 0;
      for (int item : items)
        sum += twice(item);
      if (sum < 0)
        sum = 0;
      return sum;
    }
    int twice(int n) {
      print(n);
      return n + n;
    }
  }
`);
const PATH = join(__dirname, 'Bag.java');

const step = (name: string, line: number, more: Partial<TraceStep> = {}): TraceStep => ({
  ...{ file: 'Bag.java', line, function: name, depth: name === 'twice' ? 2 : 1, printed: '' },
  ...{ variables: { this: 'Bag' }, objects: { this: 0 } },
  ...more,
});
const twice = (n: number) => [
  step('total', 8),
  step('total', 9, { variables: { this: 'Bag', at: String(n - 1), 'Bag.made': '3' } }),
  step('twice', 15, { entered: true, variables: { n: String(n) }, printed: `${n}\n` }),
  step('twice', 16, { variables: { n: String(n) }, returned: String(2 * n) }),
];
const TRACE: Trace = {
  case: 'Totals',
  part: 'bag.total()',
  cut: false,
  verdict: { status: 'failed', call: 'bag.total()', expected: '3', actual: '6' },
  sources: { 'Bag.java': SOURCE },
  steps: [
    step('Bag', 3, { entered: true }),
    step('total', 7, { entered: true }),
    ...twice(1),
    ...twice(2),
    step('total', 10),
    step('total', 12, { returned: '6', printed: '\x1b[2Jdone\n' }),
  ],
  objects: [
    [
      { from: 0, open: 'Bag{', close: '}', names: ['items', 'prices'], values: ['null', 'null'] },
      { from: 1, open: 'Bag{', close: '}', names: ['items', 'prices'], values: [1, 2] },
    ],
    [{ from: 1, open: '[', close: ']', values: ['1', '2'] }],
    [{ from: 1, open: '{', close: '}', names: ['"a]"', '7'], values: ['0.5', '9'] }],
  ],
};

const launch = (changes: Partial<Trace> = {}, lines: number[] = []) =>
  DebugClient.launch(
    async () => ({ trace: { ...TRACE, ...changes }, paths: { 'Bag.java': PATH } }),
    { [PATH]: lines },
  );

describe('the debug adapter', () => {
  it('begins at the call that failed, and says what was expected of it', async () => {
    const client = await launch();
    expect(client.stack).to.deep.equal(['total:7']);
    expect(client.console).to.include('bag.total(): Expected 3 but got 6.');
    expect((await launch({ verdict: { status: 'failed' } })).stack).to.deep.equal(['Bag:3']);
  });

  it('steps in, over, out and back', async () => {
    const client = await launch();
    const moves = ['next', 'next', 'next', 'next', 'stepIn', 'stepOut', 'stepBack', 'stepBack'];
    expect(moves.map((move) => client.move(move).join(' < '))).to.deep.equal([
      ...['total:8', 'total:9', 'total:8', 'total:9', 'twice:15 < total:9', 'total:10'],
      ...['twice:15 < total:9', 'total:9'],
    ]);
  });

  it('continues to each hit of a breakpoint, both ways, and then ends', async () => {
    const client = await launch({}, [16]);
    expect([client.stop.reason, client.value('n')]).to.deep.equal(['breakpoint', '1']);
    client.move('continue');
    expect(client.value('n')).to.equal('2');
    client.move('reverseContinue');
    expect(client.value('n')).to.equal('1');
    expect(client.move('reverseContinue')).to.deep.equal(['Bag:3']);
    for (const move of ['continue', 'continue', 'continue', 'next']) client.move(move);
    expect([client.stop.description, client.hasEnded]).to.eql(['End of the recording', false]);
    client.move('continue');
    expect(client.hasEnded).to.equal(true);
  });

  it('steps back over a call that it did not step into', async () => {
    expect((await launch({}, [10])).move('stepBack')).to.deep.equal(['total:9']);
  });

  it('moves a breakpoint down from a heading or a comment, but not from code that did not run', async () => {
    const found = (await launch()).setBreakpoints({ path: PATH }, [5, 6, 11, 14, 18, 99]);
    expect(found.map(({ line }) => line)).to.eql([7, 7, undefined, 15, undefined, undefined]);
    expect(found[2]).to.eql({ verified: false, message: 'This line did not run in this part.' });
  });

  it("shows each frame's variables, their fields and items, and what is returned", async () => {
    const client = await launch({}, [16]);
    expect(client.variables(1)).to.deep.equal({ n: '1', '(returns)': '2' });
    expect(client.variables(2, 'this', 'items')).to.deep.equal({ '[0]': '1', '[1]': '2' });
    client.move('stepOut');
    expect(client.variables(1)).to.include({ '(twice returned)': '2' });
    client.move('reverseContinue');
    client.move('reverseContinue');
    expect(client.variables(1, 'this')).to.include({ items: 'null' });
  });

  it('looks up fields, items and keys, and nothing else', async () => {
    const client = await launch({}, [9]);
    const values = {
      'this.items': '[1, 2]',
      'items[ at ]': '1',
      "prices['a]']": '0.5',
      'prices[7]': '9',
      'Bag.made': '3',
      made: '3',
    };
    for (const [expression, value] of Object.entries(values))
      expect(client.value(expression)).to.equal(value);
    for (const other of ['at + 1', 'at.x', 'items[2]', 'items.size()', 'items[', 'constructor', ''])
      expect(client.value(other), other).to.equal(undefined);
  });

  it('shows what had been printed by each step, as text', async () => {
    const client = await launch();
    expect(client.printed).to.equal('');
    client.move('continue');
    expect(client.printed).to.match(/^1\n2\n.+done\n$/);
    client.setBreakpoints({ path: PATH }, [15]);
    client.move('reverseContinue');
    expect(client.printed).to.equal('1\n');
  });

  it('stops on either side of a cut, and says so', async () => {
    const client = await launch({ cut: true, gap: { at: 6, omitted: 12000 } });
    expect(client.move('continue')).to.eql(['total:8', '⋯ 12,000 earlier steps were left out:0']);
    expect(client.stop.description).to.equal('Cut here: step 12,007 of 12,012');
    expect(client.console).to.include('The recording was cut here');
    client.move('continue');
    client.move('reverseContinue');
    expect(client.stop.description).to.equal('Cut here: step 6 of 12,012');

    const endless = await launch({ cut: true, gap: { at: 12, omitted: 5 } });
    endless.move('continue');
    expect(endless.stop.description).to.match(/^Cut here/);
  });

  it('ends on an exception where one was thrown', async () => {
    const trace = [{ file: 'Bag.java', line: 12 }];
    const client = await launch({ verdict: { status: 'error', message: 'Oops', trace } });
    client.move('continue');
    expect(client.stop.reason).to.equal('exception');
    expect(client.ask('exceptionInfo').description).to.equal('Oops');
  });

  it('shows the recorded text once the file has changed', async () => {
    const client = await launch();
    expect(client.frames[0].source.path).to.equal(PATH);
    client.adapter.outdate();
    const { source } = client.frames[0];
    expect(client.ask('source', source).content).to.equal(SOURCE);
    client.setBreakpoints(source, [10]);
    expect(client.move('continue')).to.deep.equal(['total:10']);
  });

  it('says why there is nothing to debug', async () => {
    const empty = await launch({ steps: [], verdict: { status: 'not-found', message: 'No Bag.' } });
    expect([empty.refusal, empty.hasEnded]).to.eql([
      'None of your code ran in "bag.total()". No Bag.',
      true,
    ]);
    const cancelled = await DebugClient.launch(() => Promise.reject(AbortSignal.abort().reason));
    expect([cancelled.refusal, cancelled.hasEnded]).to.deep.equal([undefined, true]);
  });

  it('undoes any steps, and passes no breakpoint and no cut', () => {
    const steps = fc.array(
      fc.record({
        depth: fc.integer({ min: 1, max: 3 }),
        line: fc.nat(5),
        entered: fc.constantFrom(true, undefined),
      }),
      { minLength: 1, size: 'medium' },
    );
    const moves = fc.array(fc.constantFrom('stepIn', 'stepOver', 'stepOut'));
    const property = fc.property(steps, fc.nat(20), moves, (steps, at, moves) => {
      const playback = new Playback(
        { steps, gap: { at, omitted: 1 } } as Trace,
        ({ line }) => line === 0,
      );
      const visited = [];
      for (const move of moves) {
        if (playback.hasEnded) break;
        const from = playback.position;
        visited.push(from);
        playback[move]();
        expect(playback.position).to.be.within(from + 1, from < at ? at : Infinity);
        expect(steps.slice(from + 1, playback.position).some(({ line }) => line === 0)).to.equal(
          false,
        );
      }
      for (const position of visited.reverse()) {
        playback.stepBack();
        expect(playback.position).to.equal(position);
      }
    });
    fc.assert(property, { seed: 17, numRuns: 300 });
  });
});

const SUMS = {
  java: [
    'Sums.java',
    'public class Sums {\n  static int of(int[] all) {\n    int sum = 1;\n    for (int n : all)\n      sum += n;\n    return sum;\n  }\n}\n',
  ],
  typescript: [
    'Sums.ts',
    'export class Sums {\n  static of(all: number[]) {\n    let sum = 1;\n    for (const n of all)\n      sum += n;\n    return sum;\n  }\n}\n',
  ],
  python: [
    'sums.py',
    '# Sums.\ndef of(all):\n    sum = 1\n    for n in all:\n        sum += n\n    return sum\n',
  ],
};

describe('the debug adapter, on a real recording', () => {
  for (const [language, [file, text]] of Object.entries(SUMS)) {
    it(`stops at breakpoints in ${language}`, async () => {
      if (language !== 'typescript') needs(language as 'java');
      const course = folderWith({
        'exercises/sums/exercise.yaml': `languages: { ${language}: { files: [${file}] } }`,
        'fixtures/sums/cases.yaml':
          '- { name: Adds, call: Sums.of, rows: [{ args: [[4, 5]], returns: 9 }] }',
        [`mine/${file}`]: text,
      });
      const host = new NotebookHost(() => {});
      try {
        await host.open({ notebook: join(course, 'mine', 'sums.kata.md'), reveal: false });
        const path = join(course, 'mine', file);
        const client = await DebugClient.launch(() => host.trace({ case: 'Adds', part: 1 }), {
          [path]: [5],
        });
        expect(client.refusal).to.equal(undefined);
        expect(client.frames[0]).to.deep.include({ line: 5, source: { name: file, path } });
        client.move('continue');
        expect(['sum', 'n', 'all[1]'].map((name) => client.value(name))).to.eql(['5', '5', '5']);
        client.move('reverseContinue');
        expect(client.value('sum')).to.equal('1');
        expect(client.setBreakpoints({ path }, [2])[0].verified).to.equal(true);
      } finally {
        await host.close();
      }
    });
  }
});
