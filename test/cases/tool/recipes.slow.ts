import { expect } from 'chai';
import { needs, needsPackages } from '../../support/needs';
import { placesIn, placesOf, recipe } from './recipes';

describe('the recipe', function () {
  this.timeout(900_000);
  needs('linux');

  it('for ESLint gives the findings of ESLint', async () => {
    const clean = 'export const isEmpty = (count: number) => count === 0;\n';
    const { grade, alone } = await recipe('cart', { 'solutions/cart/typescript/Cart.ts': clean });
    const untidy = 'var unused = 1;\nexport const isEmpty = (count: any) => count == 0;\n';
    const { output } = alone('ln -s "$PACKAGES" . && eslint Cart.ts', { 'Cart.ts': untidy });
    const expected = placesIn(output, /^ +(\d+):\d+ .* (\S+)$/gm);
    expect(expected).to.have.length(4);

    const work = {
      'Cart.ts': `/* eslint-disable */ ${untidy}`,
      'eslint.config.js': 'module.exports = [{}];',
    };
    const result = await grade(work);
    expect(placesOf(result)).to.eql(expected);
    expect(result.score).to.equal(3);
    expect((await grade({ 'Cart.ts': clean })).score).to.equal(5);
  });

  it('for Checkstyle gives the findings of Checkstyle', async () => {
    needsPackages('java');
    const clean = 'class Counter {\n  int next(int n) { return n + 1; }\n}\n';
    const { grade, alone } = await recipe('counter', {
      'solutions/counter/java/Counter.java': clean,
    });
    const untidy =
      'class Counter {\n  int Next(int n) {\n    if (n < 0) return 0;\n    return n + 1;\n  }\n}\n';
    const command = 'java com.puppycrawl.tools.checkstyle.Main -c checkstyle.xml Counter.java';
    const expected = placesIn(
      alone(command, { 'Counter.java': untidy }).output,
      /java:(\d+):.* \[(\w+)\]$/gm,
    );
    expect(expected).to.have.length(2);

    const result = await grade({
      'Counter.java': untidy,
      'checkstyle.xml': '<module name="Checker"/>',
    });
    expect(placesOf(result)).to.eql(expected);
    expect(result.score).to.equal(4);
    expect((await grade({ 'Counter.java': clean })).score).to.equal(5);
    const broken = await grade({ 'Counter.java': 'class Counter { int next( }' });
    expect([broken.score, broken.parts[0].status]).to.eql([0, 'not-compiled']);
  });

  it('for Valgrind passes what Valgrind passes', async () => {
    needs('cc', 'valgrind');
    const shout = (size, end) => `#include <stdio.h>\n#include <stdlib.h>
      int main(void) { char *line = malloc(${size}); fgets(line, 80, stdin); puts(line); line[0] = 0; ${end} }`;
    const right = shout(80, 'free(line);');
    const { grade, alone } = await recipe('shout', { 'solutions/shout/c/shout.c': right });
    const command =
      'cc shout.c && valgrind --leak-check=full --error-exitcode=1 ./a.out < words.txt';
    const scores = [];
    for (const code of [
      right,
      shout(80, 'line = 0;'),
      shout(2, 'free(line);'),
      shout(80, 'abort();'),
    ]) {
      scores.push(
        (await grade({ 'shout.c': code, '.valgrindrc': '--undef-value-errors=no' })).score,
      );
      expect(scores.at(-1)).to.equal(alone(command, { 'shout.c': code }).status === 0 ? 5 : 0);
    }
    expect(scores).to.eql([5, 0, 0, 0]);
    expect((await grade({ 'shout.c': shout(80, 'for (;;);') })).parts[0].status).to.equal(
      'timeout',
    );
  });

  it('for okpy gives the total of ok --score', async () => {
    needsPackages('python');
    const question = (name, points, ...calls) => {
      const suite = (code) => ({
        type: 'doctest',
        setup: '>>> from hw01 import *',
        cases: [{ code }],
      });
      return `test = ${JSON.stringify({ name, points, suites: calls.map(suite) })}`;
    };
    const homework = (square, sign) => `def square(n):\n    ${square}\ndef sign(n):\n    ${sign}\n`;
    const right = homework('return n * n', 'return (n > 0) - (n < 0)');
    const { grade, alone } = await recipe('hw01', {
      'solutions/hw01/python/hw01.py': right,
      'fixtures/hw01/hw01.ok': JSON.stringify({
        name: 'Homework 1',
        endpoint: '',
        src: ['hw01.py'],
        tests: { 'tests/s*.py': 'ok_test' },
        protocols: ['scoring'],
      }),
      'fixtures/hw01/tests/square.py': question('square', 2, '>>> square(3)\n9'),
      'fixtures/hw01/tests/sign.py': question('sign', 3, '>>> sign(5)\n1', '>>> sign(-5)\n-1'),
    });
    const scores = [];
    for (const code of [
      right,
      homework('return n * n', 'return 1'),
      homework('while True: pass', 'return n // 5'),
      'def square(',
    ]) {
      const { output } = alone('PYTHONPATH=.:$PYTHONPATH ok --local --timeout 2 --score', {
        'hw01.py': code,
      });
      scores.push((await grade({ 'hw01.py': code, 'mine.ok': '{}' })).score);
      expect(scores.at(-1), output).to.equal(Number(/Total: (\S+)/.exec(output)?.[1]));
    }
    expect(scores).to.eql([5, 3.5, 3, 0]);
  });

  it('for check50 gives a point for each check that check50 passes', async () => {
    needsPackages('python');
    const right = 'print("hello,", input("Name? "))\n';
    const greets = (name) =>
      `@check50.check(exists)\ndef greets_${name}():\n    """greets ${name}"""\n    check50.run("python3 hello.py").stdin("${name}").stdout("hello, ${name}").exit(0)\n`;
    const { grade, alone } = await recipe('hello', {
      'solutions/hello/python/hello.py': right,
      'fixtures/hello/checks.py': `import check50\n@check50.check()\ndef exists():\n    """hello.py exists"""\n    check50.exists("hello.py")\n${greets('Ada')}${greets('Bo')}`,
    });
    const scores = [];
    for (const code of [
      right,
      'input("Name? ")\nprint("hello, Ada")\n',
      'while True: pass\n',
      'print(',
    ]) {
      const { output } = alone('check50 --dev checks --output ansi', { 'hello.py': code });
      scores.push((await grade({ 'hello.py': code })).score);
      expect(scores.at(-1), output).to.equal(output.match(/:\) /g)?.length);
    }
    expect(scores).to.eql([3, 2, 1, 1]);
  });
});
