import { expect } from 'chai';
import fc from 'fast-check';
import { outline as java } from '../../graders/languages/java/queries/outline';
import { outline as python } from '../../graders/languages/python/queries/outline';
import { parse } from '../../graders/analysis/parser';
import { outline as typescript } from '../../graders/languages/typescript/queries/outline';

describe('parsing', () => {
  it('gives the line of the first syntax error, whatever the line endings', async () => {
    for (const ending of ['\n', '\r\n', '\r']) {
      const text = ['class A {', '// note', 'int x = 1', '}'].join(ending);
      expect((await java('A.java', text)).errorLine).to.equal(3);
    }
    expect((await java('A.java', 'class A {}')).errorLine).to.equal(undefined);
  });

  it('reaches the bottom of very deep nesting', async () => {
    const deep = (open, core, close) => open.repeat(20_000) + core + close.repeat(20_000);
    const outlines = [
      await java('A.java', `class A { int x = ${deep('f(', 'Deep.x', ')')}; }`),
      await typescript('A.ts', `const x = ${deep('(a) => [', 'Deep.x', ']')};`),
      await python('a.py', `x = ${deep('[', 'Deep.x', ']')}${' + 1'.repeat(20_000)}`),
    ];
    for (const { uses } of outlines) expect(uses.map(({ name }) => name)).to.include('Deep.x');
  });

  it('gives up on too much work, and then reads the next text afresh', async () => {
    expect(await parse('java', 'class A { int x = '.padEnd(1_900_000, '1+'))).to.equal(undefined);
    expect((await java('B.java', 'class B {}')).classes.map(({ name }) => name)).to.deep.equal([
      'B',
    ]);
  });

  it('gives up on a text that the lexer would scan again and again', async () => {
    expect(await parse('python', `if a:\n  b\n${'  # c\n'.repeat(4000)}  d\n`)).to.equal(undefined);
  });

  it('reads past a long block that is commented out', async () => {
    const { uses } = await python('a.py', `if a:\n  b\n${'  # c\n'.repeat(4000)}  last("#")\n`);
    expect(uses.at(-1)).to.include({ name: 'last', line: 4003 });
  });

  it('reads any soup of tokens, with lines inside the text', async () => {
    const tokens = `class def function import from export const new return if for in try global lambda
      extends a B this self print console main require ( ) { } [ ] . , ; : = => :: * < > " ' # // @ 1 😀`;
    const soup = fc.array(fc.constantFrom(...tokens.split(/\s+/), '\n', '\n  '), {
      maxLength: 40,
      size: 'max',
    });
    const property = fc.asyncProperty(soup, async (words) => {
      const text = words.join(' ');
      for (const outline of [java, typescript, python]) {
        for (const { line } of (await outline('a', text)).uses) {
          expect(line).to.be.within(1, text.split('\n').length);
        }
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 400 });
  });
});
