import { expect } from 'chai';
import {
  BLACKBOARD,
  BRIGHTSPACE,
  CANVAS,
  filled,
  lines,
  read,
  refusalOf,
  ROSTER,
  utf16,
} from './support';

describe("Canvas's gradebook", () => {
  it('is written with its identity columns, ours, and only the graded rows', () => {
    const gradebook = read(CANVAS);
    expect(gradebook).to.include({ system: 'canvas', column: 'Doubling (5501)', max: 10 });
    expect(gradebook.roster[0]).to.deep.equal({
      person: { id: '4101', name: 'Placeholder, Ada', aliases: ['S0001', 'aplace'] },
    });
    expect(filled(gradebook, [8.5, undefined, 0])).to.deep.include({
      concerns: [],
      text: lines(
        'Student,ID,SIS User ID,SIS Login ID,Section,Doubling (5501)',
        ',,,,,Manual Posting',
        '    Points Possible,,,,,10.00',
        '"Placeholder, Ada",4101,S0001,aplace,Section A,8.50',
        '"Exämple, Cy",4103,S0003,cexample,Section B,0.00',
      ),
    });
  });

  it("leaves out a posting row that is another assignment's", () => {
    expect(filled(read(CANVAS, { column: 'Essay' }), []).text).to.equal(
      lines(
        'Student,ID,SIS User ID,SIS Login ID,Section,Essay (5500)',
        '    Points Possible,,,,,50.00',
      ),
    );
  });

  it('never writes over EX or N/A, and says which grades it replaces', () => {
    const gradebook = read(
      lines(
        'Student,ID,Section,Doubling (1)',
        'Points Possible,,,10',
        'A,1,S,ex',
        'B,2,S,N/A',
        'C,3,S,9.00',
        'D,4,S,5.00',
      ),
    );
    const { records, concerns } = filled(gradebook, [5, 5, 5, 5]);
    expect(gradebook.roster.map(({ excused }) => !!excused)).to.deep.equal([
      true,
      true,
      false,
      false,
    ]);
    expect(records().map(({ ID }) => ID)).to.deep.equal(['', '3', '4']);
    expect(concerns.join('\n')).to.match(/^1: .*excused.*\n2: .*N\/A.*\n3: .*will replace.*$/);
  });

  it('leaves a letter or other text alone until asked, and lists it either way', () => {
    const gradebook = read(
      lines(
        'Student,ID,Section,Doubling (1)',
        'Points Possible,,,10',
        'A,1,S,B+',
        'B,2,S,85%',
        'C,3,S,-',
      ),
    );
    const fill = (options) => {
      const { records, concerns } = filled(gradebook, [5, 5, 5], '', options);
      return [
        records()
          .map(({ ID }) => ID)
          .join(),
        ...concerns,
      ].join('\n');
    };
    expect(fill({})).to.match(/^,3\n1: No grade .*"B\+".*--replace-text.\n2: No grade .*"85%".*$/);
    expect(fill({ replaceText: true })).to.match(/^,1,2,3\n1: .*"B\+".*replace.\n2: .*"85%".*$/);
  });

  it('keeps a byte-order mark, semicolons, decimal commas and CRLF', () => {
    const text =
      '\uFEFFLastName;FirstName;ID;Section;Doubling (1)\r\n    Points Possible;;;;1.000,00\r\nÉ;Al;1;S;\r\n';
    const gradebook = read(text);
    expect([gradebook.max, gradebook.roster[0].person.name]).to.deep.equal([1000, 'É, Al']);
    expect(filled(gradebook, [1234.5]).text).to.equal(text.replace('S;\r', 'S;1234,50\r'));
  });

  it('unwraps a name for matching, and copies it as it was', () => {
    const gradebook = read(CANVAS.replace('"Placeholder, Ada"', '"=""=1+1"""'));
    expect(gradebook.roster[0].person.name).to.equal('=1+1');
    expect(filled(gradebook, [1]).records()[2].Student).to.equal('="=1+1"');
  });

  it('keeps each row on one line, and the columns in the order that the importer wants', () => {
    const { text } = filled(read(lines('ID,Section,Student,Doubling (1)', '1,"A\nB",Al,')), [1]);
    expect(text).to.equal(lines('Student,ID,Section,Doubling (1)', 'Al,1,A B,1.00'));
  });

  it('rewords a header that the importer would take for a total', () => {
    const gradebook = read(CANVAS.replace('Doubling', 'Final Grade Tool'), {
      title: 'Final grade tool',
    });
    expect(filled(gradebook, [1]).text).to.include(',Final-Grade Tool (5501)\n');
  });

  it('refuses what the importer would', () => {
    expect(refusalOf(() => read(CANVAS.replace('Section,', 'Room,')))).to.include('Section column');
    expect(refusalOf(() => read(CANVAS.replace('10.00', '(read only)')))).to.include('No column');
    expect(refusalOf(() => read(CANVAS.replace(/ \(55..\)/g, '')))).to.include(
      'No column takes points',
    );
    expect(refusalOf(() => read(CANVAS.replace('10.00', '"1,000"')))).to.match(
      /^export.csv:3: .*"1,000"/,
    );
  });
});

describe("Blackboard's gradebook", () => {
  const FILLED = lines(
    '"Last Name","First Name","Username","Student ID","Last Access","Availability","Doubling [Total Pts: 10 Score] |88001"',
    '"Placeholder","Ada","aplace","S0001","2026-03-02 21:05:33","Yes","8.50"',
  );

  it('is written with the whole header of our column, and no other item', () => {
    const gradebook = read(BLACKBOARD);
    expect(gradebook).to.include({ system: 'blackboard', max: 10, extension: '.csv' });
    expect(gradebook.roster[0].person).to.deep.equal({
      id: 'aplace',
      name: 'Placeholder, Ada',
      aliases: ['S0001'],
    });
    expect(filled(gradebook, [8.5])).to.deep.include({ text: FILLED, concerns: [] });
  });

  it('knows that work which needs grading was handed in', () => {
    expect(read(BLACKBOARD).roster.map(({ submitted }) => !!submitted)).to.eql([
      true,
      false,
      false,
    ]);
  });

  it('finds the user name wherever it was moved', () => {
    const text = lines('Doubling [Total Pts: 10] |1,Username', ',al');
    expect(filled(read(text), [1]).text).to.equal(
      lines('Username,Doubling [Total Pts: 10] |1', 'al,1.00'),
    );
  });

  it('stays tab-separated UTF-16 named .xls', () => {
    const asXls = (text: string) => utf16(text.replaceAll('","', '"\t"').replaceAll('\n', '\r\n'));
    const gradebook = read(asXls(BLACKBOARD), { file: 'gc.xls' });
    expect(gradebook.extension).to.equal('.xls');
    expect(filled(gradebook, [8.5])).to.deep.include({ bytes: asXls(FILLED), concerns: [] });
  });

  for (const [language, identity, feedback] of [
    [
      'English',
      'Last Name,First Name,Username,Student ID',
      'Grading Notes,Notes Format,Feedback to Learner,Feedback Format',
    ],
    [
      'Dutch',
      'Achternaam,Voornaam,Gebruikersnaam,Studentnummer',
      'Notities,Notitie-indeling,Feedback,Feedbackindeling',
    ],
  ]) {
    it(`fills the feedback of a one-column download in ${language}`, () => {
      const header = `${identity},Doubling [Total Pts: 10] |1,${feedback}`;
      const gradebook = read(lines(header, 'A,Al,al,1,,Seen,SMART_TEXT,,', 'B,Bo,bo,2,Exempt,,,,'));
      expect(filled(gradebook, [1, 2], 'Score: 1\n<b>').text).to.equal(
        lines(header, 'A,Al,al,1,1.00,Seen,SMART_TEXT,Score: 1<br>&lt;b&gt;,SMART_TEXT'),
      );
    });
  }

  it('reads the maximum, and refuses a column that is not shown as points', () => {
    const withDetails = (details: string) => read(BLACKBOARD.replace('10 Score', details));
    expect(
      ['12.5', '12,5 Score', '1,000 Score'].map((text) => withDetails(text).max),
    ).to.deep.equal([12.5, 12.5, 1000]);
    expect(refusalOf(() => withDetails('10 Percentage'))).to.include('shown as Percentage');
  });

  it('refuses what would make a new column, or match nobody', () => {
    expect(refusalOf(() => read(BLACKBOARD.replace(' |88001', '')))).to.include('new column');
    expect(refusalOf(() => read(BLACKBOARD.replace('Username', 'Seat')))).to.include('Username');
    expect(refusalOf(() => read(BLACKBOARD, { column: 'Total' }))).to.include('No column');
  });
});

describe("Brightspace's gradebook", () => {
  it('is written with its ids and their #, our points, and the indicator', () => {
    const gradebook = read(BRIGHTSPACE);
    expect(gradebook).to.include({ system: 'brightspace', max: 10 });
    expect(gradebook.roster[0].person).to.deep.equal({
      id: '0001',
      name: 'Placeholder, Ada',
      aliases: ['aplace', 'ada@example.org'],
    });
    const { text, concerns } = filled(gradebook, [8.5, 11]);
    expect(text).to.equal(
      lines(
        'OrgDefinedId,Username,Doubling Points Grade <Numeric MaxPoints:10 Weight:5 Category:Labs>,End-of-Line Indicator',
        '#0001,#aplace,8.5,#',
        '#0002,#bsample,11,#',
      ),
    );
    expect(concerns.join('\n')).to.match(/^0002: .*Can Exceed.*$/);
  });

  it('needs only a user name, and puts back a lost indicator', () => {
    const gradebook = read(lines('Last Name,Username,Doubling Points Grade', 'A,#al,'));
    expect([gradebook.max, filled(gradebook, [99]).text]).to.deep.equal([
      undefined,
      lines('Username,Doubling Points Grade,End-of-Line Indicator', '#al,99,#'),
    ]);
  });

  it('goes by the user name of a student who has no other id', () => {
    expect(read(BRIGHTSPACE.replace('#0001', '#')).roster[0].person.id).to.equal('aplace');
  });

  it('refuses a row that lacks the indicator which the others have', () => {
    expect(refusalOf(() => read(`${BRIGHTSPACE}Total,,,,,41.5\n`))).to.include(
      ':5: This row has no #',
    );
  });

  it('refuses an export with no key, or with no points', () => {
    expect(refusalOf(() => read(BRIGHTSPACE.replace('OrgDefinedId,Username', 'A,B')))).to.include(
      'OrgDefinedId',
    );
    expect(refusalOf(() => read(BRIGHTSPACE.replaceAll('Points Grade', 'Text Grade')))).to.include(
      'No column takes points',
    );
  });
});

describe('a plain roster', () => {
  it("gets a column with the exercise's title, or the one asked for", () => {
    expect(filled(read(ROSTER), [8.5]).text).to.equal(
      lines('id,name,Doubling', '007,Ada Placeholder,8.5'),
    );
    expect(filled(read('ID\n007\n', { column: 'Week 1' }), [1]).text).to.equal(
      lines('ID,Week 1', '007,1'),
    );
  });

  it('names its nearest column where the one asked for had to be added', () => {
    const concernsFor = (column: string) =>
      filled(read(lines('id,Essay,Pair sums', '1,,'), { column }), [1]).concerns;
    expect(concernsFor('Pair summs')[0]).to.match(/"Pair summs".*added.*"Pair sums"/);
    expect(concernsFor('pair sums')).to.eql([]);
  });

  it('uses a column that it has, and drops the others', () => {
    const header = (text: string) => filled(read(lines(text, '1,Al,3,4')), []).text.trim();
    expect(header('id,Student,Essay,doubling')).to.equal('id,Student,doubling');
    expect(header('Student,Name,Grade,Seat')).to.equal('Student,Name,Grade');
  });

  it("reads GitHub Classroom's", () => {
    const { system, roster } = read(
      lines(
        '"identifier","github_username","github_id","name","group_name"',
        '"S0001","ada-example","1001","","Red"',
      ),
    );
    expect([system, roster]).to.deep.equal([
      'roster',
      [{ person: { id: 'S0001', name: 'S0001', aliases: ['ada-example'] }, group: 'Red' }],
    ]);
  });

  it('writes no formula, and a decimal comma beside semicolons', () => {
    expect(filled(read(lines('id;name', '1;=1+1', "2;'=2+2")), [0.5, 1]).text).to.equal(
      lines('id;name;Doubling', "1;'=1+1;0,5", "2;'=2+2;1"),
    );
  });

  it("is not taken for Canvas's or Moodle's because of its headers", () => {
    expect(read(lines('Student,ID,Section', 'Al,1,A')).system).to.equal('roster');
    expect(read(lines('id,name,a,b,c,d', 'student1,Al,1,10,x,y')).system).to.equal('roster');
  });
});
