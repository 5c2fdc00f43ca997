// Draws everything that went wrong, one cause at a time.

import type { Result } from '../../model/result';
import { type FailureDetails, failuresOf, type PartDetails, type Remark } from '../failure-details';
import { printableLine } from '../printable';
import { wrapCode } from './code';
import { drawNumbered, drawStrings, drawTexts } from './diff';
import { hang, indent, narrowed, spaced, wrap, type Screen } from './layout';

const LABEL_WIDTH = 10;
const MESSAGE_LINES = 12;
const VALUE_LINES = 8;
const FIELD_LINES: Record<string, number> = { Printed: 50, Findings: 60, At: Infinity };
const STEP_LINES = 60;

/** A block of lines for each cause. */
export function drawFailures(result: Result, screen: Screen): string[][] {
  return failuresOf(result).map((failure) => drawFailure(failure, screen));
}

export function drawFailure({ title, parts, remarks }: FailureDetails, screen: Screen): string[] {
  const inner = narrowed(screen);
  const heading = wrap(printableLine(title), inner.width, 4).map(screen.colors.bold);
  const body = spaced([
    ...parts.map((part) => drawPart(part, inner)),
    remarks.flatMap((remark) => drawRemark(remark, inner)),
  ]);
  return [...hang(screen.ascii ? '* ' : '✗ ', heading, screen.colors.red), ...indent(body)];
}

export function drawPart({ heading, message, details }: PartDetails, screen: Screen): string[] {
  const { width, colors } = screen;
  const beside = { ...screen, width: width - LABEL_WIDTH };
  const labelled = (label: string, lines: string[]): string[] =>
    hang(label.padEnd(LABEL_WIDTH), lines, colors.bold);
  return [
    ...(heading ? wrap(printableLine(heading), width, 4).map(colors.underline) : []),
    ...(message ? wrap(message, width, MESSAGE_LINES) : []),
    ...details.flatMap((detail) => {
      if ('label' in detail) {
        const { label, text } = detail;
        if (label === 'Steps') return labelled(label, drawSteps(text, beside.width));
        if (label === 'Call' && wrapCode(text, beside.width).length <= VALUE_LINES)
          return labelled(label, wrapCode(text, beside.width));
        return labelled(label, wrap(text, beside.width, FIELD_LINES[label] ?? VALUE_LINES));
      }
      if (detail.kind === 'texts') return drawTexts(detail, screen);
      const [expected, actual] = drawStrings(detail, beside);
      return [...labelled('Expected', expected), ...labelled('Actual', actual)];
    }),
  ];
}

/** All or none, since some of them would not run. */
function drawSteps(text: string, width: number): string[] {
  const lines = wrapCode(text, width);
  const elsewhere =
    '(too long for this report: the feedback page, the editor and --json have them)';
  return lines.length <= STEP_LINES ? lines : wrap(elsewhere, width);
}

function drawRemark({ text, isHint, items, source }: Remark, screen: Screen): string[] {
  const { width, colors } = screen;
  if (isHint) return hang('Hint: ', wrap(text, width - 6), colors.cyan);
  if (!items)
    return [
      ...wrap(text, width, MESSAGE_LINES),
      ...drawNumbered(source ? [source] : [], colors.red, screen),
    ];
  const sentence = wrap(`${text}: ${items.join('; ')}.`, width);
  if (sentence.length === 1) return sentence;
  return [
    ...wrap(`${text}:`, width),
    ...items.flatMap((item) => hang('- ', wrap(item, width - 2))),
  ];
}
