import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import type { GroupMember, MarkContent, ScoreMove } from '../../graders/model/marking';
import { needs } from '../support/needs';
import { ADA, at, CASES, closePages, gradedRoom, refusalOf } from './support';

const CASES_FILE = 'fixtures/sample/cases.yaml';
const [UNCLEAR, REPEATED] = ['Unclear name', 'Repeated code'];

describe('marking on the page', () => {
  needs('bubblewrap');
  afterEach(closePages);

  it('saves each action before it answers, undoes it, and leaves what grade would write', async () => {
    const room = await gradedRoom();
    rmSync(join(room.cwd, 'out/.cache'), { recursive: true });
    const page = await room.open();
    expect((await page.state()).outputs.state).to.equal('current');

    await page.mark('4101', { points: 10 });
    const action = {
      type: 'mark',
      key: 'once',
      student: '4101',
      mark: { case: 'Style', item: UNCLEAR, place: at(4) },
    } as const;
    const given = await page.act(action);
    expect(room.read('marks/sample/ann.csv')).to.include('4101,Style,Unclear name,Sums.ts:4,');
    expect(given.rows).to.deep.equal([
      {
        id: '4101',
        name: 'Lovelace, Ada',
        status: 'graded',
        score: 15,
        earned: 15,
        progress: { Style: 'marked' },
      },
    ]);
    expect((await page.act(action)).undo).to.equal(given.undo);
    const undone = await page.undo(given);
    expect(undone.work.marks.map(({ points }) => points)).to.deep.equal([10]);
    const [{ id }] = (await page.undo(undone)).work.marks;
    expect(await refusalOf(page.undo(given))).to.include('already undone');
    await page.act({
      type: 'edit',
      student: '4101',
      id,
      mark: { ...action.mark, comment: '=t?\r\n"ß", no' },
    });
    expect(await refusalOf(page.act({ type: 'remove', student: '4101', id }))).to.include('gone');

    await page.mark('4102', { item: REPEATED });
    await page.mark('4103', { case: 'Sums', adjust: 1 });
    await page.mark('4105', { case: undefined, points: 5 });
    await page.act({
      type: 'edit-item',
      case: 'Style',
      name: REPEATED,
      to: { name: 'Copied', points: -3 },
    });
    const saved = room.read('marks/sample/ann.csv');
    for (const [mark, message] of [
      [{ points: 11 }, 'more than the 10 points'],
      [{ item: 'Tidy' }, 'has no item "Tidy"'],
      [{ comment: 'Far', place: at(99) }, 'has no Sums.ts:99'],
      [{ place: at(1) }, 'A mark needs'],
    ] as const)
      expect(await refusalOf(page.mark('4104', mark))).to.include(message);
    expect(room.read('marks/sample/ann.csv')).to.equal(saved);

    const { outputs, comments, students } = await page.settled();
    expect(outputs).to.deep.equal({ state: 'current' });
    expect(comments).to.deep.equal([{ text: '=t?\n"ß", no', case: 'Style', uses: 1 }]);
    expect(room.scores()).to.deep.equal([15, 13, null, null, 5]);
    expect(students.map(({ score }) => score)).to.deep.equal(room.scores());
    expect(room.read('out/gradebook.csv')).to.match(/4102.*,13/);
    expect((await page.student('4101')).result).to.deep.equal(room.results()[4101]);
    const regraded = room.copy();
    await regraded.grade('--no-cache');
    expect(room.outputs()).to.deep.equal(regraded.outputs());
  });

  it("moves no score when an item's comment is reworded", async () => {
    const page = await (await gradedRoom()).open();
    const mark = { case: 'Style', item: REPEATED, place: at(4) };
    const [{ id }] = (await page.mark('4101', { ...mark, comment: 'Twise.' })).work.marks;
    await page.mark('4101', { points: 3 });
    const edit = {
      type: 'edit',
      student: '4101',
      id,
      mark: { ...mark, comment: 'Twice.' },
    } as const;
    const { work } = await page.act(edit);
    expect(work.marks.flatMap(({ comment }) => comment ?? [])).to.deep.equal(['Twice.']);
    expect(work.row.score).to.equal(9);
  });

  it('writes no score from outcomes that are out of date', async () => {
    const room = await gradedRoom();
    const page = await room.open();
    const before = room.outputs();
    room.write({
      [CASES_FILE]: CASES.replace('args: [[]], returns: 0', 'args: [[4]], returns: 4'),
    });
    expect((await page.mark('4103', { points: 10 })).rows[0].score).to.equal(null);
    expect((await page.settled()).outputs.error).to.include('"katabook grade" applies them');
    expect(room.outputs()).to.deep.equal(before);
    await room.grade();
    expect((await page.scores())[2]).to.equal(16);
  });

  it("previews a new price, and has every marker's rows follow a new name", async () => {
    const room = await gradedRoom();
    room.write({
      'marks/sample/bob.csv': `student,case,item\n4103,Style,${UNCLEAR}\n4104,Style,${REPEATED}\n`,
    });
    const page = await room.open();
    const edit = {
      type: 'edit-item',
      case: 'Style',
      name: UNCLEAR,
      to: { name: 'Vague: name', points: -1.5, most: 2 },
    } as const;
    expect(await page.ask<ScoreMove[]>('api/preview', edit)).to.deep.equal([
      { student: '4103', before: 9, after: 8.5 },
    ]);
    expect(room.read(CASES_FILE)).to.equal(CASES);
    const edited = await page.act(edit);
    expect(room.read(CASES_FILE)).to.include(
      '{ name: "Vague: name", points: -1.5, most: 2, formerly: [Unclear name] } # agreed in May',
    );
    expect((await page.student('4103')).marks[0]).to.include({ item: 'Vague: name', mine: false });
    await page.undo(edited);
    expect(room.read(CASES_FILE)).to.equal(CASES);

    const added = await page.act({
      type: 'add-item',
      case: 'Style',
      item: { name: 'Long', points: -4 },
    });
    await page.mark('4101', { item: 'Long' });
    expect(await refusalOf(page.undo(added))).to.include('has been given since');
    room.write({ [CASES_FILE]: CASES });
    const { problems, students } = await page.state();
    expect(problems.join()).to.include('ann.csv:2: "Style" has no item "Long"');
    expect(students[0].score).to.equal(null);
  });

  it('asks only for the files of the languages that the work may be in', async () => {
    const room = await gradedRoom();
    room.write({
      'exercises/sample/exercise.yaml':
        'title: Sums\nlanguages: { typescript: { files: [Sums.ts] }, java: { files: [Sums.java] } }',
    });
    const page = await room.open();
    const asked = async () => (await page.student('4101')).choices.files.map(({ name }) => name);
    expect(await asked()).to.deep.equal(['Sums.ts']);
    await page.act({ type: 'choose', student: '4101', language: 'java' });
    expect(await asked()).to.deep.equal(['Sums.java']);
  });

  it("marks a group on each member's own lines, and lets a member out", async () => {
    const room = await gradedRoom();
    const page = await room.open();
    const { groups, order } = await page.groups();
    const [failure, structure] = ['failure', 'structure'].map((kind) =>
      groups.find((each) => each.kind === kind),
    );
    const placesIn = (members: GroupMember[]) =>
      members.map(({ student, place }) => [student, place]);
    expect(groups).to.have.length(2);
    expect(placesIn(failure.members)).to.deep.equal([
      ['4103', at(3)],
      ['4104', at(5)],
    ]);
    expect(placesIn(structure.members)).to.deep.equal([
      ['4101', at(3, 7)],
      ['4102', at(4, 12)],
    ]);
    expect(Math.abs(order.indexOf('4103') - order.indexOf('4104'))).to.equal(1);
    const query = { group: structure.id, student: '4101', place: at(5) };
    expect(placesIn(await page.ask('api/lines', query))).to.deep.equal([
      ['4101', at(5)],
      ['4102', at(7, 9)],
    ]);

    const given = await page.mark('4102', { item: UNCLEAR, place: at(6) }, structure.id);
    expect(given.did).to.equal('Unclear name, for 2 students');
    expect((await page.mark('4101', { item: UNCLEAR }, structure.id)).did).to.include(
      '2 had it already',
    );
    await page.mark('4103', { item: REPEATED }, failure.id);
    expect((await page.student('4101')).marks[0].place).to.deep.equal(at(4));
    expect((await page.student('4104')).marks[0].place).to.deep.equal(at(5));
    await page.act({ type: 'membership', group: structure.id, student: '4101', out: true });
    await page.mark('4102', { item: REPEATED }, structure.id);
    expect(await page.scores()).to.deep.equal([null, 13, 11, 11, null]);
    expect((await page.groups()).groups.find(({ id }) => id === structure.id).out).to.deep.equal([
      '4101',
    ]);
    const [{ id }] = (await page.student('4104')).marks;
    await page.act({ type: 'remove', student: '4104', id, everyMember: true });
    expect(await page.scores()).to.deep.equal([null, 13, null, null, null]);
  });

  it("leaves a member's own points to them, and takes a group's mark off one place", async () => {
    const page = await (await gradedRoom()).open();
    const { id: group } = (await page.groups()).groups.find(({ kind }) => kind === 'structure');
    const forGroup = async (mark: MarkContent) => (await page.mark('4101', mark, group)).did;
    const both = async () => (await page.scores()).slice(0, 2);
    await page.mark('4102', { points: 3 });
    expect(await forGroup({ item: REPEATED })).to.include('for 1 student (1 kept the points');
    expect(await both()).to.deep.equal([14, 9]);

    // Points that only say "no item applies" give way to an item.
    await page.mark('4102', { points: 10 });
    await forGroup({ item: UNCLEAR, place: at(4) });
    await forGroup({ item: UNCLEAR, place: at(6) });
    expect(await both()).to.deep.equal([12, 14]);
    const { id } = (await page.student('4101')).marks.find(({ place }) => place.line === 6);
    await page.act({ type: 'remove', student: '4101', id, everyMember: true });
    expect((await page.student('4102')).marks.map(({ place }) => place)).to.deep.equal([at(6)]);

    const [left] = (await page.student('4102')).marks;
    const mark = { case: 'Style', item: UNCLEAR, place: at(6), comment: 'Of what?' };
    await page.act({ type: 'edit', student: '4102', id: left.id, mark, everyMember: true });
    expect((await page.student('4101')).marks.at(-1).comment).to.equal('Of what?');

    await page.mark('4102', { item: REPEATED });
    await page.mark('4102', { adjust: -3 });
    await forGroup({ points: 10 });
    await forGroup({ adjust: -1 });
    expect(await both()).to.deep.equal([15, 10]);
  });

  it('charges once for a wrong answer that is marked through two groups', async () => {
    const room = await gradedRoom();
    const wrong = ADA.replace('t = 0', 't = 1');
    room.write({
      'again/vargacleo_4103_90100_Sums.ts': wrong,
      'again/ramandev_4104_90101_Sums.ts': `\n${wrong}`,
    });
    await room.grade('again');
    const page = await room.open();
    const groups = (await page.groups()).groups.filter(({ members }) =>
      members.some(({ student }) => student === '4103'),
    );
    const idOf = (wanted: string) => groups.find(({ kind }) => kind === wanted).id;
    await page.mark('4103', { item: REPEATED }, idOf('failure'));
    const { did } = await page.mark('4103', { item: REPEATED, place: at(4) }, idOf('structure'));
    expect(did).to.include('2 had it already');
    expect((await page.student('4104')).marks.map(({ place }) => place)).to.deep.equal([at(4, 8)]);
  });

  it("keeps a group's marks inside the marker's share", async () => {
    const room = await gradedRoom();
    const [ann, head] = [await room.open('ann'), await room.open('head')];
    const { groups } = await head.groups();
    await head.act({ type: 'divide', markers: ['Ann', 'bob', 'cy', 'di'] });
    const { id } = (await ann.state()).students.find(({ marker }) => marker === 'ann');
    const group = groups.find(({ members }) => members.some(({ student }) => student === id));
    expect((await ann.groups()).groups).to.deep.equal([]);
    expect((await head.groups()).groups).to.deep.equal(groups);
    expect((await ann.mark(id, { item: REPEATED }, group.id)).did).to.include('for 1 student');
    expect((await ann.scores()).filter((score) => score !== null)).to.have.length(1);
  });

  it('follows unchanged lines through a resubmission, and asks about the rest', async () => {
    const room = await gradedRoom();
    const page = await room.open();
    await page.mark('4101', { item: UNCLEAR, place: at(4) });
    await page.mark('4101', { comment: 'Good.', place: at(6) });
    await page.settled();
    room.write({
      'late/lovelaceada_4101_99999_Sums.ts': `// Again.\n\n${ADA.replace('let t = 0', 'let t: number = 0')}`,
    });
    const { concerns } = (await room.grade('late', '--json')).json();
    expect(concerns.filter(({ message }) => message.includes('older submission'))).to.have.length(
      1,
    );
    expect(room.read('out/feedback/4101.txt'))
      .to.include('Sums.ts:8: "Good."')
      .and.include('Sums.ts:4 of an earlier hand-in');

    const { row, marks, files } = await page.student('4101');
    expect(row).to.deep.include({ score: 15, progress: { Style: 'changed' } });
    expect(marks.map(({ place, changed }) => [place, changed])).to.deep.equal([
      [undefined, { was: at(4), text: 'let t = 0;' }],
      [at(8), undefined],
    ]);
    expect(files[0].changed).to.deep.equal([at(1), at(6)]);
    const { work } = await page.act({ type: 'confirm', student: '4101', case: 'Style' });
    expect(work.row).to.deep.include({ score: 15, progress: { Style: 'marked' } });
    await page.close();
    expect((await room.grade()).stdout).not.to.include('older submission');
  });

  it('shows two markers their disagreement, which either settles from their own sheet', async () => {
    const room = await gradedRoom();
    const [ann, bob] = [await room.open('ann'), await room.open('bob')];
    await ann.act({ type: 'divide', markers: ['ann', 'bob'] });
    await ann.mark('4101', { item: REPEATED });
    const { work } = await bob.mark('4101', { points: 9 });
    expect(work.row).to.deep.include({ score: null, progress: { Style: 'disputed' } });
    const [{ sides }] = work.disputes;
    expect(sides.map(({ by, score }) => [by, score])).to.deep.equal([
      ['ann', 8],
      ['bob', 9],
    ]);

    const settle = (page: typeof ann, side: number) =>
      page.act({ type: 'settle', student: '4101', case: 'Style', side: sides[side].id });
    const [annBefore, apart] = [room.read('marks/sample/ann.csv'), room.copy()];
    expect((await settle(bob, 1)).rows[0].score).to.equal(15);
    expect(room.read('marks/sample/ann.csv')).to.equal(annBefore);
    // Ann, on a folder that has not synced, settles it the other way.
    await settle(await apart.open('ann'), 0);
    room.write({ 'marks/sample/ann.csv': apart.read('marks/sample/ann.csv') });
    expect((await bob.scores())[0]).to.equal(null);
    expect((await settle(ann, 0)).rows[0].score).to.equal(14);

    const { markers } = await bob.state();
    expect(markers.map(({ name, assigned, marked }) => [name, assigned, marked])).to.deep.equal([
      ['ann', 2, 1],
      ['bob', 2, 1],
    ]);
    expect(markers[0].done + markers[1].done).to.equal(1);
    await closePages();
    await room.grade();
    expect(room.scores()[0]).to.equal(14);
  });

  it('sends no name or id where names are hidden', async () => {
    const room = await gradedRoom();
    room.write({
      'marks/sample/bob.csv':
        'student,case,comment,points\n4101,,"Well done, Ada!",\n4101,,,1\n4101,,,2\nVarga,,Hi,\n',
    });
    const page = await room.open('ann', true);
    const state = await page.settled();
    const works = await Promise.all(state.students.map(({ id }) => page.student(id)));
    const { row, files } = works.find((work) => work.files.length === 2);
    const marked = await page.mark(row.id, {
      comment: 'Short',
      place: { file: files[1].path, line: 1 },
    });
    const sent = JSON.stringify([
      state,
      works,
      marked,
      await page.groups(),
      await page.ask('api/report'),
    ]);
    expect(sent).not.to.match(/\b(Ada|Ben|Cleo|Dev|Eve|S?410\d)\b|lovelace|okafor|varga|raman/i);
    expect(sent).to.include('// By [name], [name]').and.include('let t = 0;');
    expect(state.problems).to.have.length(2);
    expect(room.read('marks/sample/ann.csv')).to.include('4101,Style,lovelace_notes.md:1');
    expect(await refusalOf(page.student('4101'))).to.include('has no student');
  });
});
