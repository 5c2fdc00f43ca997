// A cell's outcome, made ready for the editor to show.

import { basename, join } from 'node:path';
import {
  type CaseResult,
  type CellOutcome,
  type Frame,
  type Result,
  renderResult,
} from '../../graders';
import {
  groupFailures,
  isFile,
  renderExplanationHtml,
  renderResultHtml,
} from '../../graders/display';
import { contains } from '../paths';
import type { PartChoice, SourceLocation } from '../report';
import type { CaseReply, CellReply } from './messages';

const PLAIN = { width: 100 };

/** `debuggable` names the cases whose failures get a Debug link. */
export function draw(outcome: CellOutcome, work: string, debuggable: string[] = []): CellReply {
  const { status, result, explanation, compileErrors = [] } = outcome;
  const frames = [
    ...compileErrors,
    ...(result?.compileErrors ?? []),
    ...(explanation?.trace ?? []),
    ...(result?.cases.flatMap(framesOf) ?? []),
  ];
  const places = placesOf(frames, work);
  if (result) {
    const report = {
      html: renderResultHtml(result),
      places,
      parts: partsShown(result, debuggable),
    };
    return { outcome, places, drawn: { report, text: renderResult(result, PLAIN) } };
  }
  if (status !== 'failed' || !explanation) return { outcome, places };
  const title = titleOf(outcome);
  const report = { html: renderExplanationHtml(title, explanation), places };
  return { outcome, places, drawn: { report, text: `${title}\n${explanation.message ?? ''}` } };
}

export function drawCase(testCase: CaseResult, work: string): CaseReply {
  return { testCase, places: placesOf(framesOf(testCase), work) };
}

/** The work may be a single file. Files in an archive have no place on disk. */
export function pathOf(file: string, work: string): string | undefined {
  const path = isFile(work) && basename(work) === file ? work : join(work, file);
  return contains(work, path) && isFile(path) ? path : undefined;
}

function titleOf({ ungraded, line, explanation }: CellOutcome): string {
  if (ungraded) return 'This cell could not run';
  if (line !== undefined) return `Stopped at line ${line} of this cell`;
  return explanation?.difference ? 'This is not the expected output' : 'This cell failed';
}

function partsShown(result: Result, debuggable: string[]): (PartChoice | null)[] {
  return groupFailures(result).running.flatMap(({ losses, examples }) => {
    const { name, parts } = losses[0]!.testCase;
    return examples.map((part) =>
      debuggable.includes(name) && !['not-compiled', 'not-found', 'blocked'].includes(part.status)
        ? { case: name, part: parts.indexOf(part) + 1 }
        : null,
    );
  });
}

function framesOf({ parts, suspects = [] }: CaseResult): Frame[] {
  return [...parts.flatMap(({ trace = [] }) => trace), ...suspects];
}

function placesOf(frames: Frame[], work: string): SourceLocation[] {
  // A line of a notebook's cell is no line of its file.
  const distinct = new Map(
    frames.filter(({ cell }) => !cell).map((frame) => [`${frame.file}:${frame.line}`, frame]),
  );
  return [...distinct.values()].flatMap(({ file, line, column }) => {
    const path = pathOf(file, work);
    return path ? [{ file, path, line, column }] : [];
  });
}
