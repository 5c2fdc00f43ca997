// From a failure to the student's line.

import { Location, Position, Uri, ViewColumn, window } from 'vscode';
import type { Frame } from '../../graders';
import type { SourceLocation } from '../report';

/** Undefined where the frame's file is not on disk. */
export function locate(frame: Frame, places: SourceLocation[]): Location | undefined {
  const place = places.find(({ file }) => file === frame.file);
  if (!place) return undefined;
  if (frame.cell) return new Location(Uri.file(place.path), new Position(0, 0));
  const [line, column] = [frame.line, frame.column ?? 1].map((each) => Math.max(0, each - 1));
  return new Location(Uri.file(place.path), new Position(line!, column!));
}

export async function showPlace(place: SourceLocation): Promise<void> {
  const { uri, range } = locate(place, [place])!;
  const shown = window.visibleTextEditors.find(
    ({ document }) => document.uri.toString() === uri.toString(),
  );
  const viewColumn = shown?.viewColumn ?? ViewColumn.Beside;
  await window.showTextDocument(uri, { selection: range, viewColumn });
}
