import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { conceal } from '../../graders/model/conceal';
import { classroom } from '../classwork/support';
import { canariesIn, calcCourse, refusalOf, studentPackOf, textsOf } from '../pack/support';
import { grade, statuses } from '../support/grade';
import { needs } from '../support/needs';

const BOX = `export class Box {
  static made = 0;
  items: unknown[] = [];
  constructor(public label: string) {
    Box.made++;
    if (label.startsWith('bad')) throw new RangeError('no ' + label);
    if (label.startsWith('exit')) process.exit(1);
  }
  add(item: unknown) { return this.items.push(item); }
  count(_: unknown) { return Box.made; }
}`;

function table(setup: string, [visible, hidden] = ['open', 'secret'], call = 'shelf.count') {
  const rows = [
    { args: [{ expr: visible }], returns: 0 },
    { args: [{ expr: hidden }], returns: 0, hidden: true },
  ];
  return JSON.stringify([
    { name: 'A', setup: `const shelf = new Box('shelf')\n${setup}`, call, rows },
  ]);
}

describe('what a set-up builds for a hidden row', () => {
  const OPEN = "const open = new Box('open');";
  const SETUPS: Record<string, Parameters<typeof table>> = {
    'an object': [`${OPEN} const secret = new Box('CANARY');`],
    'later calls': [
      `${OPEN} let secret; secret = new Box('b'); for (const n of [1, 2]) secret.add('CANARY');`,
    ],
    'its parts': [
      `${OPEN} const part = new Box('CANARY'); part.add('CANARY'); const secret = [part];`,
    ],
    'a value from a shared object': [`${OPEN} const secret = shelf.add('CANARY');`],
    'one statement for both': ["const open = new Box('open'), secret = new Box('CANARY');"],
    'a helper': [
      `${OPEN} const secret = new Box('b'); function fill() { secret.add('CANARY') } fill()`,
    ],
    'an item of a list': [
      "const all = ['a', 'CANARY'].map((s) => new Box(s));",
      ['all[0]', 'all[1]'],
    ],
    'what a called function picks': [
      "const all = [new Box('a'), new Box('CANARY')]; const pick = (i) => all[i].count(0);",
      ['0', '1'],
      'pick',
    ],
    'an exception': [`${OPEN} const secret = new Box('bad CANARY');`],
    'an exit': [`${OPEN} const secret = new Box('exit CANARY');`],
  };
  for (const [name, setup] of Object.entries(SETUPS)) {
    it(`is told only in the hidden row: ${name}`, async () => {
      const result = await grade({ 'Box.ts': BOX }, { cases: table(...setup) });
      expect(statuses(result)).not.to.include('passed');
      expect(JSON.stringify(result.cases[0].parts[1])).to.include('CANARY');
      expect(JSON.stringify(conceal(result))).not.to.include('CANARY');
    });
  }

  it('still runs for a visible row, whose failure is told from a run without it', async () => {
    const setup = `const make = (s) => new Box(s); const open = make('open'); open.add(1);
      const secret = make('CANARY'); secret.add(2); shelf.add(3);`;
    const [visible] = (await grade({ 'Box.ts': BOX }, { cases: table(setup) })).cases[0].parts;
    expect(visible).to.include({ call: 'box.count(box2)', actual: '2' });
    expect(visible.steps).to.eql([
      'const box = new Box("shelf");',
      'const box2 = new Box("open");',
      'box2.add(1);',
      'box.add(3);',
    ]);
  });

  describe('when the code keeps what it is given', () => {
    const setup = `${OPEN} const secret = new Box('CANARY');`;
    const keeping = (count: string) => ({
      'Box.ts': BOX.replace(
        'Box.made++;',
        'Box.made++; (globalThis.kept ??= []).push(label); console.log(label);',
      ).replace('return Box.made', count),
    });
    const WAYS = {
      returned: 'return kept.join()',
      printed: 'console.log(kept); console.error(kept); return 1',
      thrown: 'throw new Error(kept.join())',
      'used as the name of a class': 'return new ({ [kept.at(-1)]: class {} })[kept.at(-1)]()',
    };
    for (const [way, count] of Object.entries(WAYS)) {
      it(`cannot be ${way} in a visible row`, async () => {
        const result = await grade(keeping(count), { cases: table(setup) });
        const [visible, hidden] = result.cases[0].parts;
        expect(visible.printed).to.match(/^shelf\nopen\n/);
        expect(hidden.printed).to.include('CANARY');
        expect(JSON.stringify(conceal(result))).not.to.match(/canary/i);
      });
    }

    it('cannot be left in a file for the run that explains', async () => {
      needs('bubblewrap');
      const saving = `const fs = require('fs');
        const paths = ['kept', require('os').tmpdir() + '/also-kept'];
        for (const path of paths) fs.appendFileSync(path, kept.join());
        return paths.map((path) => fs.readFileSync(path, 'utf8')).join(' ')`;
      const result = await grade(keeping(saving), { cases: table(setup) });
      expect(result.cases[0].parts[0].actual).to.equal('"shelf,open shelf,open"');
    });

    it('gives the status alone where the row passes without it, or cannot do without', async () => {
      const files = keeping('return kept.length > 2 ? kept.join() : 0');
      for (const cases of [table(setup), table(...SETUPS['an item of a list'])]) {
        const [visible] = (await grade(files, { cases })).cases[0].parts;
        expect(visible).to.have.keys('name', 'status', 'message').and.include({ status: 'failed' });
        expect(visible.message).to.include('apart from the set-up of hidden rows');
      }
    });
  });

  it("is in none of a student's files", async () => {
    needs('bubblewrap');
    const room = classroom({
      'exercises/sample/exercise.yaml': 'languages: { typescript: { files: [Box.ts] } }',
      'fixtures/sample/cases.yaml': table(...SETUPS['an object']),
      'solutions/sample/typescript/Box.ts': BOX.replace('return Box.made', 'return 0'),
      'work/jo/Box.ts': BOX,
    });
    await room.run('grade', 'sample', 'work', '--out', 'out');
    const formats = ['junit', 'tap', 'markdown', 'prairielearn', 'exercism'];
    const options = formats.flatMap((format) => [`--${format}`, `out/feedback/${format}`]);
    const { stdout } = await room.run('check', 'sample', 'work/jo', ...options);
    const files = readdirSync(join(room.cwd, 'out/feedback'))
      .map((name) => `out/feedback/${name}`)
      .filter((path) => statSync(join(room.cwd, path)).isFile());
    expect(files.length).to.be.above(formats.length);
    for (const text of [stdout, ...files.map(room.read)])
      expect(text).to.include('box.count(box2)').and.not.include('CANARY');
  });

  describe('in a pack', () => {
    const courseFor = (setup: string, count: string) =>
      calcCourse({
        exercise: 'languages: { typescript: { files: [Box.ts] } }',
        cases: table(setup),
        course: { 'solutions/sample/typescript/Box.ts': BOX.replace('return Box.made', count) },
      });
    const setup = `const size = 2; ${OPEN} open.add(size)
      const secret = new Box('CANARY'); secret.add(size); secret.add('CANARY');`;

    it('is left out', async () => {
      const pack = await studentPackOf(courseFor(setup, 'return 0'));
      expect(canariesIn(pack)).to.eql([]);
      expect(textsOf(pack)['fixtures/sample/cases.yaml']).to.include('open.add(size)');
    });

    it('stops the packing if a visible row depends on it', async () => {
      const refusal = await refusalOf(courseFor(setup, 'return Box.made - 3'));
      expect(refusal).to.include('do not work without what is hidden');
    });
  });
});
