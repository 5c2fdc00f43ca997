import { expect } from 'chai';
import { Habits } from '../../graders/session/habits';
import { Supervisor } from '../../graders/session/supervisor';
import { grade } from '../support/grade';

// Each member does nothing until it is given 40.
const BOX = {
  'Box.java': `
    class Box {
      int sum;
      Box(int n) { if (n == 40) throw new IllegalStateException("full"); }
      void add(int n) { sum += n; }
      void fail(int n) { if (n == 40) throw new IllegalStateException("full"); }
      void print(int n) { if (n == 40) System.out.println("forty"); }
      void read(int n) { if (n == 40) sum = new java.util.Scanner(System.in).hasNext() ? 1 : 2; }
      void quit(int n) { if (n == 40) System.exit(3); }
      void spin(int n) { for (long end = System.nanoTime() + 20_000_000_000L; n == 40 && System.nanoTime() < end; ); }
      Object give(int n) { return n == 40 ? "gift" : null; }
    }`,
  'Box.ts': `
    import { readFileSync } from 'node:fs';
    export class Box {
      sum = 0;
      constructor(n) { if (n === 40) throw new Error('full'); }
      add(n) { this.sum += n; }
      fail(n) { if (n === 40) throw new Error('full'); }
      print(n) { if (n === 40) console.log('forty'); }
      read(n) { if (n === 40) this.sum = readFileSync(0, 'utf8') ? 1 : 2; }
      quit(n) { if (n === 40) process.exit(3); }
      spin(n) { for (const end = Date.now() + 20000; n === 40 && Date.now() < end; ); }
      give(n) { return n === 40 ? 'gift' : null; }
    }`,
  'box.py': `
    import sys, time
    class Box:
        def __init__(self, n):
            self.sum = 0
            if n == 40: raise ValueError('full')
        def add(self, n): self.sum += n
        def fail(self, n):
            if n == 40: raise ValueError('full')
        def print(self, n):
            if n == 40: print('forty')
        def read(self, n):
            if n == 40: self.sum = 1 if sys.stdin.read() else 2
        def quit(self, n):
            if n == 40: sys.exit(3)
        def spin(self, n):
            end = time.time() + 20
            while n == 40 and time.time() < end: pass
        def give(self, n): return 'gift' if n == 40 else None`,
};
const LANGUAGE_OF = { 'Box.java': 'Java', 'Box.ts': 'TypeScript', 'box.py': 'Python' };

const each = (step: string) => `for (let n = 1; n <= 50; n++) { ${step} }`;
const SCRIPTS = {
  caught: [each('try { box.fail(n); } catch { console.log(n); }'), '40'],
  constructed: [each('try { new Box(n).add(n); } catch { console.log(n); }'), '40'],
  'looped until it throws': [
    'let n = 0; try { for (;;) box.fail(++n); } catch {} console.log(n);',
    '40',
  ],
  printed: [each("if (n === 41) console.log('then'); box.print(n);"), 'forty\nthen'],
  returned: [each('const gift = box.give(n); if (gift) console.log(n, gift);'), '40 gift'],
  read: [`${each('box.read(n);')} console.log(box.sum);`, '2'],
  'misspelled after a throw': [
    `try { ${each('box.fail(n);')} nonsense; } catch (error) { if (error instanceof ReferenceError) throw error; } console.log('ok');`,
    'ok',
  ],
};

for (const [file, source] of Object.entries(BOX)) {
  describe(`calls that are assumed to return nothing, in ${LANGUAGE_OF[file]}`, () => {
    const run = async (script: string, stdout = '') => {
      const written = {
        name: 'Loop',
        script: `const box = new Box(0); ${script}`,
        stdout,
        limits: { seconds: 0.5 },
      };
      const { cases, reason } = await grade(
        { [file]: source },
        { cases: JSON.stringify([written]) },
      );
      expect(reason).to.equal(null);
      return cases[0].parts[0];
    };

    it('travel together, and all take effect', async () => {
      const { answer } = Supervisor.prototype;
      let questions = 0;
      Supervisor.prototype.answer = function (question) {
        questions++;
        return answer.call(this, question);
      };
      const script =
        'for (let n = 1; n <= 1000; n++) { box.add(n); new Box(1); } console.log(box.sum);';
      const { status } = await run(script, '500500').finally(
        () => (Supervisor.prototype.answer = answer),
      );
      expect(status).to.equal('passed');
      expect(questions).to.be.below(40);
    });

    for (const [name, [script, stdout]] of Object.entries(SCRIPTS)) {
      it(`change nothing when the fortieth differs: ${name}`, async () => {
        expect(await run(script, stdout)).to.deep.equal({ name: 'Loop', status: 'passed' });
      });
    }

    for (const [member, status] of Object.entries({
      fail: 'error',
      quit: 'exited',
      spin: 'timeout',
    })) {
      it(`name the very call that ends in ${status}`, async () => {
        expect(await run(each(`box.${member}(n);`))).to.include({
          status,
          call: `box.${member}(40)`,
        });
      });
    }
  });
}

describe('habits', () => {
  it('are never assumed of a call that is given a collection, which must be copied back', () => {
    const habits = new Habits();
    for (let times = 0; times < 10; times++) habits.learn('sort', { value: null }, 1);
    const assumedOf = (arg) => habits.assume('sort', { op: 'new', class: 'A', args: [arg] }, 1);
    expect([assumedOf(1), assumedOf([1])]).to.deep.equal([{ value: null }, undefined]);
  });
});
