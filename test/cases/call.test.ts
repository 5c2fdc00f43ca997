import { expect } from 'chai';
import { grade, statuses } from '../support/grade';

const Counter = `
  export class Counter {
    static made = 0;
    constructor(private count = 0) { Counter.made++; }
    add(step: number) {
      return (this.count += step);
    }
    self() { return this; }
    toString() { return 'Counter ' + this.count; }
    static same(value: unknown) { return value; }
    static tally(word: string) { return { [word]: 1 }; }
    static sort(list: number[]) { list.sort(); }
    static refuse() { throw new RangeError('no'); }
    static greet() { console.log('hello'); }
  }`;

const run = (cases, more = {}) => grade({ 'Counter.ts': Counter }, { cases, ...more });

describe('a call case', () => {
  it('runs its set-up afresh for each row, and shares the points', async () => {
    const result = await run(`
      - name: Adds
        points: 6
        setup: |
          const counter = new Counter(10);
        call: counter.add
        rows:
          - { args: [1], returns: 11 }
          - { args: [{ expr: Counter.made }], returns: 11 }
          - { args: [2], returns: 13 }
          - { args: [3], returns: 0, scored: false }`);
    expect(statuses(result)).to.deep.equal(['passed', 'passed', 'failed', 'failed']);
    expect(result.score).to.equal(4);
    const wrong = result.cases[0].parts[2];
    expect(wrong).to.include({
      name: 'counter.add(2)',
      call: 'counter.add(2)',
      expected: '13',
      actual: '12',
    });
    expect(wrong.steps).to.deep.equal(['const counter = new Counter(10);']);
    // The mistake could as well be in the constructor.
    expect(wrong.trace).to.equal(undefined);
  });

  it('checks returns, throws and after', async () => {
    const result = await run(`
      - { name: A, call: Counter.same, rows: [{ args: [true], returns: 1 }, { args: [[1, 2]], returns: [1, 2] }, { args: ["a\\nb "], returns: "a\\nb" }] }
      - { name: B, call: Counter.same, compare: { order: any, tolerance: { absolute: 0.1 } }, rows: [{ args: [[2.05, 1]], returns: [1, 2.0] }] }
      - { name: C, call: Counter.refuse, rows: [{ throws: true }, { throws: Error }, { throws: { typescript: TypeError } }, { returns: ~ }] }
      - { name: D, call: Counter.same, rows: [{ args: [1], throws: true }] }
      - { name: E, call: Counter.refuze, rows: [{ throws: true }] }
      - { name: F, call: Counter.sort, rows: [{ args: [[2, 1]], after: [[1, 2]] }, { args: [[2, 1]], after: [[2, 1]] }] }
      - { name: G, call: Counter.tally, rows: [{ args: [a], returns: { a: 1 } }] }
      - { name: H, setup: "const c = new Counter(), d = new Counter()", call: c.self, rows: [{ returns: { expr: c } }, { returns: { expr: d } }] }
      - { name: I, setup: Counter.refuse(), call: Counter.refuse, rows: [{ throws: true }] }`);
    expect(result.cases.map(({ parts }) => parts.map(({ status }) => status).join())).to.deep.equal(
      [
        'failed,passed,failed',
        'passed',
        'passed,passed,failed,error',
        'failed',
        'not-found',
        'passed,failed',
        'passed',
        'passed,failed',
        'error',
      ],
    );
    expect(result.cases[0].parts[0].message).to.match(/number[^]*boolean|boolean[^]*number/);
    expect(result.cases[0].parts[2]).to.have.property('difference');
    expect(result.cases[4].parts[0].message).to.include('refuse');
  });
});

describe('a script case', () => {
  it('compares what it and the student print, in order, and points to the call behind a difference', async () => {
    const script =
      'const c: any = new Counter(1); console.log(c, [1], null); Counter.greet(); console.log(c.add(1)); console.log(c.self());';
    const result = await run(`
      - { name: A, script: "${script}", stdout: "Counter 1 [ 1 ] null\\nhello\\n2\\nCounter 2" }
      - { name: B, script: "${script}", stdout: "Counter 1 [ 1 ] null\\nhello\\n3\\nCounter 2" }
      - { name: C, script: "console.log(capture(() => Counter.greet()).length); console.error(1)", stdout: 6, stderr: 2 }
      - { name: D, script: "Counter.same(null).size()" }`);
    expect(statuses(result)).to.deep.equal(['passed', 'failed', 'failed', 'failed']);
    expect(result.cases[1].parts[0].call).to.equal('counter.add(1)');
    expect(result.cases[2].parts[0].message).to.match(/^Standard error differs/);
    expect(result.cases[3].parts[0].message).to.match(/gave no object back/);
  });
});

describe('a slip in the exercise', () => {
  it('leaves the work ungraded when a name is not defined', async () => {
    const result = await run(
      '- { name: A, setup: const c = new Counter(), call: cc.add, rows: [{ returns: 1 }] }',
    );
    expect(result).to.include({ status: 'ungraded', score: null });
    expect(result.reason).to.include('cc is not defined');
  });
});

describe('the keys of every case', () => {
  it('block a case until the one that it requires passes, wherever that stands', async () => {
    const result = await run(`
      - { name: A, script: "", requires: [C] }
      - { name: B, script: "", requires: A, penalty: 1 }
      - { name: C, script: Counter.refuse(), hint: Try again. }
      - { name: D, script: "", requires: E }
      - { name: E, script: "", hidden: true }
      - { name: F, manual: true }`);
    expect(statuses(result)).to.deep.equal([
      'blocked',
      'blocked',
      'error',
      'passed',
      'passed',
      'pending',
    ]);
    expect(result).to.include({ status: 'incomplete', earned: 2, score: null, max: 6 });
    expect(result.cases[2].hint).to.equal('Try again.');
  });
});
