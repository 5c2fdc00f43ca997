import { expect } from 'chai';
import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import {
  call,
  expectScore,
  gradeCases,
  inEachLanguage,
  onDisk,
  onScreen,
  partsOf,
} from './support';

const says = (text: string, stdout: string, more = {}) => ({
  script: `Calc.say(${JSON.stringify(text)})`,
  stdout,
  ...more,
});

inEachLanguage('A failure can be seen', (language) => {
  const { pick, file } = language;
  const calc = language.sample('Calc');

  it('names a difference that is invisible, and shows it', async () => {
    const result = await gradeCases(calc, [
      says('a b  ', 'a b\n', { compare: { whitespace: 'exact' } }),
      says('a\u00a0b', 'a b'),
      says('a\u200b b', 'a b'),
      says('a\tb', 'a b'),
    ]);
    expectScore(result, '0/4');
    const names = [/space|blank/, /no-break space/i, /zero.width space/i, /tab/];
    partsOf(result).forEach(({ message }, index) => expect(message).to.match(names[index]));
    expect(onScreen(result)).not.to.match(/[\u00a0\u200b\t]/);
  });

  it('marks the right place after Greek letters and emoji', async () => {
    const result = await gradeCases(calc, [says('αβγ 😀 x', 'αβγ 😀 y'), says('αβγ 😀', 'αβγ 😁')]);
    expectScore(result, '0/2');
    expect(partsOf(result).map(({ difference }) => difference?.actual.offset)).to.eql([7, 4]);
    const lines = onScreen(result).split('\n');
    const row = lines.findLastIndex((line) => line.includes('😀 x'));
    // The emoji is two code units long and two columns wide.
    expect(lines[row + 1].lastIndexOf('^')).to.equal(lines[row].indexOf('😀 x') + 3);
  });

  it('shows a difference at character 900,000, with a little context', async () => {
    const lines = (line: string) => line.repeat(900_000 / line.length);
    const result = await gradeCases(
      calc,
      ['abcdefghi ', 'abcdefghi\n'].map((line, index) => ({
        script: `Calc.say(${JSON.stringify(line)}.repeat(90000) + 'WRONG')`,
        stdout: { file: `${index}.out` },
      })),
      {
        fixtures: {
          '0.out': `${lines('abcdefghi ')}RIGHT`,
          '1.out': `${lines('abcdefghi\n')}RIGHT`,
        },
      },
    );
    expectScore(result, '0/2');
    expect(onScreen(result).match(/RIGHT|WRONG/g)?.length).to.be.at.least(4);
    expect(onScreen(result)).to.match(/90,?001/);
    expect(JSON.stringify(result)).to.have.length.below(20_000);
  });

  it('prints escapes, HTML and workflow commands as text', async () => {
    const nasty =
      '\x1b[2J\x1b]0;title\x07\r\x9b1m\u202e<script>x</script>]]>\n::error::forged\n##[error]x';
    const { check, work } = onDisk(language, calc, [
      says(nasty, 'plain'),
      call('Calc.complain', [nasty], null),
    ]);
    const name = file('Calc-\x1b[31m<b>');
    renameSync(join(work, file('Calc')), join(work, name));
    const junit = join(work, 'junit.xml');
    const { stdout, stderr, status } = await check([
      '--junit',
      junit,
      '--file',
      `${file('Calc')}=${name}`,
    ]);
    expect(status, stdout).to.equal(1);
    expect(stdout)
      .to.match(/Total.*\b0\b.*\b2\b/)
      .and.include('forged');
    for (const report of [stdout, stderr, readFileSync(junit, 'utf8')]) {
      expect([...'\x1b\x07\r\x9b\u202e'].filter((control) => report.includes(control))).to.eql([]);
    }
    expect(stdout).not.to.match(/^\s*::error/m);
    expect(readFileSync(junit, 'utf8').replace(/<!\[CDATA\[[^]*?\]\]>/g, '')).not.to.include(
      '<script>',
    );
  });

  it('does not take a number in the prompt for the answer', async () => {
    const source = pick({
      java: `public class Twice { public static void main(String[] args) {
        System.out.print("A number from 1 to 10: ");
        System.out.println(new java.util.Scanner(System.in).nextInt() * 20); } }`,
      typescript: `const rl = require('readline').createInterface({ input: process.stdin, output: process.stdout });
        rl.question('A number from 1 to 10: ', (n) => { console.log(n * 20); rl.close(); });`,
      python: 'print(int(input("A number from 1 to 10: ")) * 20)',
    });
    const dialog = (answer: string) => ({
      run: 'Twice',
      dialog: [{ send: '5' }, { expect: answer }],
    });
    const result = await gradeCases({ [file('Twice')]: source }, ['10', '5', '100'].map(dialog));
    expectScore(result, '1/3', ['failed', 'failed', 'passed']);
  });
});
