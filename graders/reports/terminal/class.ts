// The summary that `grade` prints. Concerns come last, so that they stay on the screen.

import type { Concern, ScoreChange } from '../../model/class';
import type { Result } from '../../model/result';
import type { Student } from '../../model/submission';
import { groupBy } from '../../system/group-by';
import { shorten } from '../characters';
import { byName, describeClass, groupConcerns, needsAttention, remarkOn } from '../class-summary';
import type { ClassFinding } from '../insights/findings';
import { printableLine } from '../printable';
import { distributionOf, usualMaximum } from '../statistics';
import { counted, describeStudent, sum } from '../wording';
import {
  hang,
  indent,
  pad,
  screenOf,
  spaced,
  wrap,
  wrapList,
  type DisplayOptions,
  type Screen,
} from './layout';
import { drawTable, type Align, type TableCell } from './table';

/** A longer table is summed up instead. */
const MOST_ROWS = 100;
const MOST_FINDINGS = 3;
const LOWEST = 15;
const MOST_NAMED = 10;
const LONGEST_MESSAGE = 1600;
const LONGEST_BAR = 50;

export interface ClassSummary {
  title: string;
  results: Result[];
  changes: ScoreChange[];
  /** The most useful first. */
  findings?: ClassFinding[];
  concerns: Concern[];
}

/** It ends with a line break. */
export function renderClass(
  { title, results, changes, findings, concerns }: ClassSummary,
  display: DisplayOptions,
): string {
  const screen = screenOf(display);
  const isQuiet = concerns.length === 0 && !needsAttention(results);
  const blocks = [
    [
      ...drawHeading(`${title}, ${describeClass(results)}`, screen),
      ...drawStudents(byName(results), screen),
    ],
    drawHistogram(results, screen),
    drawChanges(byName(changes), screen),
    findings && (findings.length > 0 || isQuiet) ? drawFindings(findings, screen) : [],
    ...drawConcerns(concerns, screen),
  ];
  return `${spaced(blocks).join('\n')}\n`;
}

function drawStudents(results: Result[], screen: Screen): string[] {
  const max = usualMaximum(results);
  if (results.length <= MOST_ROWS) return drawScores([results], max, screen);

  const scored = results.filter(({ score }) => score !== null);
  const unscored = results.filter(({ score }) => score === null);
  const lowest = scored.toSorted((a, b) => a.score! - b.score!).slice(0, LOWEST);
  const tabled = unscored.length + lowest.length <= MOST_ROWS ? unscored : [];
  const shown = [
    lowest.length > 0 && `the ${counted(lowest.length, 'lowest score')}`,
    unscored.length > 0 && 'everyone without a score',
  ].filter(Boolean);
  return [
    ...wrap(`Showing ${shown.join(' and ')}; report.html has all.`, screen.width),
    ...drawScores([lowest, tabled], max, screen),
    ...(tabled === unscored ? [] : drawGroups(unscored, ({ status }) => status, screen)),
  ];
}

function drawScores(sections: Result[][], usualMax: number, screen: Screen): string[] {
  const { green, yellow, red } = screen.colors;
  const head = ['Language', 'Score', 'Remark'];
  return drawRoster(sections, head, ['left', 'right'], screen, (result) => {
    const { language, score, max, status } = result;
    const points = max === usualMax ? `${score}` : `${score} / ${max}`;
    return [
      language ?? '',
      score === null ? '-' : { text: points, paint: score >= max ? green : undefined },
      { text: remarkOn(result), paint: status === 'ungraded' ? red : yellow },
    ];
  });
}

function drawHistogram(results: Result[], screen: Screen): string[] {
  const distribution = distributionOf(results);
  if (!distribution) return [];
  const { summary, bands } = distribution;
  const most = Math.max(...bands.map(({ count }) => count));
  const room = Math.min(LONGEST_BAR, screen.width - 11 - String(most).length);
  const lines = bands.toReversed().map(({ label, count }) => {
    const bar = screen.colors.cyan('█'.repeat(Math.ceil((count * room) / Math.max(most, 10))));
    return `${pad(label, 8, 'right')} │${count > 0 ? `${bar} ${count}` : ''}`;
  });
  return [...drawHeading(summary, screen), ...lines];
}

function drawChanges(changes: ScoreChange[], screen: Screen): string[] {
  if (changes.length === 0) return [];
  const points = (score: number | null): string => String(score ?? 'none');
  const side = (change: ScoreChange, when: 'before' | 'after'): string =>
    points(change[when]) + (change.outOf ? `/${change.outOf[when]}` : '');
  const effect = ({ before, after, wouldBe, soFar, outOf }: ScoreChange): string => {
    if (wouldBe !== undefined) return `kept; would be ${points(wouldBe)}`;
    if (before === null || after === null) return '';
    if (outOf?.before && outOf.after) {
      const percent = sum([(100 * after) / outOf.after, (-100 * before) / outOf.before]);
      return percent === 0
        ? 'the same share'
        : `${percent > 0 ? '+' : ''}${percent}% of the maximum`;
    }
    return `${after > before ? '+' : ''}${sum([after, -before])}${soFar ? ' so far' : ''}`;
  };
  const heading = drawHeading(
    `Old and new scores of ${counted(changes.length, 'student')}`,
    screen,
  );
  if (changes.length > MOST_ROWS) {
    const describe = (change: ScoreChange): string =>
      [`From ${side(change, 'before')} to ${side(change, 'after')}`, effect(change)]
        .filter(Boolean)
        .join(', ');
    const ordered = changes.toSorted((a, b) => (a.before ?? -1) - (b.before ?? -1));
    return [...heading, ...drawGroups(ordered, describe, screen)];
  }
  const cellsOf = (one: ScoreChange): string[] => [
    side(one, 'before'),
    side(one, 'after'),
    effect(one),
  ];
  const head = ['Old', 'New', 'Change'];
  return [...heading, ...drawRoster([changes], head, ['right', 'right'], screen, cellsOf)];
}

function drawFindings(findings: ClassFinding[], screen: Screen): string[] {
  const { width, colors } = screen;
  if (findings.length === 0) return wrap('Nothing stands out in these results.', width);
  return [
    ...drawHeading('What to look at first (report.html has more)', screen),
    ...findings
      .slice(0, MOST_FINDINGS)
      .flatMap(({ message }, i) =>
        hang(`${i + 1}. `, wrap(printableLine(message), width - 3), colors.cyan),
      ),
  ];
}

function drawConcerns(concerns: Concern[], screen: Screen): string[][] {
  const groups = groupConcerns(concerns);
  const { colors } = screen;
  const digits = String(groups.length).length;
  const width = screen.width - digits - 2;
  return groups.map(({ message, students, commands }, i) => {
    const names = students.map((each) =>
      students.length > MOST_NAMED ? each.id : describeStudent(each),
    );
    const untold = commands.length - MOST_NAMED;
    const lines = [
      ...wrapList(names, width).map(colors.bold),
      ...wrap(abridged(message), width),
      // A command is never wrapped, so that it can be pasted.
      ...commands.slice(0, MOST_NAMED).map((command) => colors.cyan(printableLine(command))),
      ...(untold > 0
        ? wrap(`… and ${counted(untold, 'more command')}, which --json lists.`, width)
        : []),
    ];
    return [
      ...(i === 0 ? drawHeading('What needs a person', screen) : []),
      ...hang(`${pad(String(i + 1), digits, 'right')}. `, lines, colors.yellow),
    ];
  });
}

/** Cuts the middle out of a long message, since its end says what to do. */
function abridged(message: string): string {
  if (message.length <= LONGEST_MESSAGE) return message;
  const end = message.slice(-LONGEST_MESSAGE / 4).replace(/^\S+ /, '');
  return `${shorten(message, LONGEST_MESSAGE / 2)} ${end}`;
}

/** A table whose rows start with a student. Names are left out where they only repeat the ids. */
function drawRoster<Row extends { student: Student }>(
  sections: Row[][],
  head: string[],
  align: Align[],
  screen: Screen,
  cellsOf: (row: Row) => TableCell[],
): string[] {
  const rows = sections.flat();
  if (rows.length === 0) return [];
  const named = rows.some(({ student }) => student.name && student.name !== student.id);
  const who = <T>(id: T, name: T): T[] => (named ? [id, name] : [id]);
  const rowOf = (row: Row): TableCell[] => [
    ...who<TableCell>({ text: row.student.id, whole: true }, row.student.name),
    ...cellsOf(row),
  ];
  const cells = sections.map((section) => section.map(rowOf));
  const aligned = [...who<Align>('left', 'left'), ...align];
  return drawTable([...who('Id', 'Name'), ...head], cells, screen, aligned);
}

/** For more students than a table can show: the ids under each description. */
function drawGroups<Row extends { student: Student }>(
  rows: Row[],
  describe: (row: Row) => string,
  { width }: Screen,
): string[] {
  return groupBy(rows, describe).flatMap((group) => {
    const ids = group.map(({ student }) => student.id);
    const heading = `${describe(group[0])} (${counted(ids.length, 'student')}):`;
    return [...wrap(heading, width), ...indent(wrapList(ids, width - 2))];
  });
}

function drawHeading(text: string, { width, colors }: Screen): string[] {
  return wrap(printableLine(text), width).map(colors.bold);
}
