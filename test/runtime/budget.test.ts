import { expect } from 'chai';
import { Gate } from '../../graders/engine/gate';
import { DEFAULT_LIMITS } from '../../graders/model/exercise';
import { Budget } from '../../graders/runtime/host/budget';

const idle = {
  cpuSeconds: 0,
  starvedSeconds: 0,
  runnable: true,
  memoryMB: 0,
  peakMemoryMB: 0,
  processes: 1,
  threads: 1,
};

function breach(setting, usage, { isOver = false, unanswered = 0 } = {}) {
  const budget = new Budget(DEFAULT_LIMITS, setting);
  budget.startFrom(idle);
  budget.record({ ...idle, ...usage }, unanswered);
  const found = budget.breach({ memoryMB: 50, threads: 10 }, isOver);
  return found && `${found.fault.status}${found.doubtful ? '?' : ''}`;
}

describe("a part's budget", () => {
  it('never charges for waiting for a core', () => {
    expect(
      breach('final', { cpuSeconds: 1.9, starvedSeconds: 500 }, { unanswered: 500, isOver: true }),
    ).to.equal(undefined);
  });

  it('stops at the limit on a quiet machine', () => {
    expect(breach('single', { cpuSeconds: 2.1 })).to.equal('timeout');
  });

  it('on a busy machine lets a part go on, and doubts it if it ends soon after', () => {
    expect(breach('shared', { cpuSeconds: 3 })).to.equal(undefined);
    expect(breach('shared', { cpuSeconds: 3 }, { isOver: true })).to.equal('timeout?');
    expect(breach('single', { cpuSeconds: 3, starvedSeconds: 1 }, { isOver: true })).to.equal(
      'timeout?',
    );
    expect(breach('shared', { cpuSeconds: 4.1 })).to.equal('timeout');
    expect(breach('final', { cpuSeconds: 2.1, starvedSeconds: 9 })).to.equal('timeout');
  });

  it('stops code that sleeps, with doubt where the system cannot tell sleep from waiting for a core', () => {
    expect(breach('shared', { runnable: false }, { unanswered: 7 })).to.equal('timeout');
    expect(breach('shared', { runnable: undefined }, { unanswered: 7 })).to.equal('timeout?');
    expect(breach('final', { runnable: undefined }, { unanswered: 7 })).to.equal('timeout');
  });

  it('excuses a little waiting for each fresh state, where it comes from the clock', () => {
    const after = (seconds: number) => {
      const budget = new Budget(DEFAULT_LIMITS, 'final');
      for (let run = 0; run < 300; run++) {
        budget.recordReset();
        budget.recordWaiting(seconds);
      }
      return budget.breach({ memoryMB: 0, threads: 0, processes: 1 }, true)?.fault.status;
    };
    expect([after(0.04), after(0.1)]).to.eql([undefined, 'timeout']);
  });

  it("counts memory and threads on top of the runtime's own", () => {
    expect(breach('single', { peakMemoryMB: 300, threads: 74 })).to.equal(undefined);
    expect(breach('single', { peakMemoryMB: 307 })).to.equal('memory');
    expect(breach('single', { threads: 75 })).to.equal('limit');
  });
});

describe('the gate', () => {
  it('gives a rerun the machine to itself', async () => {
    const gate = new Gate();
    const log = [];
    const work = (name) => async () => {
      log.push(`${name} starts`);
      await new Promise((resolve) => setImmediate(resolve));
      log.push(`${name} ends`);
    };
    await Promise.all([
      gate.together(work('a')),
      gate.together(work('b')),
      gate.alone(work('rerun')),
      gate.together(work('c')),
    ]);
    expect(log).to.deep.equal([
      'a starts',
      'b starts',
      'a ends',
      'b ends',
      'rerun starts',
      'rerun ends',
      'c starts',
      'c ends',
    ]);
  });
});
