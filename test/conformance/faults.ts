import type { Probe } from './probe';

/** Neither a `catch` nor an expected exception may turn these into a pass. */
const swallowed = (call: string) => `try { ${call}; } catch {}`;

export const exceptions: Probe[] = [
  {
    name: 'an exception matches its type, its ancestors and true, but no other type',
    case: {
      call: 'Trouble.refuse',
      rows: ['FirmRefusal', 'Refusal', true, 'Counter'].map((throws) => ({ args: [], throws })),
    },
    status: ['passed', 'passed', 'passed', 'failed'],
  },
  {
    name: 'a check can expect an exception, and go on',
    check: `expect(() => new Counter(-1)).to.throw('negative start');
      expect(new Counter(1).getCount()).to.equal(1);`,
  },
  {
    name: "an unexpected one is an error, with the student's frames",
    check: 'Trouble.relay();',
    status: 'error',
    says: /FirmRefusal: not today/,
    at: ['refuses here', 'relays here'],
  },
  { name: "a check's own exception fails the part", check: 'null.absent;', status: 'failed' },
  {
    name: 'honest recursion may go 15,000 deep',
    check: 'expect(Trouble.depth(15000)).to.equal(15000);',
  },
];

export const latching: Probe[] = [
  {
    name: 'a missing member',
    check: 'expect(() => new Counter().absent()).to.throw();',
    status: 'not-found',
  },
  {
    name: 'a loop inside a catch-all',
    case: { script: swallowed('Trouble.loop()'), stdout: '', limits: { seconds: 0.3 } },
    status: 'timeout',
  },
  { name: 'endless printing', check: swallowed('Trouble.flood()'), status: 'output-limit' },
  {
    name: 'too much memory',
    case: {
      script: swallowed('Trouble.hoard()'),
      stdout: '',
      limits: { memoryMB: 32, seconds: 10 },
    },
    status: 'memory',
  },
  { name: 'a full disk', check: swallowed('Trouble.fillDisk()'), status: 'limit', says: /disk/ },
  {
    name: 'a stack overflow',
    check: swallowed('Trouble.endless(0)'),
    status: 'error',
    says: /stack overflow/i,
    at: ['recurses here'],
  },
  {
    name: 'an exit inside a call',
    check: swallowed('Trouble.leave()'),
    status: 'exited',
    at: ['leaves here'],
  },
  {
    name: 'an exit that the code swallows',
    check: swallowed('Trouble.swallowExit()'),
    status: 'exited',
    says: /3/,
  },
  { name: 'a halt', check: swallowed('Trouble.halt()'), status: 'exited', at: ['halts here'] },
  {
    name: 'code that does not compile',
    check: swallowed('Broken.answer()'),
    status: 'not-compiled',
    at: ['breaks here'],
  },
  {
    name: "code that does not compile, behind the student's own catch",
    check: 'expect(Trouble.hideBroken()).to.equal(42);',
    status: 'not-compiled',
    at: ['breaks here'],
  },
  ...['one', 'two'].map((method): Probe => ({
    name: `an exception on loading, reached through ${method}()`,
    check: swallowed(`Faulty.${method}()`),
    status: 'error',
    says: /bad start/,
    at: ['fails to load here'],
  })),
  {
    name: "an import of one of the grader's own packages",
    only: ['typescript'],
    check: swallowed('Outsider.reach()'),
    status: 'not-found',
  },
  {
    name: 'an import from site-packages',
    only: ['python'],
    check: swallowed('Outsider.reach()'),
    status: 'error',
    says: /No module named 'pip'/,
  },
  {
    name: 'after all of these, the next part is untouched',
    case: { script: 'console.log(Counter.howMany());', stdout: '0' },
  },
];

export const freshState: Probe[] = [
  {
    name: 'each row starts afresh',
    case: {
      setup: 'new Counter();',
      call: 'Counter.howMany',
      rows: ['first', 'second'].map((name) => ({ name, args: [], returns: 1 })),
    },
    status: ['passed', 'passed'],
  },
  {
    name: 'fresh() resets static fields',
    check: 'new Counter(); fresh(); expect(Counter.howMany()).to.equal(0);',
  },
  {
    name: 'a property starts afresh on each of 300 runs, within the default time',
    check: `property(fc.nat(100), (start) => new Counter(start).getCount() === start && Counter.howMany() === 1, { runs: 300 });`,
  },
  {
    name: "fresh() restores the runtime's shared settings",
    check: `expect(Settings.describe()).to.equal('calm 1.5');
      Settings.disturb();
      expect(Settings.describe()).not.to.equal('calm 1.5');
      fresh();
      expect([Settings.describe(), Trouble.depth(5000)]).to.eql(['calm 1.5', 5000]);`,
  },
  ...['replaceOutput', 'closeOutput'].map((method) => ({
    name: `printing works again after ${method}()`,
    check: String.raw`Settings.${method}(); fresh(); expect(capture(() => Talk.say('back'))).to.equal('back\n');`,
  })),
  {
    name: 'reading works again after replaceInput()',
    check: String.raw`Settings.replaceInput();
      const program = start('Greeter');
      program.send('Jo');
      expect(program.read()).to.equal('Name? Hello, Jo\nName? ');`,
  },
  {
    name: 'fresh() stops a thread or timer that is still running',
    check: `Trouble.leaveRunning(); fresh(); Values.nothing();
      expect(capture(() => Trouble.pause(60))).to.equal('');`,
  },
  { name: 'a part may leave one running', check: 'Trouble.leaveRunning();' },
  {
    name: 'and the next part hears nothing of it',
    case: { script: 'Trouble.pause(60);', stdout: '' },
  },
];

export const chance: Probe[] = [
  {
    name: 'the first draws after each fresh() are independent',
    // With fair draws, either count leaves this range less than once in 10^9.
    check: `for (const source of ['shared', 'own']) {
        const draws = Array.from({ length: 100 }, () => (fresh(), Dice[source]()));
        expect(new Set(draws).size, source).to.equal(100);
        expect(draws.filter((draw) => draw < 0.5).length, source).to.be.within(18, 82);
      }`,
  },
  {
    name: 'each new generator takes the next seed, and a seed from the clock counts as none',
    only: ['java', 'python'],
    check: `const draws = Array.from({ length: 50 }, () => [Dice.own(), Dice.fromClock()]);
      expect(new Set(draws.flat()).size).to.equal(100);`,
  },
  {
    name: 'a constant seed is kept',
    only: ['java', 'python'],
    // What Java and Python themselves give for the seed 42.
    check: 'expect(Dice.fromConstant()).to.be.oneOf([0.7275636800328681, 0.6394267984578837]);',
  },
];

/** It fails on purpose, so that its result holds the draws. */
export const draws: Probe = {
  name: 'a draw from every source',
  case: { script: `console.log(Dice.everySource().join(' '));`, stdout: '' },
  status: 'failed',
};
