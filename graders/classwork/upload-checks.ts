// Refuses a run whose upload would go wrong in the LMS, in a way that only a person can rule out.

import { lmsById } from '../lms';
import type { Enrolment, Gradebook } from '../model/class';
import { UsageError } from '../model/errors';
import type { Exercise } from '../model/exercise';
import { listed } from '../model/listed';
import type { Result } from '../model/result';
import { timedWorkOf } from './current-work';
import { type Deadlines, idsOf } from './lateness';
import { featuresOf } from './names';
import type { ClassMarks } from './read-marks';
import { groupKey } from './roster-index';
import type { Options } from './settings';

interface Run {
  gradebook: Gradebook;
  exercise: Exercise;
  options: Options;
  enrolments: Enrolment[];
  earlier: Map<string, Result>;
  marks: ClassMarks;
  deadlines: Deadlines;
}

export function checkUpload(run: Run): void {
  const checks = [
    noMaximum,
    unknownGroups,
    unreadDeadlines,
    unknownTimes,
    twoLatePolicies,
    mayBePassFail,
  ];
  // All at once, so that one more run is enough.
  const causes = checks.flatMap((check) => check(run) ?? []);
  passMarkOf(run.options);
  if (causes.length > 0) throw new UsageError(causes.join('\n'));
}

/** The percentage that passes, if the column is pass/fail. */
export function passMarkOf({ 'pass-mark': text = 'none' }: Options): number | undefined {
  if (text === 'none') return undefined;
  const percent = Number(/^(\d+(?:\.\d+)?)%$/.exec(text)?.[1]);
  if (percent > 0 && percent <= 100) return percent;
  throw new UsageError(
    `--pass-mark ${text} is not a share of the maximum. Give a percentage such as 60%, or "none" for a column of points.`,
  );
}

function noMaximum({ gradebook: { system, file, column, max }, options }: Run): string | undefined {
  if (max !== undefined || options['no-scale'] || !lmsById(system)) return undefined;
  return `${file} gives no maximum for "${column}", so the scores cannot be scaled to it. Give it points and export again, or give --no-scale to write the scores as they are.`;
}

/** The other members of such a group would count as having handed nothing in. */
function unknownGroups({ gradebook, enrolments, options }: Run): string | undefined {
  if (enrolments.every(({ handIn }) => handIn)) return undefined;
  const groups = enrolments.flatMap(({ handIn, row }) => {
    const [named] = handIn?.people ?? [];
    if (!named || !row || !lmsById(handIn?.system ?? '')?.namesOneMember) return [];
    if (row.person.name === row.person.id) return [];
    if (row.group && groupKey(row.group) === groupKey(named.name)) return [];
    const [shown, own] = [featuresOf(named), featuresOf(row.person)];
    // A zero is at stake, so a group that is called after a member must not pass for them.
    const isStrict = options.missing === 'zero' && gradebook.system === handIn?.system;
    const isAlike =
      !isStrict && own.words.some((word) => word.length > 2 && shown.text.includes(word));
    return shown.letters === own.letters || isAlike ? [] : `${named.name} (${named.id})`;
  });
  if (groups.length === 0) return undefined;
  return `The download has work under names that are not the students' own: ${listed(groups)}. That is how it names a group, and the other members would count as missing. Give --groups with the export of this assignment's group set, or a CSV of id and group that has these names.`;
}

function unreadDeadlines(run: Run): string | undefined {
  const unread = penalised(run).filter(
    (enrolment) => enrolment.row?.unreadDue && !run.marks.of(enrolment).some(({ due }) => due),
  );
  if (unread.length === 0) return undefined;
  return `${run.gradebook.file} has a deadline that cannot be read, such as "${unread[0]!.row!.unreadDue}", for ${idsOf(unread)}, who would lose points for lateness. Download it again in English, or give each their deadline in the "due" column of a sheet in marks/${run.exercise.id}/.`;
}

/** Work that a person put in a plain folder has no time to miss, and is on time. */
function unknownTimes({ exercise, enrolments, deadlines, marks }: Run): string | undefined {
  if (!exercise.late?.percentPerDay) return undefined;
  const untimed = enrolments.filter((enrolment) => {
    const [{ due, known, days }, work] = [deadlines.of(enrolment), timedWorkOf(enrolment)];
    if (!enrolment.row || !work || !due || known) return false;
    if (marks.of(enrolment).some((mark) => !mark.case && mark.points !== undefined)) return false;
    return days === null || !lmsById(work.system!)?.flagsAllLate;
  });
  if (untimed.length === 0) return undefined;
  return `The exercise deducts for lateness, but the download does not say when ${idsOf(untimed)} handed in, and it may have been late. Give --times with a CSV of student and time that has a row for each. To deduct nothing, remove "late" from exercise.yaml.`;
}

function twoLatePolicies(run: Run): string | undefined {
  const lms = lmsById(run.gradebook.system);
  if (!lms?.deductsLate || run.options['deduct-late']) return undefined;
  const twice = penalised(run).filter(({ history = [] }) => history.some((one) => one.flaggedLate));
  if (twice.length === 0) return undefined;
  return `The exercise deducts for the late work of ${idsOf(twice)}, and a late policy in ${lms.name} would deduct again from the uploaded score. If the course has none, give --deduct-late. If it has one, remove "late" from exercise.yaml, and ${lms.name} alone deducts.`;
}

/** The export shows a pass as the maximum and a fail as 0, so the column can only be suspected. */
function mayBePassFail({ gradebook, options, enrolments, earlier }: Run): string | undefined {
  const { system, column, existing, max = Infinity } = gradebook;
  const lms = lmsById(system);
  if (!lms?.hidesPassFail || options['pass-mark'] !== undefined) return undefined;
  const grades = [...existing.values()];
  if (grades.some((grade) => typeof grade === 'number' && grade !== 0 && grade !== max))
    return undefined;
  // A grade that an upload of our own scores accounts for is no sign.
  const unexplained = enrolments.flatMap(({ person, row }) => {
    const [grade, result] = [row && existing.get(row), earlier.get(person.id)];
    const isOurs = result && result.score === (grade === max ? result.max : 0);
    return typeof grade === 'number' && !isOurs ? grade : [];
  });
  const sign =
    (max <= 1 && `is out of ${max}`) ||
    (grades.some((grade) => /^(in)?complete$/i.test(String(grade))) &&
      'says complete or incomplete') ||
    (unexplained.length > 1 && unexplained.includes(max) && 'has only full marks and zeros');
  if (!sign) return undefined;
  return `The column "${column}" ${sign}, so it may be Complete/Incomplete, where ${lms.name} takes any score above 0 for complete. If it is, give --pass-mark with the share that passes, such as 60%. If not, give --pass-mark none.`;
}

function penalised({ exercise, enrolments, deadlines }: Run): Enrolment[] {
  return exercise.late?.percentPerDay
    ? enrolments.filter((one) => one.row && deadlines.of(one).days)
    : [];
}
