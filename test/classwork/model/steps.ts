// What a teacher can do in a week, as plain data that fast-check can shrink.

import fc from 'fast-check';

export const STUDENTS = ['ada', 'bo', 'cy', 'di'];
export const TOTAL = '';
/** The gradebook's column is out of this, and the exercise rarely is. */
export const COLUMN_MAX = 20;
export const PERCENT_PER_DAY = 10;

/** The rubric at the start. A case without inputs is manual. */
export const RUBRIC = {
  Small: { points: 6, void: false, inputs: [0, 1] },
  Large: { points: 4, void: false, inputs: [2, 3] },
  Style: { points: 10, void: true, inputs: [] },
};

const INPUTS = [0, 1, 2, 3, 4];
const student = fc.constantFrom(...STUDENTS);
/** A day of March 2026. */
const day = fc.integer({ min: 1, max: 7 });
const sometimes = (arbitrary, oneIn: number) =>
  fc.oneof(
    { withCrossShrink: true },
    { arbitrary: fc.constant(undefined), weight: oneIn - 1 },
    { arbitrary, weight: 1 },
  );
const flag = (oneIn: number) => sometimes(fc.constant(true), oneIn);
const step = (kind: string, fields) =>
  fc.record({ kind: fc.constant(kind), ...fields }, { noNullPrototype: true });
const weighted = (...choices) =>
  fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })));

const handIn = fc.record({
  student,
  /** The inputs that the work gets wrong. */
  wrong: fc.subarray(INPUTS),
  day,
  clock: fc.constantFrom('10-00-00', '00-00-30', '23-59-30'),
});
const download = (minLength: number) =>
  fc.record({
    /** A plain folder has no times. The other kind is Blackboard's. */
    plain: flag(3),
    handIns: fc.uniqueArray(handIn, { minLength, selector: ({ student }) => student }),
  });

const options = {
  due: sometimes(day, 5),
  neverLower: flag(4),
  missingZero: flag(4),
  reveal: flag(6),
};

const grade = (killOneIn: number) =>
  step('grade', {
    /** A new download, or the number of one that was given before. */
    download: weighted([3, fc.constant(undefined)], [3, download(1)], [2, fc.nat(5)]),
    only: sometimes(fc.subarray(STUDENTS, { minLength: 1, maxLength: 2 }), 3),
    forget: sometimes(fc.constantFrom('due', 'never-lower', 'missing', 'downloads'), 5),
    ...options,
    /** The run is killed before this change to a file, and then given again. */
    kill: sometimes(fc.noBias(fc.integer({ min: 1, max: 60 })), killOneIn),
  });

const target = fc.constantFrom('Small', 'Large', 'Style', TOTAL);
const edit = weighted(
  [
    6,
    step('mark', {
      student,
      target,
      quarters: fc.nat(4),
      by: fc.constantFrom('override', 'sheet', 'sheet with max'),
    }),
  ],
  [3, step('withdraw', { nth: fc.nat(5) })],
  [2, step('extend', { student, day, by: fc.constantFrom('override', 'sheet') })],
  [1, step('deadline', { day })],
  [
    3,
    step('reprice', {
      name: fc.constantFrom(...Object.keys(RUBRIC)),
      points: fc.integer({ min: 1, max: 12 }),
    }),
  ],
  [2, step('void', { name: fc.constantFrom('Large', 'Large', 'Style') })],
  [
    2,
    step('mend', {
      name: fc.constantFrom('Small', 'Large'),
      inputs: fc.subarray(INPUTS, { minLength: 2, maxLength: 2 }),
    }),
  ],
);

/** A first run, and then up to `runs` more, each after a few edits. */
export function weeks({ runs, killOneIn }) {
  const round = fc.tuple(fc.array(edit, { maxLength: 3 }), grade(killOneIn));
  return fc
    .tuple(
      step('grade', { download: download(2), ...options, due: sometimes(day, 2) }),
      fc.array(round, { maxLength: runs, size: 'max' }),
    )
    .map(([first, rounds]) => [first, ...rounds.flat(2)]);
}
