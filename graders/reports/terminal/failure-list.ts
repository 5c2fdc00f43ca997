// Draws everything that went wrong, one cause at a time.

import type { CaseResult, PartResult, Result } from '../../model/result';
import {
  describeLoss,
  groupFailures,
  type CompileFailure,
  type Failure,
  type Loss,
} from '../failures';
import { markSource } from '../marking';
import { printableLine } from '../printable';
import { pointsOfCase } from '../score-sheet';
import { counted, statusInWords } from '../wording';
import { drawSource } from './diff';
import { drawExplanation } from './explanation';
import { hang, indent, spaced, wrap, type Screen } from './layout';

const COMPILE_ERRORS = 8;
const NAMES = 5;

/** A block of lines for each cause. */
export function drawFailures(result: Result, screen: Screen): string[][] {
  const { compiling, running, concealed } = groupFailures(result);
  // An error that cost points is always told.
  const told = compiling.filter(({ losses }, i) => i < COMPILE_ERRORS || losses.length > 0);
  const untold = compiling.length - told.length;
  return [
    ...told.map((failure) => drawCompileFailure(failure, screen)),
    untold > 0 ? wrap(`… and ${counted(untold, 'more compile error')}.`, screen.width) : [],
    ...running.map((failure) => drawFailure(failure, screen)),
    drawConcealed(concealed, screen),
  ];
}

function drawCompileFailure({ error, losses }: CompileFailure, screen: Screen): string[] {
  const inner = narrowed(screen);
  const source = markSource(error);
  return block(`Compile error in ${error.file}:${error.line}`, screen, [
    ...drawExplanation({ message: error.message }, inner),
    ...(source ? drawSource(source, inner) : []),
    ...drawLosses('Because of it, these could not run', losses, inner),
  ]);
}

function drawFailure({ losses, examples, hints }: Failure, screen: Screen): string[] {
  const inner = narrowed(screen);
  const { testCase, parts } = losses[0]!;
  const others = parts.filter((part) => !examples.includes(part));
  const isWrongAnswer = examples[0]!.status === 'failed';
  let rest: string[] = [];
  if (isWrongAnswer && others.length > 0) {
    const names = others.slice(0, NAMES).map(({ name }) => name);
    if (others.length > NAMES) names.push('…');
    rest = wrap(
      `${counted(others.length, 'more part')} failed: ${names.join('; ')}`,
      inner.width,
      4,
    );
  } else if (others.length > 0 || losses.length > 1) {
    rest = drawLosses('This one cause fails', losses, inner);
  }

  const title =
    losses.length > 1
      ? `${testCase.name}, and ${counted(losses.length - 1, 'other case')}`
      : titleOf(testCase);
  const told = examples.map((part, i) => drawPart(part, testCase.name, examples[i - 1], inner));
  return block(title, screen, spaced([...told, [...rest, ...drawHints(hints, inner)]]));
}

function drawPart(
  part: PartResult,
  caseName: string,
  previous: PartResult | undefined,
  screen: Screen,
): string[] {
  const { name, call, steps, scored, status } = part;
  const notes = [];
  if (name !== caseName && name !== call) notes.push(printableLine(name));
  if (scored === false) notes.push('(not scored: this costs no points)');
  // The rows of a table share their setup.
  const repeats = steps && steps.length > 1 && steps.join('\n') === previous?.steps?.join('\n');
  const lines = drawExplanation(repeats ? { ...part, steps: ['(as above)'] } : part, screen);
  return [
    ...(notes.length > 0
      ? wrap(notes.join(' '), screen.width, 4).map(screen.colors.underline)
      : []),
    ...(lines.length > 0 ? lines : wrap(`Status: ${statusInWords(status)}.`, screen.width)),
  ];
}

function drawConcealed(failures: Failure[], screen: Screen): string[] {
  if (failures.length === 0) return [];
  const inner = narrowed(screen);
  const lines = failures.flatMap(({ losses, hints }) => {
    const { testCase, parts } = losses[0]!;
    const statuses = (parts.length > 0 ? parts : [testCase]).map(({ status }) =>
      statusInWords(status),
    );
    const count = parts.length > 0 ? `, ${counted(parts.length, 'hidden part')}` : '';
    const line = `${titleOf(testCase)}${count}: ${[...new Set(statuses)].join(', ')}`;
    return [
      ...wrap(printableLine(line), inner.width),
      ...indent(drawHints(hints, narrowed(inner))),
    ];
  });
  return block('Hidden, so the details are not shown', screen, lines);
}

function titleOf(testCase: CaseResult): string {
  return `${testCase.name} (${pointsOfCase(testCase).replace(' / ', '/')})`;
}

function drawLosses(lead: string, losses: Loss[], { width }: Screen): string[] {
  if (losses.length === 0) return [];
  const names = losses.map((loss) => printableLine(describeLoss(loss)));
  const sentence = wrap(`${lead}: ${names.join('; ')}.`, width);
  if (sentence.length === 1) return sentence;
  return [
    ...wrap(`${lead}:`, width),
    ...names.flatMap((name) => hang('- ', wrap(name, width - 2))),
  ];
}

function drawHints(hints: string[], { width, colors }: Screen): string[] {
  return hints.flatMap((hint) => hang('Hint: ', wrap(hint.trim(), width - 6), colors.cyan));
}

function block(title: string, { width, colors }: Screen, body: string[]): string[] {
  const heading = wrap(printableLine(title), width - 2, 4).map(colors.bold);
  return [...hang('✗ ', heading, colors.red), ...indent(body)];
}

function narrowed(screen: Screen): Screen {
  return { ...screen, width: screen.width - 2 };
}
