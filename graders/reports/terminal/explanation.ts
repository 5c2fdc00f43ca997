// Draws why one part did not pass.

import type { MarkedDiff, LabelledText, PartDetails } from '../failure-details';
import { printableLine } from '../printable';
import { drawSource, drawStrings, drawTexts } from './diff';
import { hang, wrap, type Screen } from './layout';

const LABEL_WIDTH = 10;
const MESSAGE_LINES = 12;
const VALUE_LINES = 8;
const FIELD_LINES: Partial<Record<LabelledText['label'], number>> = { Steps: 24, At: Infinity };

export function drawPart(
  { heading, message, source, details }: PartDetails,
  screen: Screen,
): string[] {
  const { width, colors } = screen;
  return [
    ...(heading ? wrap(printableLine(heading), width, 4).map(colors.underline) : []),
    ...(message ? wrap(message, width, MESSAGE_LINES) : []),
    ...(source ? drawSource(source, screen) : []),
    ...details.flatMap((detail) => drawDetail(detail, screen)),
  ];
}

function drawDetail(detail: LabelledText | MarkedDiff, screen: Screen): string[] {
  const beside = { ...screen, width: screen.width - LABEL_WIDTH };
  const labelled = (label: string, lines: string[]): string[] =>
    hang(label.padEnd(LABEL_WIDTH), lines, screen.colors.bold);
  if ('label' in detail) {
    const { label, text } = detail;
    return labelled(label, wrap(text, beside.width, FIELD_LINES[label] ?? VALUE_LINES));
  }
  if (detail.kind === 'texts') return drawTexts(detail, screen);
  const { expected, actual } = drawStrings(detail, beside);
  return [...labelled('Expected', expected), ...labelled('Actual', actual)];
}
