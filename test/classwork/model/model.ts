// What docs/grading-a-class.md and its reference pages promise of the upload.
// It must import nothing from graders/.
// Scores are in whole hundredths of a point.

import { COLUMN_MAX, PERCENT_PER_DAY, RUBRIC, STUDENTS, TOTAL } from './steps';

export class Model {
  rubric = structuredClone(RUBRIC);
  /** The deadline in exercise.yaml. */
  deadline;
  /** One at most for a student and a target. An extension's target is `due`. */
  marks = [];

  private options = {};
  private seen = new Set();
  private work = {};
  private results = {};
  /** What each target was worth in the last run, and what each row that it read was out of. */
  private lastWorth = {};
  private outOf = {};

  edit(step) {
    const { kind, name, student } = step;
    if (kind === 'deadline') this.deadline = step.day;
    if (kind === 'reprice') this.rubric[name].points = step.points;
    if (kind === 'void') this.rubric[name].void = !this.rubric[name].void;
    if (kind === 'mend') this.rubric[name].inputs = step.inputs;
    if (kind === 'withdraw') this.marks.splice(step.nth % this.marks.length, 1);
    if (kind === 'mark' || kind === 'extend') {
      const { target = 'due', by, day, quarters } = step;
      const max = kind === 'mark' ? this.worth(target) : undefined;
      const mark = { student, target, by, day, max, points: max && (max * quarters) / 4 };
      const others = this.marks.filter((old) => old.student !== student || old.target !== target);
      this.marks = [...others, mark];
    }
  }

  /** New rows with no maximum that could be out of the old price or the new. They stop a run. */
  unclearMarks() {
    return this.marks.filter((mark) => {
      const last = this.lastWorth[mark.target];
      const isNew = mark.by === 'sheet' && !(rowOf(mark) in this.outOf);
      return isNew && mark.points > 0 && mark.points <= last && last !== this.worth(mark.target);
    });
  }

  /** A new row with no maximum is out of the price of the day, which may be less than its points. */
  excessiveMarks() {
    return this.marks.filter((mark) => mark.day === undefined && mark.points > this.maxOf(mark));
  }

  /** Whether the run would lack the deadline or the time that an earlier penalty came from. */
  wouldDropPenalty(run) {
    const after = Object.assign(new Model(), structuredClone({ ...this }));
    after.grade(run);
    const lacks = (student) =>
      !after.dueOf(student) || (after.work[student] && !after.work[student].time);
    const isForgotten = run.forget.includes('due') || run.forget.includes('times');
    return !isForgotten && STUDENTS.some((one) => this.results[one]?.penalty > 0 && lacks(one));
  }

  grade({ download, only, forget, due, neverLower, missingZero }) {
    if (forget.includes('downloads')) [this.work, this.seen] = [{}, new Set()];
    for (const name of forget) delete this.options[name];
    if (due) this.options.due = due;
    if (neverLower) this.options['never-lower'] = true;
    if (missingZero) this.options.missing = true;
    for (const handIn of download?.handIns ?? [])
      this.receive(handIn, download.plain, only?.includes(handIn.student));

    const withPoints = this.marks.filter(({ day }) => !day);
    this.outOf = Object.fromEntries(withPoints.map((mark) => [rowOf(mark), this.maxOf(mark)]));
    for (const target of [...Object.keys(RUBRIC), TOTAL])
      this.lastWorth[target] = this.worth(target);

    for (const student of STUDENTS) {
      const [earlier, fresh] = [this.results[student], this.resultOf(student)];
      if (!only || only.includes(student))
        this.results[student] = this.options['never-lower'] ? higherOf(earlier, fresh) : fresh;
      else if (earlier?.isMissing && this.work[student]) delete this.results[student];
    }
  }

  /** By student. One who is left out has no key. */
  upload() {
    const cells = Object.entries(this.results).map(([student, { score, max, isMissing }]) => {
      if (score !== undefined) return [student, Math.round((score * COLUMN_MAX) / max) / 100];
      return [student, this.options.missing && isMissing ? 0 : undefined];
    });
    return Object.fromEntries(cells.filter(([, cell]) => cell !== undefined));
  }

  private worth(target) {
    if (target !== TOTAL) return this.rubric[target].points;
    return sum(Object.values(this.rubric).map((one) => (one.void ? 0 : one.points)));
  }

  private maxOf(mark) {
    return mark.by === 'sheet' ? (this.outOf[rowOf(mark)] ?? this.worth(mark.target)) : mark.max;
  }

  private extensionOf(student) {
    return this.marks.find((mark) => mark.student === student && mark.day)?.day ?? 0;
  }

  private dueOf(student) {
    const due = this.options.due ?? this.deadline ?? 0;
    return due && Math.max(due, this.extensionOf(student));
  }

  private receive({ student, wrong, day, clock }, plain, askedFor) {
    const time = plain ? undefined : `${day}-${clock}`;
    const key = `${student} ${wrong} ${time}`;
    const current = this.work[student];
    const isOlder = this.seen.has(key) || time < current?.time;
    this.seen.add(key);
    if (askedFor || !isOlder) this.work[student] = { wrong, time: time ?? current?.time };
  }

  private resultOf(student) {
    const [work, due, max] = [this.work[student], this.dueOf(student), this.worth(TOTAL)];
    const marked = {};
    for (const mark of this.marks.filter((one) => one.student === student && !one.day)) {
      const worth = 100 * this.worth(mark.target);
      marked[mark.target] = Math.round((mark.points * worth) / this.maxOf(mark)) / worth;
    }
    const found = ({ inputs }) =>
      inputs.filter((input) => !work.wrong.includes(input)).length / inputs.length;
    const cases = work ? Object.entries(this.rubric) : [];
    const shares = Object.fromEntries(
      cases.map(([name, one]) => [name, marked[name] ?? found(one)]),
    );
    const counted = cases.filter(([, one]) => !one.void);
    const isPending = counted.some(([name]) => Number.isNaN(shares[name]));
    const earned = Math.round(
      sum(counted.map(([name, one]) => 100 * one.points * (shares[name] || 0))),
    );

    const days = due && work?.time ? Math.max(0, parseInt(work.time) - due) : 0;
    const penalty = Math.min(earned, days * PERCENT_PER_DAY * max);
    const extension = this.extensionOf(student);
    const result = { max, marked, shares, days, penalty, extension, isExtended: extension === due };
    if (TOTAL in marked) return { ...result, score: Math.round(100 * max * marked[TOTAL]) };
    return {
      ...result,
      isMissing: !work,
      score: work && !isPending ? earned - penalty : undefined,
    };
  }
}

/** The result under --never-lower. */
function higherOf(earlier, fresh) {
  if (earlier?.score === undefined || TOTAL in fresh.marked) return fresh;
  const isWithdrawn = Object.keys(earlier.marked).some((target) => !(target in fresh.marked));
  const isLowered = Object.entries(fresh.marked).some(
    ([name, share]) => share < earlier.shares[name] - 0.01,
  );
  const isLater =
    earlier.isExtended && fresh.extension < earlier.extension && fresh.days > earlier.days;
  if (isWithdrawn || isLowered || isLater) return fresh;
  if (fresh.score === undefined) return earlier;
  // A difference that rounding could have made is none.
  if ((earlier.score - 0.5) * fresh.max <= fresh.score * earlier.max) return fresh;
  return { ...fresh, score: Math.round((earlier.score * fresh.max) / earlier.max) };
}

const rowOf = ({ student, target, points }) => `${student} ${target} ${points}`;
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
