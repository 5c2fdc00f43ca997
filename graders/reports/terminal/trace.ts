// A recorded part as a table: each line that ran, and what it changed.

import { linesOf, runningSteps, type Trace, type TraceStep } from '../../model/trace';
import { partDetails } from '../failure-details';
import { printableLine } from '../printable';
import { effectsAt, listed, number, numberOf, type Stretch, stretchesOf } from '../step-list';
import { drawPart } from './failure-list';
import { type DisplayOptions, type Screen, screenOf, spaced, wrap } from './layout';
import { drawTable, type TableCell } from './table';

/** Of calls that end together, so many have a row at each end. */
const RETURNS_SHOWN = 3;

/** With `all`, no step that was recorded is left out. */
export function renderTrace(trace: Trace, options: DisplayOptions & { all?: boolean }): string {
  const screen = screenOf(options);
  const { width, colors } = screen;
  const { steps, verdict, gap, diverged } = trace;
  const title = trace.part === trace.case ? trace.case : `${trace.case}: ${partName(trace)}`;
  const stretches = stretchesOf(trace, options.all ?? false);
  const rows = stretches.flatMap((one, at) => [
    ...rowsOf(trace, one, stretches[at - 1], screen),
    ...(one.note ? [] : returnsAfter(trace, one.from, options.all ?? false, screen)),
  ]);
  const table =
    steps.length === 0
      ? wrap('No line of your own code ran.', width)
      : drawTable(['Step', 'Line', 'Code', 'What it did'], [rows], screen, ['right', 'right']);
  const notes = [
    diverged && 'This run ended otherwise than the one that was graded.',
    gap && `Only the first and last steps of so long a run are kept.`,
    stretches.some(({ from, to, note }) => note && to > from) &&
      '"katabook trace --all" shows the steps that are folded here.',
  ].flatMap((note) => (note ? wrap(note, width).map(colors.dim) : []));
  const ending =
    !verdict || verdict.status === 'passed'
      ? [colors.green('This part passes.')]
      : [
          colors.red('This part does not pass.'),
          ...drawPart(partDetails({ ...verdict, name: trace.case }, trace.case), screen),
        ];
  const heading = wrap(printableLine(title), width, 4).map(colors.bold);
  return `${spaced([[...heading, ...table, ...notes], ending]).join('\n')}\n`;
}

/** A part that is named after its call is spelled as in the student's language. */
function partName({ part, verdict }: Trace): string {
  const fold = (text: string): string => text.replace(/[_'"]/g, '').toLowerCase();
  return verdict?.call && fold(verdict.call) === fold(part) ? verdict.call : part;
}

function rowsOf(
  trace: Trace,
  { from, note }: Stretch,
  previous: Stretch | undefined,
  { colors }: Screen,
): TableCell[][] {
  if (note) return [['', '', { text: `… ${note}`, paint: colors.dim }, '']];
  const step = trace.steps[from] as TraceStep;
  // A folded loop goes on where it left off.
  let before = previous?.note && !previous.isFold ? undefined : trace.steps[from - 1];
  // A getter has no heading, so its caller needs none after it.
  if (before && isGetter(trace, from - 1)) before = { ...before, depth: before.depth - 1 };
  const { file, cell, line, entered, variables } = step;
  const isNew = entered || before?.depth !== step.depth || before.cell !== cell;
  const place = cell === undefined ? file : `${file}, cell ${cell}`;
  const isTopLevel = step.function.startsWith('<module');
  const name = isTopLevel ? place : `${step.function}, in ${place}`;
  const isBack = before && !entered && before.depth > step.depth;
  const isSameCell = isTopLevel && before?.function === step.function && before.cell === cell;
  const values = Object.entries(variables).map(([name, text]) => `${name} = ${text}`);
  const heading: TableCell[] = [
    '',
    '',
    { text: isBack ? `Back in ${name}` : name, paint: colors.bold },
    { text: isBack || (isTopLevel && before) ? '' : listed(values), paint: colors.dim },
  ];

  const code = linesOf(trace, step)[line - 1]?.trim().replaceAll('\t', ' ') ?? '';
  const isBrief = before !== undefined && isGetter(trace, from);
  const row = [
    { text: String(numberOf(trace, from)), paint: colors.dim, whole: true },
    { text: isBrief ? '' : String(line), whole: true },
    isBrief ? { text: `${step.function}()`, paint: colors.dim } : code,
    { text: effectsAt(trace, from, !makesCall(trace, from)), paint: colors.cyan },
  ];
  return isNew && !isBrief && !(isSameCell && before?.file === file) ? [heading, row] : [row];
}

/** A call from the student's code that takes nothing, and only returns a field. */
function isGetter(trace: Trace, index: number): boolean {
  const step = trace.steps[index] as TraceStep;
  const code = linesOf(trace, step)[step.line - 1] ?? '';
  return (
    step.entered === true &&
    step.depth > 1 &&
    step.returned !== undefined &&
    /^(this|self)$/.test(Object.keys(step.variables).join()) &&
    /^\s*return (this\.|self\.)?[#\w]+;?\s*$/.test(code)
  );
}

function makesCall({ steps }: Trace, index: number): boolean {
  const [step, next] = [steps[index] as TraceStep, steps[index + 1]];
  return next !== undefined && next.depth > step.depth && !next.callers;
}

/** A line such as `return f(x)` has its value only after the steps of `f`, so it gets a row there. */
function returnsAfter(
  { steps }: Trace,
  index: number,
  all: boolean,
  { colors }: Screen,
): TableCell[][] {
  const next = steps[index + 1];
  const stillRunning = !next || next.callers ? 0 : next.depth - (next.entered ? 1 : 0);
  if ((steps[index] as TraceStep).depth - 1 <= stillRunning) return [];
  const rows = runningSteps(steps, index)
    .slice(1)
    .filter(({ depth, returned }) => depth > stillRunning && returned !== undefined)
    .map((step): TableCell[] => [
      '',
      { text: String(step.line), whole: true },
      { text: `Back in ${step.function}`, paint: colors.bold },
      { text: `returns ${step.returned}`, paint: colors.cyan },
    ]);
  const more = rows.length - 2 * RETURNS_SHOWN;
  if (all || more < 2) return rows;
  const note = { text: `… ${number(more)} more returns`, paint: colors.dim };
  return rows.toSpliced(RETURNS_SHOWN, more, ['', '', note, '']);
}
