import { expect } from 'chai';
import { conceal } from '../../graders/model/conceal';
import { call, exerciseFile, expectScore, gradeCases, inEachLanguage, onScreen } from './support';

const cases = [
  call('Calc.add', [2, 3], 5, { points: 4 }),
  call('Calc.half', [8], 4, { points: 3 }),
  call('Shop.price', [], 7, { points: 2 }),
];

inEachLanguage('Code that does not compile', (language) => {
  const { pick, file } = language;
  const calcWith = (half: string, firstLine = '') => ({
    [file('Calc')]: pick({
      java: `${firstLine}\npublic class Calc {\n  static int half(int n) {\n    return ${half};\n  }\n  static int add(int a, int b) {\n    return a + b;\n  }\n}`,
      typescript: `${firstLine}\nexport class Calc {\n  static half(n: number) {\n    return ${half};\n  }\n  static add(a: number, b: number) {\n    return a + b;\n  }\n}`,
      python: `${firstLine}\n\ndef half(n):\n    return ${half}\n\ndef add(a, b):\n    return a + b\n`,
    }).replace(/^\n/, pick({ java: '//\n', typescript: '//\n', python: '#\n' })),
  });
  const shop = {
    [file('Shop')]: pick({
      java: 'public class Shop { static int price() { return 7; } }',
      typescript: 'export const price = () => 7;',
      python: 'def price(): return 7',
    }),
  };
  const wreck = 'Dear teacher, ) I could not finish ( this one.';
  const gradeWith = (files: Record<string, string>, compileErrors: unknown = 'partial') =>
    gradeCases(files, cases, {
      exercise: exerciseFile(language, [file('Calc'), file('Shop')], { compileErrors }),
    });

  for (const [slip, half] of Object.entries({
    'a missing operand': 'n / ',
    'an unclosed bracket': '(n / 2',
    'an unclosed string': '"n / 2',
  })) {
    it(`fails only the method with ${slip}, and shows the compiler's message`, async () => {
      const result = await gradeWith({ ...calcWith(half), ...shop });
      expectScore(result, '6/9', ['passed', 'not-compiled', 'passed']);
      const [error] = result.compileErrors;
      expect(error).to.include({ file: file('Calc'), line: 4 });
      expect(onScreen(result)).to.include(error.message.split('\n')[0].slice(0, 30));
    });
  }

  it('fails only what needs an import that does not resolve', async () => {
    const [firstLine, half] = pick({
      java: ['import org.nowhere.Halves;', 'Halves.of(n)'],
      typescript: [`import { halve } from './Halves';`, 'halve(n)'],
      python: ['from halves import halve', 'halve(n)'],
    });
    const result = await gradeWith({ ...calcWith(half, firstLine), ...shop });
    expectScore(result, '6/9');
    expect(onScreen(result)).to.match(/halves|nowhere/i);
  });

  it('fails only what reaches a wrecked or absent file', async () => {
    const wrecked = await gradeWith({ ...calcWith('n / 2'), [file('Shop')]: wreck });
    expectScore(wrecked, '7/9', ['passed', 'passed', 'not-compiled']);
    expectScore(await gradeWith(calcWith('n / 2')), '7/9', ['passed', 'passed', 'not-found']);
  });

  it("takes the exercise's penalty once, or everything", async () => {
    const files = { ...calcWith('n / '), ...shop };
    const penalised = await gradeWith(files, { penalty: 1.5 });
    expectScore(penalised, '4.5/9');
    expect(penalised.compilePenalty).to.equal(1.5);
    expectScore(await gradeWith(files, { penalty: 50 }), '0/9');
    expectScore(await gradeWith(files, 'zero'), '0/9');
  });

  it('takes nothing for a broken extra file that no part reaches', async () => {
    const files = { ...calcWith('n / 2'), ...shop, [file('Scratch')]: wreck };
    expectScore(await gradeWith(files, 'zero'), '9/9');
  });

  it('shows the error even if only a hidden case reaches it', async () => {
    const result = conceal(await gradeCases(calcWith('n / '), [{ ...cases[1], hidden: true }]));
    expectScore(result, '0/3');
    expect(onScreen(result)).to.include(`${file('Calc')}:4`);
  });
});
