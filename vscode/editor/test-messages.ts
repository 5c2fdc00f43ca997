import { TestMessage } from 'vscode';
import type { CaseResult, PartResult } from '../../graders';
import { describeSuspects, fellShort } from '../../graders/display';
import { describeVerdict } from '../failure-text';
import type { SourceLocation } from '../report';
import { forOutput } from '../text';
import { locate } from './places';

const EXAMPLES = 3;

/** Why a case fell short: its first failing parts, then its hint. */
export function messagesOfCase(testCase: CaseResult, places: SourceLocation[]): TestMessage[] {
  const { parts, hidden, hint, status } = testCase;
  const failures = parts.filter((part) => fellShort(part) && part.scored !== false);
  const messages = failures.slice(0, EXAMPLES).flatMap((part) => {
    const shown = messagesOfPart(part);
    shown[0]!.location = part.trace?.map((frame) => locate(frame, places)).find(Boolean);
    return shown;
  });
  if (hidden && messages.length === 0)
    messages.push(new TestMessage('This case is hidden, so the details are not shown.'));
  // A hint is about logic.
  if (hint && status !== 'not-compiled')
    messages.push(new TestMessage(`Hint: ${forOutput(hint.trim())}`));
  return messages;
}

/** VS Code shows nothing of a comparison but its two sides, so one follows the whole story, and only for long texts. */
export function messagesOfPart(part: PartResult): TestMessage[] {
  const { name, call, expected, actual } = part;
  const text = describeVerdict(part);
  const messages = [new TestMessage(forOutput(call === undefined ? `${name}: ${text}` : text))];
  if (expected !== undefined && actual !== undefined && /\n./.test(expected + actual))
    messages.push(TestMessage.diff(forOutput(`${name}: side by side`), expected, actual));
  return messages;
}

/** It has no place, since a mark on a line would read as certain. */
export function suggestionOf({ suspects = [] }: CaseResult): TestMessage[] {
  return suspects.length > 0 ? [new TestMessage(forOutput(describeSuspects(suspects)))] : [];
}
