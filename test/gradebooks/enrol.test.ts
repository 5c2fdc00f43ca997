import { expect } from 'chai';
import fc from 'fast-check';
import { enrol } from '../../graders/classwork/enrol';
import { BLACKBOARD, BRIGHTSPACE, CANVAS, lines, MOODLE, read, refusalOf, ROSTER } from './support';

const person = (id: string, name = id, ...aliases: string[]) => ({ id, name, aliases });
const work = (...who: Parameters<typeof person>) => ({
  people: [person(...who)],
  entry: `${who[0]}/`,
});

/** Each enrolment as "id: hand-in > row". */
function join(system: string, handIns: object[], text?: string) {
  const { enrolments, concerns } = enrol(
    { system, handIns } as never,
    text === undefined ? undefined : read(text),
  );
  return {
    enrolments,
    pairs: enrolments.map(
      ({ person, handIn, row }) =>
        `${person.id}: ${handIn?.entry ?? '-'} > ${row?.person.id ?? '-'}`,
    ),
    concerns: concerns.map(({ student, message }) => `${student?.id}: ${message}`).join('\n'),
  };
}

describe('joining a download to a gradebook', () => {
  it('is just the hand-ins, in natural order, with no gradebook', () => {
    const pair = { people: [person('s9'), person('s1')], entry: 'pair/' };
    expect(join('gradescope', [work('s10'), pair]).pairs).to.deep.equal([
      's1: pair/ > -',
      's9: pair/ > -',
      's10: s10/ > -',
    ]);
  });

  it("gives the download's id and the roster's name, and keeps those on one side only", () => {
    const { enrolments, pairs, concerns } = join(
      'canvas',
      [work('4999', 'dummydee'), work('4101', 'placeholderada')],
      CANVAS,
    );
    expect(pairs).to.deep.equal([
      '4101: 4101/ > 4101',
      '4102: - > 4102',
      '4103: - > 4103',
      '4999: 4999/ > -',
    ]);
    expect(enrolments[0].person).to.deep.equal(
      person('4101', 'Placeholder, Ada', 'S0001', 'aplace'),
    );
    expect(concerns).to.match(/^4999: 4999\/ matches no row of export.csv. It was graded.*$/);
  });

  it('goes by ids, then aliases, then the name of a folder', () => {
    const handIns = [
      work('S0001'),
      work('lab1-BSample', 'lab1-BSample', 'BSample'),
      work('cy_exa\u0308mple'),
    ];
    expect(join('folders', handIns, CANVAS)).to.deep.include({
      pairs: [
        'S0001: S0001/ > 4101',
        'cy_exa\u0308mple: cy_exa\u0308mple/ > 4103',
        'lab1-BSample: lab1-BSample/ > 4102',
      ],
      concerns: '',
    });
    expect(join('folders', [work('4102')], CANVAS.replace('S0001', '4102')).pairs).to.include(
      '4102: 4102/ > 4102',
    );
  });

  it("never takes one system's own number for another's", () => {
    expect(join('brightspace', [work('0002', 'Ada Placeholder')], BRIGHTSPACE).pairs).to.deep.equal(
      ['0002: 0002/ > 0001', '0002-2: - > 0002', '0003: - > 0003'],
    );
    expect(
      join('gradescope', [work('4102', 'Ada')], CANVAS.replace('S0001', '4102')).pairs,
    ).to.include('4102: 4102/ > 4101');
    expect(
      join('canvas', [work('4102'), work('9')], CANVAS.replace('S0001', '9')).pairs,
    ).to.include('9: 9/ > -');
    expect(refusalOf(() => join('canvas', [work('7001')], MOODLE))).to.include(
      'different assignments or systems',
    );
  });

  it('joins Brightspace by a user name where it has one', () => {
    expect(join('brightspace', [work('31001', 'A. P.', 'aplace')], BRIGHTSPACE).pairs).to.include(
      '31001: 31001/ > 0001',
    );
  });

  it('notices work that the worksheet has and the download lacks', () => {
    const { pairs, concerns } = join('moodle', [work('7001', 'Ada Placeholder')], MOODLE);
    expect(pairs).to.include('7002: - > 7002');
    expect(concerns).to.match(/^7002: export.csv says that work was handed in.*$/);
  });

  it('gives everyone one place and one id, whatever the order of the download', () => {
    const ids = fc.uniqueArray(
      fc.constantFrom('007', '7', '008', '009', 'x', 'X', 'Bo Sample', 'sample-bo', 'Ada', '008-2'),
    );
    fc.assert(
      fc.property(ids, (some) => {
        const handIns = [work('1'), ...some.map((id) => work(id))];
        const text = `${ROSTER}1,Dee Dummy\n`;
        const { enrolments, pairs, concerns } = join('folders', handIns, text);
        expect(enrolments.flatMap(({ handIn }) => handIn ?? [])).to.have.members(handIns);
        expect(new Set(enrolments.map(({ person }) => person.id)).size).to.equal(enrolments.length);
        for (const id of ['007', '008', '009']) {
          const places = enrolments.filter(({ row }) => row?.person.id === id).length;
          expect(places).to.be.oneOf(concerns.includes(`(${id})`) ? [0, 1] : [1]);
        }
        expect(join('folders', handIns.toReversed(), text).pairs).to.deep.equal(pairs);
      }),
      { seed: 1, numRuns: 100 },
    );
  });
});

describe("a group's work", () => {
  const GROUPS = lines(
    'Identifier,Full name,Group,Grade,Maximum grade,Last modified (grade)',
    'Participant 1,Al,Team_7,,10,-',
    'Participant 2,Bo,Team_7,,10,-',
    'Participant 55,Cy,Team 8,,10,-',
  );

  it('goes to each member, and never to a participant with the number of the group', () => {
    for (const group of ['Team 7', undefined]) {
      expect(join('moodle', [{ ...work('55', 'Team 7'), group }], GROUPS).pairs).to.deep.equal([
        '1: 55/ > 1',
        '2: 55/ > 2',
        '55: - > 55',
      ]);
    }
    const handIns = [work('1', 'Al'), { ...work('55', 'Team 9'), group: 'Team 9' }];
    expect(join('moodle', handIns, GROUPS).pairs).to.include.members([
      '55: 55/ > -',
      '55-2: - > 55',
    ]);
  });

  it('is found by the name of a clone', () => {
    const roster = lines('id,group_name', 'a,Red Team', 'b,Red Team', 'c,');
    expect(
      join('folders', [work('lab-red-team', 'lab-red-team', 'red-team')], roster).pairs,
    ).to.deep.equal(['a: lab-red-team/ > a', 'b: lab-red-team/ > b', 'c: - > c']);
  });

  it('goes to each submitter that the download names', () => {
    const pair = {
      people: [person('S0001', 'Ada'), person('bo@example.org', 'Bo', 'bsample')],
      entry: 'pair/',
    };
    expect(join('gradescope', [pair], BLACKBOARD).pairs).to.deep.equal([
      'S0001: pair/ > aplace',
      'bo@example.org: pair/ > bsample',
      'cexample: - > cexample',
    ]);
  });
});

describe('a join that is in doubt', () => {
  it('gives no row to a name that two students have', () => {
    const twins = BRIGHTSPACE.replace('Sample,Bo', 'Placeholder,Ada');
    const { pairs, concerns } = join('brightspace', [work('31001', 'Ada Placeholder')], twins);
    expect(pairs).to.deep.equal(['0003: - > 0003', '31001: 31001/ > -']);
    expect(concerns).to.include('Placeholder, Ada (0001) or Placeholder, Ada (0002)');
  });

  it('gives a row to neither of two hand-ins', () => {
    const { pairs, concerns } = join('folders', [work('007'), work('Placeholder, Ada')], ROSTER);
    expect(pairs).to.deep.equal([
      '007: 007/ > -',
      '008: - > 008',
      '009: - > 009',
      'Placeholder, Ada: Placeholder, Ada/ > -',
    ]);
    expect(concerns).to.include('not the only work');
  });

  it('gives no row to someone whose ids lead to two', () => {
    expect(join('gradescope', [work('S0001', 'Ada', 'bsample')], BLACKBOARD).pairs).to.deep.equal([
      'S0001: S0001/ > -',
      'cexample: - > cexample',
    ]);
  });

  it('leaves out the row of a lookalike, so that it earns no zero', () => {
    for (const name of [
      'Cy Example',
      'cyexample',
      'Cyrus Exämple',
      'Cy Q. Exämple',
      'Cy Exampel',
      'final_009',
      'cy',
    ]) {
      const { pairs, concerns } = join('folders', [work('007'), work(name)], ROSTER);
      expect(pairs, name).to.deep.equal([
        '007: 007/ > 007',
        '008: - > 008',
        `${name}: ${name}/ > -`,
      ]);
      expect(concerns).to.include('may be the work of Cy Exämple (009)');
    }
  });

  it('does not doubt ids that merely run in sequence', () => {
    const roster = lines('id', 'student11', 'student12');
    expect(join('folders', [work('student11'), work('student21')], roster).pairs).to.include(
      'student12: - > student12',
    );
  });

  it('names lost leading zeros', () => {
    const { pairs, concerns } = join(
      'folders',
      [work('007'), work('008')],
      ROSTER.replace('007', '7'),
    );
    expect(pairs).to.deep.equal(['007: 007/ > -', '008: 008/ > 008', '009: - > 009']);
    expect(concerns).to.include('leading zeros');
    expect(refusalOf(() => join('folders', [work('007')], ROSTER.replaceAll('00', '')))).to.match(
      /^export.csv .*leading zeros/,
    );
  });

  it('stops when nobody matches, even with the same names', () => {
    expect(refusalOf(() => join('moodle', [work('8001', 'Ada Placeholder')], MOODLE))).to.include(
      'different assignments',
    );
    const nameless = lines('OrgDefinedId,Doubling Points Grade', '#1,');
    expect(refusalOf(() => join('brightspace', [work('1', 'Al')], nameless))).to.include(
      'Last Name and First Name',
    );
  });
});
