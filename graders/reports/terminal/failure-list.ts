// Draws everything that went wrong, one cause at a time.

import type { Result } from '../../model/result';
import {
  failureReportOf,
  CONCEALED_TITLE,
  type FailureDetails,
  type FailureReport,
} from '../failure-details';
import { printableLine } from '../printable';
import { drawPart } from './explanation';
import { hang, indent, narrowed, spaced, wrap, type Screen } from './layout';

/** A block of lines for each cause, with at most `mostParts` of the parts that it failed. */
export function drawFailures(result: Result, screen: Screen, mostParts = Infinity): string[][] {
  const { compiling, moreCompileErrors, running, concealed } = failureReportOf(result);
  const inner = narrowed(screen);
  const partsOf = ({ parts }: FailureDetails): string[][] =>
    parts.slice(0, mostParts).map((part) => drawPart(part, inner));
  // With parts cut, drop the list of other failures, which would look complete.
  const ending = (account: FailureDetails): FailureDetails =>
    account.parts.length > mostParts ? { ...account, others: undefined } : account;
  return [
    ...compiling.map((account) =>
      block(account.title, screen, [...partsOf(account).flat(), ...drawEnding(account, inner)]),
    ),
    moreCompileErrors ? wrap(moreCompileErrors, screen.width) : [],
    ...running.map((account) =>
      block(
        account.title,
        screen,
        spaced([...partsOf(account), drawEnding(ending(account), inner)]),
      ),
    ),
    drawConcealed(concealed, screen),
  ];
}

function drawEnding({ others, losses, hints }: FailureDetails, screen: Screen): string[] {
  return [
    ...(others ? wrap(others, screen.width, 4) : []),
    ...(losses ? drawLosses(losses.lead, losses.names.map(printableLine), screen) : []),
    ...drawHints(hints, screen),
  ];
}

function drawConcealed(concealed: FailureReport['concealed'], screen: Screen): string[] {
  if (concealed.length === 0) return [];
  const inner = narrowed(screen);
  const lines = concealed.flatMap(({ line, hints }) => [
    ...wrap(printableLine(line), inner.width),
    ...indent(drawHints(hints, narrowed(inner))),
  ]);
  return block(CONCEALED_TITLE, screen, lines);
}

function drawLosses(lead: string, names: string[], { width }: Screen): string[] {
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

function block(title: string, { width, colors, ascii }: Screen, body: string[]): string[] {
  const heading = wrap(printableLine(title), width - 2, 4).map(colors.bold);
  return [...hang(ascii ? '* ' : '✗ ', heading, colors.red), ...indent(body)];
}
