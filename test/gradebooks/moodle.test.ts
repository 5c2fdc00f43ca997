import { expect } from 'chai';
import { readMoodleTime } from '../../graders/lms/moodle/times';
import { filled, GERMAN_MOODLE, lines, MOODLE, read, refusalOf } from './support';

const HEADER = MOODLE.split('\n')[0];
const worksheet = (...rows: object[]) =>
  read(
    lines(
      HEADER,
      ...rows.map((row, index) => {
        const {
          status = 'Submitted',
          grade = '',
          open = 'Yes',
          at = '-',
          comment = '',
        } = row as Record<string, string>;
        return `Participant ${index + 1},Al,,${status},${grade},10.00,${open},-,${at},${comment}`;
      }),
    ),
  );

describe("Moodle's worksheet", () => {
  it('gives participant ids, times, and who has submitted', () => {
    const gradebook = read(MOODLE);
    expect(gradebook).to.include({ system: 'moodle', column: 'Grade', max: 10 });
    expect([gradebook.roster[0], gradebook.roster[2]]).to.deep.equal([
      {
        person: { id: '7001', name: 'Ada Placeholder', aliases: ['ada@example.org'] },
        submittedAt: '2026-03-02T21:05:00',
        submitted: true,
      },
      { person: { id: '7003', name: 'Cy Exämple', aliases: ['cy@example.org'] } },
    ]);
  });

  it('changes only the grade and the comment, which is HTML', () => {
    const { records, concerns } = filled(read(MOODLE), [8.5], 'Score: 8.5\n"a\\" < é & 😀\n');
    expect([records(), concerns]).to.deep.equal([
      [
        {
          Identifier: 'Participant 7001',
          'Full name': 'Ada Placeholder',
          'Email address': 'ada@example.org',
          Status: 'Submitted for grading',
          Grade: '8.50',
          'Maximum grade': '10.00',
          'Grade can be changed': 'Yes',
          'Last modified (submission)': 'Monday, 2 March 2026, 9:05 PM',
          'Last modified (grade)': '-',
          'Feedback comments': 'Score: 8.5<br>&quot;a&#92;&quot; &lt; &#233; &amp; &#128512;',
        },
      ],
      [],
    ]);
  });

  it('says what the importer would skip, and which work is a draft', () => {
    const gradebook = worksheet(
      { open: 'No' },
      { status: 'Draft (not submitted)' },
      {},
      {},
      { grade: '5.00' },
    );
    const { records, concerns } = filled(gradebook, [5, 5, 11, 0, 5]);
    expect(records().map(({ Grade }) => Grade)).to.deep.equal(['5.00', '10.00', '0.00', '5.00']);
    expect(concerns.join('\n')).to.match(
      /^1: .*locked.*\n2: .*draft.*\n3: .*above the maximum.*\n4: .*grade of 0.*\n5: .*tick the box.*$/,
    );
  });

  it('gives the later of an override and an extension, or says that one cannot be read', () => {
    const until = 'Submitted for grading - 2 days 3 hours late - Extension granted until:';
    const [fourth, ninth] = ['Wednesday, 4 March 2026, 11:59 PM', 'Monday, 9 March 2026, 9:00 AM'];
    const rows = [
      ['Submitted for grading - 12 days 10 hours late', ''],
      ['Submitted for grading', fourth],
      [`${until} ${ninth}`, fourth],
      [`${until} ${fourth} -  -  - `, ''],
      [`${until} ${fourth}`, ninth],
      [`${until} Monday`, fourth],
      ['No submission', '4/3/2026 23:59'],
    ].map(([status, due], id) => `Participant ${id},Al,"${status}",,"${due}",,Red,,10.00,Yes,-,-`);
    for (const header of [
      'Identifier,Full name,Status,Allow submissions from,Due date,Cut-off date,Group,Grade,Maximum grade,Grade can be changed,Last modified (submission),Last modified (grade)',
      'a,b,c,d,e,f,g,h,i,j,k (l),m (n)',
    ]) {
      const { roster } = read(lines(header, ...rows));
      expect(
        roster.map(({ due, unreadDue }) => [due, unreadDue].join()),
        header,
      ).to.eql([
        ',',
        '2026-03-04T23:59,',
        '2026-03-09T09:00,',
        '2026-03-04T23:59,',
        '2026-03-09T09:00,',
        '2026-03-04T23:59,Monday',
        ',4/3/2026 23:59',
      ]);
      expect(roster[0]).to.deep.include({
        group: 'Red',
        person: { id: '0', name: 'Al', aliases: [] },
      });
    }
  });

  it('raises one concern for many students', () => {
    const { concerns } = filled(worksheet(...Array(6).fill({})), Array(6).fill(0));
    expect(concerns.join('\n')).to.match(/^all: 6 students \(1, 2, 3, 4, 5, 6\): .*grade of 0.*$/);
  });

  it('reads groups and anonymous marking, and never puts comments first', () => {
    const gradebook = read(
      lines(
        'Feedback comments,Identifier,Group,Grade,Maximum Grade,Last modified (grade)',
        ',Participant 7,Team 7,,20,-',
      ),
    );
    expect(gradebook.roster).to.deep.equal([
      { person: { id: '7', name: 'Participant 7', aliases: [] }, group: 'Team 7' },
    ]);
    expect(filled(gradebook, [1]).text).to.include('\nParticipant 7,Score,Team 7,1.00,20,-');
  });

  it('refuses a scale, a lost column, and two maxima', () => {
    expect(refusalOf(() => read(MOODLE.replace('Maximum grade', 'Scale')))).to.include(
      'not graded in points',
    );
    expect(refusalOf(() => read(MOODLE.replace('(grade)', '')))).to.include(
      '"Last modified (grade)"',
    );
    expect(refusalOf(() => read(MOODLE.replace('10.00', '20.00')))).to.match(
      /^export.csv:3: The maximum is 10 here/,
    );
    expect(refusalOf(() => read(MOODLE, { column: 'Status' }))).to.match(/--column.*\n {2}Grade$/);
  });
});

describe("Moodle's worksheet in another language", () => {
  it('is read by its content', () => {
    const gradebook = read(GERMAN_MOODLE);
    expect(gradebook).to.include({ system: 'moodle', column: 'Bewertung', max: 10 });
    expect(gradebook.roster[0]).to.deep.equal({
      person: { id: '7001', name: 'Ada Placeholder', aliases: ['101', 'ada@example.org'] },
      submittedAt: '2026-03-02T21:05:00',
      submitted: true,
    });
    expect(filled(gradebook, [8.5]).records()[0]).to.include({
      ID: 'Teilnehmer/in7001',
      Bewertung: '8,50',
      'Feedback als Kommentar': 'Score',
    });
  });

  it('has its locks, drafts and unreadable dates noticed', () => {
    const text = GERMAN_MOODLE.replace(',Ja,', ',Nein,')
      .replace('bo@example.org,"Zur Bewertung abgegeben"', 'bo@example.org,Entwurf')
      .replace('Ja,-,-', 'Ja,-,"2/3/2026 21:05"');
    expect(filled(read(text), [1, 1, 1]).concerns.join('\n')).to.match(
      /^7001: .*locked.*\n7002: .*draft.*\n7003: .*tick the box.*$/,
    );
  });

  it('gives an extension, and has the date of a grade written as the importer reads it', () => {
    const text = GERMAN_MOODLE.replace(
      'abgegeben',
      'abgegeben - Verlängert bis: Montag, 9. März 2026, 23:59',
    ).replace('21:05",-', '21:05","Dienstag, 3. März 2026, 08:00"');
    for (const gradebook of [read(text), read(text.replace('Status', 'Olek'))]) {
      expect(gradebook.roster.map(({ due }) => due)).to.eql([
        '2026-03-09T23:59',
        undefined,
        undefined,
      ]);
      const { records, concerns } = filled(gradebook, [1]);
      expect([records()[0]['Zuletzt geändert (Bewertung)'], concerns]).to.eql([
        '2026-03-03 08:00:00',
        [],
      ]);
    }
  });

  it('needs no word of the language, and is not misled when every grade is the same', () => {
    const text = lines(
      'a,b,c,d,e,f,g,h,i,j,k',
      'Osaleja 7,Al,al@example.org,x,10.00,10.00,y,"2. märts 2026, 21:05",42,-,',
    );
    const gradebook = read(text);
    expect([gradebook.column, gradebook.roster]).to.deep.equal([
      'e',
      [{ person: { id: '7', name: 'Al', aliases: ['al@example.org'] }, submitted: true }],
    ]);
    expect(read(GERMAN_MOODLE, { column: 'bewertung' }).column).to.equal('Bewertung');
  });

  it('needs only the columns that the importer does, and the maximum', () => {
    const text = lines(
      'ID,Bewertung,Bestwertung,Zuletzt geändert (Bewertung)',
      'Teilnehmer/in7,,"20,00",-',
    );
    expect(read(text)).to.include({ system: 'moodle', column: 'Bewertung', max: 20 });
  });

  it('is never taken for a roster once it has been edited', () => {
    expect(refusalOf(() => read(`${GERMAN_MOODLE}Summe,,,,,,30\n`))).to.include(
      ':5: This row has no id',
    );
    const moved = GERMAN_MOODLE.replace(/^(.*?),(.*?),/gm, '$2,$1,');
    expect(refusalOf(() => read(moved))).to.include('columns were moved');
  });

  it('is refused when it has a scale', () => {
    expect(refusalOf(() => read(GERMAN_MOODLE.replaceAll('10,00', 'gut\nschlecht')))).to.include(
      'no grade stands before a maximum',
    );
  });
});

describe("Moodle's times", () => {
  it('are read in the forms of many languages', () => {
    for (const text of [
      'Monday, 2 March 2026, 9:05 PM',
      'Monday, March 2, 2026, 9:05\u202fpm',
      'lundi 2 mars 2026, 21:05',
      'lunes, 2 de marzo de 2026, 9:05 p. m.',
      'maanantai, 2. maaliskuuta 2026, 21.05',
      'понедельник, 2 марта 2026, 21:05',
      '2026年 03月 2日(月曜日) 21:05',
      '2026-03-02T21:05:00',
    ])
      expect(readMoodleTime(text), text).to.equal('2026-03-02T21:05:00');
    expect(
      ['2 March 2026, 12:05 AM', '2 March 2026, 12:05 PM', '3/13/2026 1:00', '13.03.2026 1:00'].map(
        readMoodleTime,
      ),
    ).to.deep.equal([
      '2026-03-02T00:05:00',
      '2026-03-02T12:05:00',
      '2026-03-13T01:00:00',
      '2026-03-13T01:00:00',
    ]);
  });

  it('are left out where they could be read in two ways, or none', () => {
    for (const text of [
      '-',
      '2/3/2026 21:05',
      '2 listopada 2026, 21:05',
      '2026年 03月 2日 下午 9:05',
      '2 March 2026, 9:05 EST',
      '2 March 2026, 21:05 AM',
      '31 February 2026, 21:05',
      '2 March 2569, 21:05',
      '2 March 26, 21:05',
      'March 2026, 21:05',
    ])
      expect(readMoodleTime(text), text).to.equal(undefined);
  });
});
