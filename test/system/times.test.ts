import { expect } from 'chai';
import fc from 'fast-check';
import { daysLate, readTime } from '../../graders/system/times';

const ZONE = 'America/New_York';
const at = (text, use = 'event') => readTime(text, ZONE, use);
const days = (submitted, due, graceMinutes = 0) =>
  daysLate(at(submitted), at(due, 'deadline'), { graceMinutes });

describe('times', () => {
  it('are read the same in each form that has one reading', () => {
    const forms = [
      '2026-03-02 21:05',
      '2026/3/2 9:05 PM',
      '2026-03-03T02:05:00Z',
      '2026-03-03 02:05:00.000000000 Z',
      '2026-03-03T07:35+0530',
      ' 2026-03-02T18:05-08:00 ',
    ];
    expect(new Set(forms.map((form) => at(form).toISO()))).to.deep.equal(
      new Set(['2026-03-02T21:05:00.000-05:00']),
    );
  });

  it("are read in a spreadsheet's order of day and month, where only one fits", () => {
    const forms = [
      '3/19/2026 23:59',
      '19/03/2026 23:59',
      '19.03.2026 23:59',
      '3/19/2026, 11:59 PM',
    ];
    expect(forms.map((form) => at(form).toISO())).to.deep.equal(
      Array(4).fill('2026-03-19T23:59:00.000-04:00'),
    );
  });

  it('are refused rather than guessed', () => {
    expect(at('02/03/2026 21:05')).to.match(/only one way/);
    expect(at('2026-02-30 21:05')).to.match(/not a real date/);
    expect(at('2026-03-02')).to.match(/no time of day/);
    expect(readTime('2026-03-02 21:05', undefined, 'event')).to.match(/no time zone/);
  });
});

describe('late days', () => {
  it('start after the deadline and the grace', () => {
    expect(
      ['12:00:00', '12:00:01'].map((time) => days(`2026-06-01 ${time}`, '2026-06-01 12:00:00')),
    ).to.deep.equal([0, 1]);
    expect(
      ['12:15:59', '12:16:00'].map((time) => days(`2026-06-01 ${time}`, '2026-06-01 12:00', 15)),
    ).to.deep.equal([0, 1]);
    expect(
      ['01 23:59:30', '02 00:00:00'].map((time) => days(`2026-06-${time}`, '2026-06-01 23:59')),
    ).to.deep.equal([0, 1]);
    expect(
      ['01 23:59:59', '02 00:00:00'].map((time) => days(`2026-06-${time}`, '2026-06-01')),
    ).to.deep.equal([0, 1]);
  });

  it("run to the same local time across a change of the course's clocks", () => {
    expect(days('2026-03-09 00:30', '2026-03-07 23:59')).to.equal(2);
    expect(days('2026-11-01 23:30', '2026-10-31 23:59')).to.equal(1);
    expect(days('2026-03-09T04:30Z', '2026-03-08T04:59Z')).to.equal(2);
  });

  it('agree with counting dates on a calendar', () => {
    const counts = (start, later, hour) => {
      const date = (offset) => new Date(Date.UTC(2026, 0, 1 + offset)).toISOString().slice(0, 10);
      return (
        days(`${date(start + later)} ${hour}:30`, `${date(start)} 17:00`) ===
        Math.max(0, later + Number(hour >= 17))
      );
    };
    fc.assert(
      fc.property(
        fc.nat(365),
        fc.integer({ min: -3, max: 400 }),
        fc.integer({ min: 4, max: 23 }),
        counts,
      ),
      { seed: 1 },
    );
  });
});
