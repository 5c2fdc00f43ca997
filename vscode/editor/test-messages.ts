import { TestMessage } from 'vscode';
import type { CaseResult, PartResult } from '../../graders';
import type { SourceLocation } from '../report';
import { locate } from './places';
import { forOutput } from './text';

const EXAMPLES = 3;

/** Why a case fell short: its first failing parts, then its hint. */
export function messagesOf(
  { parts, hidden, hint }: CaseResult,
  places: SourceLocation[],
): TestMessage[] {
  const failures = parts.filter(({ status, scored }) => status !== 'passed' && scored !== false);
  const messages = failures.slice(0, EXAMPLES).map((part) => messageOf(part, places));
  if (hidden && messages.length === 0)
    messages.push(new TestMessage('This case is hidden, so the details are not shown.'));
  if (hint) messages.push(new TestMessage(`Hint: ${forOutput(hint.trim())}`));
  return messages;
}

function messageOf(part: PartResult, places: SourceLocation[]): TestMessage {
  const { name, status, message, steps = [], call, expected, actual, trace = [] } = part;
  const lines = [`${name}: ${message ?? status}`, ...steps, ...(call ? [call] : [])];
  const text = forOutput(lines.join('\n'));
  const shown =
    expected === undefined || actual === undefined
      ? new TestMessage(text)
      : TestMessage.diff(text, expected, actual);
  shown.location = trace.map((frame) => locate(frame, places)).find(Boolean);
  return shown;
}
