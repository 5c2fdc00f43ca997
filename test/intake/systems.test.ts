import { expect } from 'chai';
import {
  blackboardDownload,
  brightspaceDownload,
  gradescopeDownload,
  under,
  zipOf,
} from '../support/downloads';
import { dedent } from '../support/files';
import { needs } from '../support/needs';
import { exerciseOf, opened, row } from './support';

const ADA = { id: '7', name: 'Ada Placeholder' };
const ROOK = { 'Rook.ts': 'new' };

describe('a Canvas download', () => {
  it('reads every form of name', async () => {
    const { texts, of, concerns } = await opened({
      'placeholderada_4101_90001_Rook-2.ts': 'a',
      'placeholderada_4101_90002_01_intro.ts': 'b',
      'sample_bö_late_4102_90003_Rook.ts': 'c',
      'examplecy_LATE_4103_90004_work.zip': zipOf(ROOK),
      'team_7_4104_90005_Rook.ts': 'd',
      'dummydee4105_question_77_90006_Rook.ts': 'e',
      'LATE_anon_x7Kq2_90007_Rook.ts': 'f',
    });
    expect(texts).to.eql({
      4101: { 'Rook-2.ts': 'a', '01_intro.ts': 'b' },
      4102: { 'Rook.ts': 'c' },
      4103: ROOK,
      4104: { 'Rook.ts': 'd' },
      4105: { 'Rook.ts': 'e' },
      x7Kq2: { 'Rook.ts': 'f' },
    });
    expect(Object.values(of).map((one) => [one.name, one.flaggedLate, one.feedbackAs])).to.eql([
      ['placeholderada', false, 'placeholderada_4101_90001_feedback.txt'],
      ['sample_bö', true, 'samplebö_4102_90003_feedback.txt'],
      ['examplecy', true, 'examplecy_4103_90004_feedback.zip'],
      ['team_7', false, 'team7_4104_90005_feedback.txt'],
      ['dummydee', false, undefined],
      ['anon_x7Kq2', true, 'anon_x7Kq2_90007_feedback.txt'],
    ]);
    expect(of[4101].submittedAt).to.equal(undefined);
    expect(concerns.join()).to.include('anonymous');
  });

  it('settles ids by the roster', async () => {
    const roster = [row('4104', 'Sample, Bo'), row('105', 'X, Y'), row('4105', 'Dummy2, Dee')];
    const { ids } = await opened(
      { 'team_2026_4104_90005_Rook.ts': '', 'deedummy24105_question_7_90006_Rook.ts': '' },
      { roster },
    );
    expect(ids).to.have.members(['4104', '4105']);
  });

  it('keeps uploads of one name, and students of one id, apart', async () => {
    const { texts, concerns } = await opened({
      'ada_1_91_Rook.ts': 'a',
      'ada_1_92_Rook.ts': 'b',
      'bo_2_93_Rook.ts': 'c',
      'cy_2_94_Rook.ts': 'd',
    });
    expect(texts[1]).to.eql({ 'upload 91/Rook.ts': 'a', 'upload 92/Rook.ts': 'b' });
    expect(texts).to.have.all.keys('1', '2 (1)', '2 (2)');
    expect(concerns.join()).to.include('Several hand-ins have the id 2');
  });

  it('gives an entry that points outside to its student', async () => {
    const { texts } = await opened({
      '../ada_1_91_Rook.ts': '',
      'ada_1_92_Knight.ts': '',
      'bo_2_93_../Rook.ts': '',
      'cy_3_94_Rook.ts': 'new',
    });
    expect(texts[1]).to.include('points outside');
    expect(texts[2]).to.include('points outside');
    expect(texts[3]).to.eql(ROOK);
  });

  it('grades a text entry only when it is code in one language, as Python is here', async () => {
    needs('python');
    const page = (html: string) =>
      `<html><head><title>x</title></head><body><h1>Lab: Ada</h1>\n<div>${html}</div></body></html>`;
    const code = '<p>def f(n):</p>\n<p>&nbsp; return n &lt; 2 and &quot;&eacute;&#x41;&#66;"</p>';
    const { texts } = await opened(
      {
        'ada_1_text.html': page(code),
        'ada_1_91_shot.png': '',
        'bo_2_text.html': page('Sorry, I was ill (again)'),
        'cy_3_text.html': page('print(1)'),
        'dee_4_link.html': page('https://example.org'),
        'eli_5_text.html': page(code.replace('eacute', 'unknown')),
      },
      { exercise: exerciseOf({ typescript: ['Sum.ts'], python: ['sum.py'] }) },
    );
    expect(texts[1]).to.eql({ 'sum.py': 'def f(n):\n  return n < 2 and "éAB"\n' });
    expect(texts[5]['sum.py']).to.include('"&unknown;AB"');
    for (const id of [2, 3]) expect(texts[id]).to.have.all.keys('text-entry.txt');
    expect(texts[4]).to.include('web address');
  });
});

describe('a Moodle download', () => {
  it('reads folders old and new, flat names, anonymous ones and online text', async () => {
    const { texts, of } = await opened({
      'Ada Placeholder_7001_assignsubmission_file/src/Rook.ts': 'a',
      'Ada Placeholder_7001_assignsubmission_onlinetext/onlinetext.html': '<p>Enjoy!</p>',
      'b_s_Bo Sample_7002_assignsubmission_file_/Rook.ts': 'b',
      '. Cy_7003_assignsubmission_file_my_Rook.ts': 'c',
      'Participant_7004_assignsubmission_file/Rook.ts': 'd',
      'Participant_7005_assignsubmission_onlinetext_onlinetext.html': 'class Rook {}',
    });
    expect(texts).to.eql({
      7001: { 'src/Rook.ts': 'a', 'text-entry.txt': 'Enjoy!\n' },
      7002: { 'Rook.ts': 'b' },
      7003: { 'my_Rook.ts': 'c' },
      7004: { 'Rook.ts': 'd' },
      7005: { 'text-entry.ts': 'class Rook {}\n' },
    });
    expect(of[7002].feedbackAs).to.equal('b s Bo Sample_7002_assignsubmission_file/feedback.txt');
  });

  it("never takes a group's number for a participant's", async () => {
    const { of, concerns } = await opened(
      {
        'Team 7_55_assignsubmission_file/Rook.ts': '',
        'Ada Placeholder_55_assignsubmission_file/Rook.ts': '',
        'Default group_assignsubmission_file/Rook.ts': '',
      },
      { roster: [row('55', 'Ada Placeholder'), row('56', 'Bo Sample', { group: 'Team_7' })] },
    );
    expect(of[55]).to.include({ name: 'Ada Placeholder', group: undefined });
    expect(of['55 (1)']).to.include({ group: 'Team_7', feedbackAs: undefined });
    expect(of['Default group'].group).to.equal('Default group');
    expect(concerns.join()).to.include('has no id');
  });

  it('knows a group whose folder has lost an apostrophe', async () => {
    const { of } = await opened(
      { 'Adas team_55_assignsubmission_file/Rook.ts': '' },
      { roster: [row('56', 'Ada Placeholder', { group: "Ada's team" })] },
    );
    expect(of[55]).to.include({
      group: "Ada's team",
      feedbackAs: 'Adas team_55_assignsubmission_file/feedback.txt',
    });
  });
});

describe('a Blackboard download', () => {
  const STEM = 'Lab_1_a_place_attempt_2026-03-02-21-05-33';

  it('grades the latest attempt alone, and warns of what only an earlier one has', async () => {
    const { of, concerns } = await opened(
      blackboardDownload([
        { ...ADA, at: '2026-03-10T08:00:00', files: ROOK },
        { ...ADA, at: '2026-03-02T21:05:33', files: { 'Rook.ts': 'old', 'Knight.ts': 'old' } },
      ]),
    );
    expect(of[7]).to.deep.include({ ...ADA, texts: ROOK, submittedAt: '2026-03-10T08:00:00' });
    expect(of[7].notes[0]).to.include('latest of 2 attempts');
    expect(concerns.join()).to.include('lacks Knight.ts,');
  });

  it('reads a translated receipt, whatever its comment imitates', async () => {
    const receipt = dedent(`
      Naam: Ada (Addy) Placeholder (a_place)
      Opmerkingen:
      Bestanden:
      \tOorspronkelijk: Wrong.ts
      \tBestandsnaam: ${STEM}_other.ts

      Bestanden:
      \tOorspronkelijk: C:\\work\\Rook (1).ts
      \tBestandsnaam: ${STEM}_Rook281.ts
      `).replaceAll('\n', '\r\n');
    const { of } = await opened({ [`${STEM}.txt`]: receipt, [`${STEM}_Rook281.ts`]: 'a' });
    expect(of.a_place).to.deep.include({
      name: 'Ada (Addy) Placeholder',
      texts: { 'Rook (1).ts': 'a' },
    });
  });

  it('finds user names without receipts', async () => {
    const ada = { [`${STEM}_Rook.ts`]: '' };
    const both = { ...ada, 'Lab_1_bo_attempt_2026-13-02-21-05-33_Rook.ts': '' };
    const { ids, concerns } = await opened(both);
    expect(ids).to.eql(['a_place', 'bo']);
    expect(concerns.join()).to.match(/^No time .* Lab_1_bo_/);
    expect((await opened(ada, { roster: [row('a_place', 'Ada')] })).ids).to.eql(['a_place']);
  });

  it('reads the submission field, and notices a file that the download lacks', async () => {
    const files = blackboardDownload([
      { ...ADA, files: ROOK },
      { id: 'bo', name: 'Bo Sample', files: {} },
      { id: 'cy', name: 'Cy Example', files: {} },
    ]);
    const [, rook, bo] = Object.keys(files);
    delete files[rook];
    files[bo] = String(files[bo]).replace(/There is no student sub.*/, '<p>class Rook {}</p>');
    const { texts } = await opened(files);
    expect(texts[7]).to.include('lists Rook.ts, which the download lacks');
    expect([texts.bo, texts.cy]).to.eql([{ 'text-entry.ts': 'class Rook {}\n' }, {}]);
  });
});

describe('a Brightspace download', () => {
  it('reads a time only when it has one reading', async () => {
    const times = {
      'Mar 2, 2026 905 PM': '2026-03-02T21:05:00',
      'Mar 2, 2026 120 AM': '2026-03-02T01:20:00',
      'Mar 2, 2026 1205 AM': '2026-03-02T00:05:00',
      'Sept. 12, 2026 12:05\u202fp.m.': '2026-09-12T12:05:00',
      '2 March 2026 2105': '2026-03-02T21:05:00',
      '2026-03-02 0905': '2026-03-02T09:05:00',
      '02-03-2026 2105': undefined,
      '2 mars 2026 2105': undefined,
      'Feb 30, 2026 905 PM': undefined,
      'Mar 2, 2026': undefined,
    };
    for (const [written, time] of Object.entries(times)) {
      const { of, concerns } = await opened({ [`7-62 - Ada - B - ${written} - a - b.ts`]: '' });
      expect(of[7], written).to.deep.include({ name: 'Ada - B', submittedAt: time });
      expect(of[7].texts).to.have.all.keys('a - b.ts');
      expect(concerns).to.have.length(time ? 0 : 1);
    }
  });

  it('orders attempts by time, not by name', async () => {
    const { of, concerns } = await opened(
      brightspaceDownload([
        { ...ADA, at: '2026-03-31T21:05:00', files: { 'Rook.ts': 'old' } },
        { ...ADA, at: '2026-04-01T01:20:00', files: ROOK },
      ]),
    );
    const feedbackAs = '7-6200 - Ada Placeholder - Apr 1, 2026 120 AM/feedback.txt';
    expect(of[7]).to.deep.include({ texts: ROOK, feedbackAs });
    expect(concerns).to.eql([]);
  });

  describe('with several attempts', () => {
    /** The attempts are given oldest first. */
    const sum = async (...attempts) => {
      const works = attempts.map((files, day) => ({
        ...ADA,
        at: `2026-03-1${day}T10:00:00`,
        files,
      }));
      return (await opened(brightspaceDownload(works))).texts[7];
    };
    const BOTH = { 'Rook.ts': 'old', 'Knight.ts': 'old' };

    it('takes the newest version of each file, also from an archive', async () => {
      expect(await sum(BOTH, { 'Knight (1).ts': 'newer' }, ROOK)).to.eql({
        ...ROOK,
        'Knight (1).ts': 'newer',
      });
      const zip = zipOf(under('src/', { ...BOTH, 'moves.txt': 'old' }));
      expect(await sum({ 'work.zip': zip }, ROOK)).to.eql({
        ...ROOK,
        'src/Knight.ts': 'old',
        'src/moves.txt': 'old',
      });
      expect(await sum(BOTH, { 'report.pdf': '' })).to.eql(BOTH);
    });

    it('adds to a whole attempt only what its code uses, and nothing of another language', async () => {
      const helpers = { 'Board.ts': 'import "./Square"', 'Square.ts': '', 'Dropped.ts': '' };
      const whole = { 'Rook.ts': 'import "./Board"', 'Knight.ts': 'new' };
      expect(await sum({ ...BOTH, ...helpers }, whole)).to.have.all.keys(
        'Rook.ts',
        'Knight.ts',
        'Board.ts',
        'Square.ts',
      );
      expect(await sum({ 'rook.py': '', 'knight.py': '' }, ROOK)).to.eql(ROOK);
    });

    it('never grades an old file that a renamed one may replace', async () => {
      const renamed = { 'Fixed.ts': 'export class Rook {}' };
      expect(await sum(BOTH, renamed)).to.eql({ ...renamed, 'Knight.ts': 'old' });
      expect(await sum(BOTH, { 'Fixed.ts': 'new' })).to.include('Fixed.ts may or may not replace');
    });

    it('needs a person for a broken earlier attempt only if the latest is not whole', async () => {
      expect(await sum({ 'work.zip': 'broken' }, ROOK)).to.include('lacks Knight.ts');
      expect(await sum({ 'work.zip': 'broken' }, BOTH)).to.eql(BOTH);
    });
  });

  it('does not guess the latest of attempts whose times it cannot read', async () => {
    const { texts } = await opened({
      ...under('7-62 - Ada - 02-03-2026 2105/', ROOK),
      ...under('7-62 - Ada - 03-02-2026 2105/', ROOK),
    });
    expect(texts[7]).to.include('do not tell which is the latest');
  });

  it('tells a user name before the name from a first name', async () => {
    const works = [
      { id: '1', name: 'ada Bo Sample', files: ROOK },
      { id: '2', name: 'Ada Placeholder', files: ROOK },
    ];
    const roster = [row('S1', 'Sample, Bo', { aliases: ['ada'] })];
    const { of } = await opened(brightspaceDownload(works), { roster });
    expect(of[1]).to.deep.include({ name: 'Bo Sample', aliases: ['ada'] });
    expect(of[2]).to.deep.include({ name: 'Ada Placeholder', aliases: [] });
  });
});

describe('a Gradescope export', () => {
  it('reads groups, several documents and odd values, and survives a broken record', async () => {
    const metadata = dedent(`
      ---
      submission_1:
        :submitters:
        - :name: !binary |-
            Wm/DqyBTYW1wbGU=
          :sid: 007
          :email: zoe@example.org
        - :name: Bo Sample
          :sid:
          :email: bo@example.org
        :results:
          output: "never closed
        :created_at: 2026-03-02 21:05:33.250000000 -05:00
      ...
      submission_2:
        :submitters: [
      ...
      submission_3:
        :submitters:
        - :name: Cy Example
      `);
    const { ids, of, concerns } = await opened({
      'submission_metadata.yml': metadata,
      ...under('submission_1/', ROOK),
      ...under('submission_2/', ROOK),
    });
    expect(ids).to.eql(['007', 'bo@example.org', 'submission_2', 'Cy Example']);
    expect(of['007']).to.deep.include({
      name: 'Zoë Sample',
      aliases: ['zoe@example.org'],
      submittedAt: '2026-03-02T21:05:33.250-05:00',
    });
    expect(of.submission_2.texts).to.eql(ROOK);
    expect(of['Cy Example'].problem).to.include('lacks the folder submission_3');
    expect(concerns.join()).to.include('whose work submission_2 is');
  });

  it("keeps each student's latest, and two students with one sid apart", async () => {
    const bo = { id: '8', name: 'Bo Sample', files: ROOK };
    const cy = { id: '9', name: 'Cy Example', files: ROOK };
    const { texts, of } = await opened(
      gradescopeDownload([
        { ...ADA, at: '2026-03-03T00:00:00', files: ROOK },
        { ...ADA, files: { 'Rook.ts': 'old' } },
        bo,
        { ...bo, email: 'other@example.org' },
        cy,
        cy,
      ]),
    );
    expect(texts).to.have.all.keys('7', '8 (1)', '8 (2)', '9');
    expect(of[7]).to.deep.include({ texts: ROOK, submittedAt: '2026-03-03T00:00:00Z' });
    expect(texts[9]).to.include('do not tell which is the latest');
  });
});
