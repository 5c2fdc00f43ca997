// Draws why one part did not pass.

import type { Explanation } from '../../model/result';
import { markStrings, markTexts } from '../marking';
import { counted, describeFrame } from '../wording';
import { drawStrings, drawTexts } from './diff';
import { hang, wrap, type Screen } from './layout';

const LABEL_WIDTH = 10;
const MESSAGE_LINES = 12;
const VALUE_LINES = 8;
const STEP_LINES = 24;
const FRAMES = 5;

export function drawExplanation(explanation: Explanation, screen: Screen): string[] {
  const { message, steps = [], call, input, expected, actual, trace = [] } = explanation;
  const beside = { ...screen, width: screen.width - LABEL_WIDTH };
  const labelled = (label: string, lines: string[]): string[] =>
    hang(label.padEnd(LABEL_WIDTH), lines, screen.colors.bold);
  const field = (label: string, text: string | undefined, maxLines = VALUE_LINES): string[] =>
    text === undefined
      ? []
      : labelled(label, wrap(text.replace(/\n$/, '') || '(nothing)', beside.width, maxLines));

  const texts = markTexts(explanation);
  const strings = texts ? undefined : markStrings(explanation);
  let outcome;
  if (texts) {
    outcome = drawTexts(texts, screen);
  } else if (strings) {
    const lines = drawStrings(strings, beside);
    outcome = [...labelled('Expected', lines.expected), ...labelled('Actual', lines.actual)];
  } else {
    outcome = [...field('Expected', expected), ...field('Actual', actual)];
  }

  const frames = trace
    .slice(0, FRAMES)
    .map((frame, i) => (i ? 'from ' : '') + describeFrame(frame));
  if (trace.length > FRAMES) frames.push(`and ${counted(trace.length - FRAMES, 'earlier call')}`);
  const saysNothingMore = message === `Expected ${expected} but got ${actual}.`;
  return [
    ...(message && !saysNothingMore ? wrap(message, screen.width, MESSAGE_LINES) : []),
    ...field('Steps', steps.join('\n') || undefined, STEP_LINES),
    ...field('Call', call),
    ...field('Input', input || undefined),
    ...outcome,
    ...field('At', frames.join('\n') || undefined, Infinity),
  ];
}
