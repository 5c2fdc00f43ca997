// A cell's outcome, made ready for the editor to show.

import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type CellOutcome, type Frame, renderResult } from '../../graders';
import { renderExplanationHtml, renderResultHtml } from '../../graders/display';
import { contains } from '../paths';
import type { SourceLocation } from '../report';
import type { CellReply } from './messages';

const PLAIN = { width: 100 };

export function draw(outcome: CellOutcome, work: string): CellReply {
  const { status, result, explanation } = outcome;
  const places = placesOf(outcome, work);
  if (result) {
    const report = { html: renderResultHtml(result), places };
    return { outcome, places, drawn: { report, text: renderResult(result, PLAIN) } };
  }
  if (status !== 'failed' || !explanation) return { outcome, places };
  const title = titleOf(outcome);
  const report = { html: renderExplanationHtml(title, explanation), places };
  return { outcome, places, drawn: { report, text: `${title}\n${explanation.message ?? ''}` } };
}

function titleOf({ ungraded, line, explanation }: CellOutcome): string {
  if (ungraded) return 'This cell could not run';
  if (line !== undefined) return `Stopped at line ${line} of this cell`;
  return explanation?.difference ? 'This is not the expected output' : 'This cell failed';
}

function placesOf(
  { explanation, result, compileErrors = [] }: CellOutcome,
  work: string,
): SourceLocation[] {
  const parts = result?.cases.flatMap((testCase) => testCase.parts) ?? [];
  const frames: Frame[] = [
    ...compileErrors,
    ...(result?.compileErrors ?? []),
    ...[explanation, ...parts].flatMap((each) => each?.trace ?? []),
  ];
  // A line of a notebook's cell is no line of its file.
  const distinct = new Map(
    frames.filter(({ cell }) => !cell).map((frame) => [`${frame.file}:${frame.line}`, frame]),
  );
  return [...distinct.values()].flatMap(({ file, line, column }) => {
    // The work may be a single file. Files in an archive have no place on disk.
    const path = isFile(work) && basename(work) === file ? work : join(work, file);
    return contains(work, path) && isFile(path) ? [{ file, path, line, column }] : [];
  });
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
