// Takes each step in a real course and in the model, and requires the same upload of both.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import fc from 'fast-check';
import { REPOSITORY } from '../../support/files';
import { classroom } from '../support';
import { Model } from './model';
import { COLUMN_MAX, PERCENT_PER_DAY, STUDENTS, TOTAL, weeks } from './steps';

/** The hidden case's arguments start with these digits. */
const SECRET = 98765;
const OVERRIDES = 'marks/sample/ta.csv';
const EXPORT = [
  `Last Name,First Name,Username,Student ID,Doubling [Total Pts: ${COLUMN_MAX} Score] |1`,
  ...STUDENTS.map((id, index) => `Placeholder,Number${index},${id},${index + 100},`),
].join('\n');

const deadlineOf = (day) => `2026-03-0${day} 23:59`;
const sourceOf = (wrong) => `def double(n):\n    return -1 if n % 10 in [${wrong}] else 2 * n\n`;

class Teacher {
  private model = new Model();
  private downloads = [];
  private room = classroom({
    'solutions/sample/python/double.py': sourceOf([]),
    'export.csv': EXPORT,
  });
  /** What was done, to print with a failure. */
  log = [];

  constructor(private tally) {
    this.writeCourse();
  }

  async take(step) {
    if (step.kind === 'grade') return this.grade(step);
    this.log.push(JSON.stringify(step));
    const before = [...this.model.marks];
    this.model.edit(step);
    const added = this.model.marks.find((mark) => !before.includes(mark));
    const gone = before.find((mark) => !this.model.marks.includes(mark));
    if (gone?.by === 'override' && added?.by !== 'override') this.deleteOverride(gone);
    this.writeCourse();
    if (added?.by === 'override') await this.override(added);
  }

  private async grade(step) {
    const { only, reveal, kill } = step;
    const download = this.downloadFor(step.download);
    const isPointless = !step.forget || (step.forget === 'downloads' && !download);
    const run = { ...step, download, forget: isPointless ? [] : [step.forget] };

    // Each refusal must leave the upload as it was, and is then mended as its message says.
    const doubtful = [...this.model.unclearMarks(), ...this.model.excessiveMarks()];
    if (doubtful.length > 0) {
      await this.refuse(run, /Say which of them|is more than the/);
      for (const mark of doubtful) mark.by = 'sheet with max';
      this.writeCourse();
    }
    if (this.model.wouldDropPenalty(run)) {
      await this.refuse(run, /To drop the penalties/);
      run.forget.push('times');
    }

    const line = this.commandFor(run);
    const before = this.model.upload();
    this.model.grade(run);
    if (kill) {
      await this.kill(line, kill);
      expect(this.upload(), 'the upload after a kill').to.be.deep.oneOf([
        before,
        this.model.upload(),
      ]);
    }
    await this.run(line, [0, 3]);
    this.tally.runs++;
    this.compare();
    expect(reveal ? (only ?? STUDENTS) : [], 'who may see the hidden case').to.include.members(
      this.revealed(),
    );
  }

  private commandFor({ download, only, forget, due, neverLower, missingZero, reveal }) {
    const words = [
      ['grade', 'sample', download?.folder, '--out', 'out'],
      !this.has('out') && ['--gradebook', 'export.csv'],
      only?.flatMap((id) => ['--only', id]),
      forget.flatMap((name) => ['--forget', name]),
      due && ['--due', deadlineOf(due)],
      neverLower && '--never-lower',
      missingZero && ['--missing', 'zero'],
      reveal && '--reveal',
    ];
    return words.flat().filter(Boolean);
  }

  private async refuse(run, cause) {
    expect(await this.run(this.commandFor(run), [2])).to.match(cause);
    this.compare();
  }

  private downloadFor(wanted) {
    if (typeof wanted === 'number') return this.downloads[wanted % this.downloads.length];
    if (!wanted) return undefined;
    const folder = `download${this.downloads.length}`;
    for (const { student, wrong, day, clock } of wanted.handIns) {
      const start = wanted.plain
        ? `${student}/`
        : `Doubling_${student}_attempt_2026-03-0${day}-${clock}_`;
      // The same files from both kinds of download would be the same work, which the model leaves out.
      const source = `${sourceOf(wrong)}# ${wanted.plain ? 'sent' : 'uploaded'}\n`;
      this.room.write({ [`${folder}/${start}double.py`]: source });
      this.log.push(`${folder}/${start}double.py is wrong for [${wrong}]`);
    }
    this.downloads.push({ ...wanted, folder });
    return this.downloads.at(-1);
  }

  private writeCourse() {
    const { rubric, deadline, marks } = this.model;
    const cases = Object.entries(rubric).map(([name, { inputs, ...keys }]) => {
      if (inputs.length === 0) return { name, ...keys, manual: true };
      const hidden = name === 'Large';
      const numbers = inputs.map((input) => input + (hidden ? SECRET * 10 : 0));
      const rows = numbers.map((n) => ({ args: [n], returns: 2 * n }));
      return { name, ...keys, hidden, call: 'Double.double', rows };
    });
    const rows = marks
      .filter(({ by }) => by !== 'override')
      .map(({ student, target, by, points, max, day }) =>
        day
          ? [student, '', '', '', deadlineOf(day)]
          : [student, target, points, by === 'sheet' ? '' : max, ''],
      );
    this.room.write({
      'exercises/sample/exercise.yaml': JSON.stringify({
        title: 'Doubling',
        languages: { python: { files: ['double.py'] } },
        late: { percentPerDay: PERCENT_PER_DAY },
        timezone: 'UTC',
        due: deadline && deadlineOf(deadline),
      }),
      'fixtures/sample/cases.yaml': JSON.stringify(cases),
    });
    if (rows.length > 0 || this.has('marks/sample/sheet.csv'))
      this.room.write({
        'marks/sample/sheet.csv': ['student,case,points,max,due', ...rows].join('\n'),
      });
  }

  private override({ student, target, points, day }) {
    const decision = day
      ? ['--due', deadlineOf(day)]
      : ['--points', `${points}`, ...(target === TOTAL ? [] : ['--case', target])];
    return this.run(
      ['override', 'sample', student, ...decision, '--by', 'ta', '--results', 'out'],
      [0],
    );
  }

  /** Empties the cell, since one row may hold both a total and an extension. */
  private deleteOverride({ student, target, day }) {
    const [header, ...rows] = this.table(OVERRIDES);
    const at = (name) => header.indexOf(name);
    for (const row of rows)
      if (row[at('student')] === student && (row[at('case')] ?? '') === (day ? '' : target))
        for (const name of day ? ['due'] : ['points', 'max']) row[at(name)] = '';
    this.room.write({ [OVERRIDES]: [header, ...rows].join('\n') });
  }

  private async run(args, statuses) {
    this.log.push(`katabook ${args.join(' ')}`);
    const { status, stderr } = await this.room.run(...args);
    expect(status, stderr).to.be.oneOf(statuses);
    return stderr;
  }

  private async kill(args, at) {
    const preloads = [join(REPOSITORY, 'scripts/register.js'), join(__dirname, 'kill-at.js')];
    const child = spawn(
      process.execPath,
      [
        ...preloads.flatMap((file) => ['-r', file]),
        join(REPOSITORY, 'graders/cli/main.ts'),
        ...args,
      ],
      { cwd: this.room.cwd, stdio: 'ignore', env: { ...process.env, KILL_AT: `${at}` } },
    );
    const [status, signal] = await once(child, 'exit');
    this.log.push(`The next, first with a kill before change ${at}: ${signal ?? status}`);
    if (signal === 'SIGKILL') this.tally.kills++;
    else expect(status).to.be.oneOf([0, 3]);
  }

  private compare() {
    const [upload, expected] = [this.upload(), this.model.upload()];
    this.log.push(`  uploads ${JSON.stringify(upload)}`);
    expect(upload, `the model gives ${JSON.stringify(expected)}`).to.eql(expected);
  }

  private upload() {
    const rows = this.has('out/gradebook.csv') ? this.table('out/gradebook.csv').slice(1) : [];
    return Object.fromEntries(rows.map((row) => [row[2], parseFloat(row[4])]));
  }

  private revealed() {
    const names = readdirSync(join(this.room.cwd, 'out/feedback'));
    const leaking = names.filter((name) =>
      this.room.read(`out/feedback/${name}`).includes(`(${SECRET}`),
    );
    return [...new Set(leaking.map((name) => name.split('.')[0]))];
  }

  private has(path) {
    return existsSync(join(this.room.cwd, path));
  }

  /** No cell here holds a comma. */
  private table(path) {
    const lines = this.room.read(path).replaceAll('"', '').trim().split(/\r?\n/);
    return lines.map((line) => line.split(','));
  }
}

/** Takes the steps in a new course. */
export async function follow(steps, tally = { runs: 0, kills: 0 }) {
  const teacher = new Teacher(tally);
  try {
    for (const step of steps) await teacher.take(step);
  } catch (error) {
    error.message = [...teacher.log, error.message].join('\n');
    throw error;
  }
}

/** Follows random weeks, and counts the runs and the kills that hit. MODEL_SEED gives other weeks. */
export async function followRandomWeeks({ seed, count, ...shape }, timeout: number) {
  const tally = { runs: 0, kills: 0 };
  await fc.assert(
    fc.asyncProperty(weeks(shape), (steps) => follow(steps, tally)),
    {
      seed: Number(process.env.MODEL_SEED ?? seed),
      numRuns: count,
      unbiased: true,
      includeErrorInReport: true,
      // Shrinking is slow, and must end in time to report the shortest failure so far.
      interruptAfterTimeLimit: 0.9 * timeout,
      markInterruptAsFailure: true,
    },
  );
  return tally;
}
