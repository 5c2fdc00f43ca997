import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import fc from 'fast-check';
import { needs } from '../support/needs';
import { ADA, at, closePages, gradedRoom, pageAt } from './support';

const STUDENTS = ['4101', '4102', '4103', '4104'];
const COPY = "marks/sample/ann (Ann's conflicted copy).csv";

describe('marking at the same time', () => {
  needs('bubblewrap');
  afterEach(closePages);

  it('loses nothing of two tabs, a second server, another marker, override or a conflicted copy', async () => {
    const room = await gradedRoom();
    const [ann, again, bob] = [
      await room.open('ann'),
      await room.open('ann'),
      await room.open('bob'),
    ];
    const pages = [ann, pageAt(ann.url), again];
    const step = fc.record({
      who: fc.nat(5),
      student: fc.constantFrom(...STUDENTS),
      line: fc.integer({ min: 1, max: 5 }),
      undoes: fc.boolean(),
    });
    const [steps] = fc.sample(fc.array(step, { minLength: 60, maxLength: 60 }), {
      seed: 18,
      numRuns: 1,
    });
    const said = new Map(STUDENTS.map((id) => [id, [] as string[]]));
    const lines = new Map(STUDENTS.map((id) => [id, new Set<number>()]));

    await Promise.all(
      steps.map(async ({ who, student, line, undoes }, index) => {
        const comment = `Comment ${index}`;
        if (who === 5) {
          expect(
            (await room.override(student, '--comment', comment, '--by', 'ann')).stderr,
          ).to.equal('');
        } else if (who === 4) {
          await bob.mark(student, { comment });
        } else if (who === 3) {
          await pages[index % 3].mark(student, { item: 'Repeated code', place: at(line) });
          return void lines.get(student).add(line);
        } else {
          const reply = await pages[who].mark(student, { comment, place: at(line) });
          if (undoes) return void (await pages[who].undo(reply));
        }
        said.get(student).push(comment);
      }),
    );
    // A sync client keeps both versions, and the sheet itself goes on changing.
    cpSync(join(room.cwd, 'marks/sample/ann.csv'), join(room.cwd, COPY));
    const [first] = STUDENTS;
    await ann.mark(first, { item: 'Unclear name' });

    const expected = STUDENTS.map((id, index) => {
      const style = Math.max(0, 10 - 2 * lines.get(id).size - (id === first ? 1 : 0));
      return lines.get(id).size === 0 && id !== first ? null : style + (index < 2 ? 6 : 3);
    });
    expect((await bob.scores()).slice(0, 4)).to.deep.equal(expected);
    for (const page of [ann, again, bob]) await page.close();
    await room.grade();
    expect(room.scores().slice(0, 4)).to.deep.equal(expected);
    for (const id of STUDENTS)
      expect(room.results()[id].overrides.flatMap(({ comment }) => comment ?? [])).to.have.members(
        said.get(id),
      );
  });

  it('counts what only a conflicted copy has, and asks where the two differ', async () => {
    const room = await gradedRoom();
    const page = await room.open();
    await page.mark('4101', { item: 'Repeated code' });
    await page.mark('4102', { item: 'Repeated code' });
    const laptop = room.copy();
    const other = await laptop.open();
    await other.mark('4102', { item: 'Unclear name' });
    await other.mark('4103', { item: 'Unclear name' });
    room.write({ [COPY]: laptop.read('marks/sample/ann.csv') });
    expect(await page.scores()).to.deep.equal([14, null, 12, null, null]);

    const [{ sides }] = (await page.student('4102')).disputes;
    const side = sides.find(({ sheet }) => sheet === COPY).id;
    await page.act({ type: 'settle', student: '4102', case: 'Style', side });
    await page.mark('4102', { item: 'Unclear name', place: at(6) });
    await page.mark('4103', { item: 'Repeated code' });
    const { marks } = await page.student('4101');
    expect(marks).to.have.length(1);
    await page.act({ type: 'remove', student: '4101', id: marks[0].id });
    expect(await page.scores()).to.deep.equal([null, 12, 10, null, null]);
    expect(existsSync(join(room.cwd, COPY))).to.equal(true);
  });

  it('knows one class under the names that markers gave it while apart', async () => {
    const [room, apart] = [await gradedRoom(), await gradedRoom()];
    await apart.grade('--section', 'laptop');
    await room.override('4101', '--points', '1', '--by', 'ann');
    await apart.override('4102', '--points', '2', '--by', 'bob');
    cpSync(join(apart.cwd, 'marks'), join(room.cwd, 'marks'), { recursive: true });
    const record = room.read('marks/sample/sections/out.json');
    room.write({ 'marks/sample/sections/class (conflicted copy).json': record });
    await room.grade();
    expect(room.scores().slice(0, 2)).to.deep.equal([1, 2]);
  });

  it('gives a mark on a case to a whole team, and a total to one member', async () => {
    const room = await gradedRoom();
    room.write({
      'groups.csv': 'id,group\n4101,Pair\n4105,Pair\n',
      'pair/pair_4101_90100_Sums.ts': ADA,
    });
    const only = ['--only', '4101', '--only', '4105'];
    const { status, stderr } = await room.grade('pair', '--groups', 'groups.csv', ...only);
    expect(status, stderr).to.equal(0);
    const page = await room.open();
    const { work } = await page.mark('4105', { item: 'Repeated code', place: at(4) });
    await page.mark('4101', { case: undefined, adjust: -1 });
    expect(await page.scores()).to.deep.equal([13, null, null, null, 14]);
    await page.act({ type: 'remove', student: '4105', id: work.marks[0].id });
    expect(await page.scores()).to.deep.equal(Array(5).fill(null));
  });
});
