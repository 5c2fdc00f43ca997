import { spawnSync } from 'node:child_process';
import { expect } from 'chai';
import fc from 'fast-check';
import { findInterpreter } from '../../graders/languages/python/interpreter';
import { GraderFault } from '../../graders/model/errors';
import { needs } from '../support/needs';
import { usePython } from './python-agent';

const between = (middle: string) =>
  `class Sums:\n    def first(self):\n        return 1\n\n${middle}\n\n    def last(self):\n        return 3\n`;

describe('Python: syntax errors', () => {
  needs('python');
  const load = usePython();

  async function outcomes(text: string) {
    const { ask, call, errors } = await load({ 'sums.py': text });
    const made = await ask({ op: 'new', class: 'Sums', args: [] });
    if (made.fault) return { errors, results: made.fault.status };
    const results = [];
    for (const name of ['first', 'middle', 'last']) {
      const reply = await call(made.value, name);
      results.push(reply.fault?.status ?? reply.value);
    }
    return { errors, results };
  }

  const confined = {
    'a missing colon in the header': '    def middle(self)\n        return 2',
    'a missing colon in the body': '    def middle(self):\n        if True\n            return 2',
    'an open bracket': '    def middle(self):\n        return (2',
    'an open string': '    def middle(self):\n        return "2',
    'an empty body': '    def middle(self):\n        # later',
    'an empty block at the end': '    def middle(self):\n        if True:',
    'a line out of step': '    def middle(self):\n        x = 2\n       return x',
    'a break outside a loop': '    def middle(self):\n        break',
    'a long header': '    @staticmethod\n    def middle(\n        a,\n    ):\n        print "2"',
    'a nested function': '    def middle(self):\n        def inner(x)\n            return x',
  };
  for (const [name, middle] of Object.entries(confined)) {
    it(`confines ${name} to its method`, async () => {
      const { errors, results } = await outcomes(between(middle));
      expect(results).to.eql([1, 'not-compiled', 3]);
      expect(errors).to.have.length(1);
    });
  }

  const unconfined = {
    'a method indented too far': '     def middle(self):\n        return 2',
    'a method indented with a tab': '\tdef middle(self):\n\t\treturn 2',
    'a field indented too far': '     middle = 2',
    'a body that is not indented': '    def middle(self):\n    print(2)',
    'an open docstring': '    def middle(self):\n        """Two.\n        return 2',
    'a name with a space': '    def mid dle(self):\n        return 2',
    'a null byte': '    \0',
  };
  for (const [name, middle] of Object.entries(unconfined)) {
    it(`fails the whole file for ${name}`, async () => {
      const { errors, results } = await outcomes(between(middle));
      expect(results).to.equal('not-compiled');
      expect(errors).to.have.length(1);
    });
  }

  it('does not let a stub swallow a line of the program', async () => {
    const { run } = await load({ 'main.py': 'print(1)\ndef unused():\n    return 2\n print(3)\n' });
    expect((await run('Main')).fault.status).to.equal('not-compiled');
  });

  it("lists every error in Python's words, also where no part reaches", async () => {
    const { errors, run } = await load({
      'main.py': 'def a():\n    return 1 +\ndef b():\n    return 2 +\nprint("fine")\n',
      'unused.py': 'x = = 1\n',
    });
    expect(errors.map(({ file, line }) => `${file}:${line}`)).to.eql([
      'main.py:2',
      'main.py:4',
      'unused.py:1',
    ]);
    expect(errors[2]).to.eql({
      file: 'unused.py',
      line: 1,
      column: 5,
      message: 'SyntaxError: invalid syntax',
      source: 'x = = 1',
    });
    expect(await run('Main')).to.eql({ exited: 0, stdout: 'fine\n' });
  });

  it('refuses code that is nested too deeply, and builds the other files', async () => {
    const { errors, call } = await load({
      'deep.py': `x = ${'('.repeat(5000)}${')'.repeat(5000)}\n`,
      'long.py': `def f(): return ${Array(1200).fill('len("a")').join(' + ')}\n`,
    });
    expect(errors.map(({ file }) => file)).to.eql(['deep.py']);
    expect(await call('Long', 'f')).to.eql({ value: 1200 });
  });

  it('never changes what a method gives, whichever character breaks the file', async () => {
    const text = between(
      '    def middle(self):\n        """Two."""\n        for x in [2]:\n            return x',
    );
    const { executable } = await findInterpreter();
    const slip = fc.tuple(
      fc.nat(text.length - 1),
      fc.constantFrom('', ' ', '(', '"', ':', '\t', '\n'),
    );
    const seen = { confined: 0, wholeFile: 0 };
    for (const [at, typed] of fc.sample(slip, { seed: 1, numRuns: 40 })) {
      const broken = text.slice(0, at) + typed + text.slice(typed === '' ? at + 1 : at);
      const { errors, results } = await outcomes(broken);
      const plain = spawnSync(executable, ['-c', 'compile(open(0).read(), "sums.py", "exec")'], {
        input: broken,
      });
      expect(errors.length > 0, broken).to.equal(plain.status !== 0);
      if (errors.length === 0) continue;
      if (!Array.isArray(results)) {
        expect(results, broken).to.equal('not-compiled');
        seen.wholeFile++;
        continue;
      }
      // One slip costs one method, and the others give what they did.
      const lost = results.filter((result, index) => result !== index + 1);
      expect(lost, broken).to.have.length(1);
      expect(lost[0], broken).to.be.oneOf(['not-compiled', 'not-found']);
      seen.confined++;
    }
    expect(seen.confined).to.be.at.least(10);
    expect(seen.wholeFile).to.be.at.least(3);
  });
});

describe('Python: syntax of a later version', () => {
  needs('python');
  const load = usePython();
  const NEWER: [minor: number, text: string][] = [
    [10, 'match 1:\n    case 1: pass'],
    [11, 'try: pass\nexcept* ValueError: pass'],
    [11, 'def f(*args: *Ts): pass'],
    [12, 'def first[T](items: list[T]) -> T:\n    return items[0]'],
    [12, 'class Box[T]:\n    pass'],
    [12, 'type Pair = tuple[int, int]'],
    [12, 'def f(d):\n    return f"{d["key"]}"'],
    [12, 'def f(d):\n    return f"{\'\\n\'.join(d)}"'],
    [12, 'def f(d):\n    return f"{d +\n 1}"'],
    [13, 'class Box[T = int]:\n    pass'],
    [14, 'greeting = t"Hello {1}"'],
    [14, 'try: pass\nexcept ValueError, TypeError: pass'],
  ];

  for (const [minor, text] of NEWER) {
    it(`is refused before 3.${minor}, naming both versions: ${JSON.stringify(text)}`, async () => {
      const { version } = await findInterpreter();
      const outcome = await load({ 'new.py': `${text}\n` }).catch((error) => error);
      if (Number(version.split('.')[1]) >= minor) return expect(outcome.errors).to.eql([]);
      expect(outcome).to.be.instanceOf(GraderFault);
      expect(outcome.message)
        .to.contain(`Python 3.${minor} syntax`)
        .and.contain(`Python ${version} is in use`);
    });
  }

  it('is not seen in a mistake that looks like it', async () => {
    const mistakes = [
      'def f[x]:\n    pass',
      'print(f"{name")',
      'print(f"{d["key"}")',
      'try: pass\nexcept ValueError, error: pass',
      'type = = 1',
      'print "a[*b]" +',
    ];
    const { errors } = await load(
      Object.fromEntries(mistakes.map((text, at) => [`m${at}.py`, `${text}\n`])),
    );
    expect(errors).to.have.length(mistakes.length);
  });
});
