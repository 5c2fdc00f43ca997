import { expect } from 'chai';
import fc from 'fast-check';
import { methodsOf } from '../../graders/analysis/methods';
import { Resubmission } from '../../graders/classwork/follow-lines';
import { readPlace, writePlace } from '../../graders/model/place';

const fileOf = (lines: string[], path = 'a.py') => [{ path, bytes: Buffer.from(lines.join('\n')) }];

describe("a mark's lines", () => {
  it('are read back as they were written', () => {
    const count = fc.option(fc.integer({ min: 1, max: 99 }), { nil: undefined });
    const files = fc.constantFrom('Rook.java', 'my work/a, b.ipynb', 'at 12:30.txt', 'Makefile');
    const property = fc.property(files, count, count, count, (file, cell, line, more) => {
      const place = JSON.parse(
        JSON.stringify({ file, cell, line, endLine: line && more && line + more }),
      );
      expect(readPlace(writePlace(place))).to.deep.equal(place);
    });
    fc.assert(property, { seed: 18 });
    for (const text of ['23', '2-3', 'a.py:0', 'a.py:5-2', 'a.py:x', 'a.py:'])
      expect(readPlace(text), text).to.equal(undefined);
  });

  it('follow the same text through any edit, and never land on other text', () => {
    const lines = fc.array(fc.constantFrom('}', 'x += 1', '', 'return x', 'if x:'), {
      maxLength: 12,
    });
    const property = fc.property(lines, lines, lines, lines, fc.nat(), (a, b, c, d, pick) => {
      const [before, after] = [
        [...a, 'only once', ...b],
        [...c, '    only once', ...d],
      ];
      const resubmission = new Resubmission(fileOf(before), fileOf(after, 'src/a.py'));
      expect(resubmission.follow({ file: 'a.py', line: a.length + 1 })).to.deep.equal({
        file: 'src/a.py',
        line: c.length + 1,
      });
      const index = pick % before.length;
      const place = resubmission.follow({ file: 'a.py', line: index + 1 });
      if (place) expect(after[place.line - 1].trim()).to.equal(before[index]);
    });
    fc.assert(property, { seed: 18, numRuns: 300 });
  });

  it('follow a blank line, where the code around it is the same', () => {
    const resubmission = new Resubmission(fileOf(['a', '', 'b']), fileOf(['new', 'a', '', 'b']));
    expect(resubmission.follow({ file: 'a.py', line: 2 })).to.deep.equal({ file: 'a.py', line: 3 });
  });
});

describe("a method's structure", () => {
  const structureOf = async (grammar: string, code: string) => {
    const methods = await methodsOf(grammar, grammar === 'java' ? `class A { ${code} }` : code);
    expect(methods, code).to.have.length(1);
    return methods[0].words.map(({ text }) => text).join(' ');
  };
  const SAME = [
    [
      'java',
      'int f(int[] a) { int t = 0; for (int x : a) t += x; return t; }',
      'public int g(final int[] all) { /* sum */ int s = 0; for (int n : all) { s += n; } return (s); }',
    ],
    [
      'python',
      'def f(a, b=1):\n  for i, j in a:\n    t = i.x\n  return t',
      'def g(p: list, q: int = 1) -> int:\n  """Doc."""\n  for k, m in p:\n    u = k.x\n  return u',
    ],
    [
      'typescript',
      'function f(a) { let t = a.map(x => x); return "a"; }',
      "function g(b: number[]): string { const u = b.map((y) => y); return 'a' }",
    ],
    ['cpp', 'int f(int a) { int t = a; return t; }', 'int g(int b) { int u = b; return u; }'],
  ];
  const DIFFERENT = [
    [
      'java',
      'int f(int a, int b) { return (a + b) * 2; }',
      'int f(int a, int b) { return a + b * 2; }',
    ],
    ['java', 'int f(int a, int b) { return a - b; }', 'int f(int a, int b) { return b - a; }'],
    [
      'java',
      'int f(int a) { return Math.min(a, LOW); }',
      'int f(int a) { return Math.max(a, LOW); }',
    ],
    [
      'python',
      'def f(a):\n  for x in a:\n    g(x)\n    return 1',
      'def f(a):\n  for x in a:\n    g(x)\n  return 1',
    ],
    ['typescript', 'function f(a) { return a < WHITE; }', 'function f(a) { return a < BLACK; }'],
  ];

  it('leaves out layout, comments and the names of variables', async () => {
    for (const [grammar, one, other] of SAME)
      expect(await structureOf(grammar, one)).to.equal(await structureOf(grammar, other));
  });

  it('keeps all that the code does', async () => {
    for (const [grammar, one, other] of DIFFERENT)
      expect(await structureOf(grammar, one)).not.to.equal(await structureOf(grammar, other));
  });
});
