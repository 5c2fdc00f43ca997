// Turns what an agent or a compiler reported into what a student reads.

import type { Build, Language } from '../languages/language';
import { describePlace, placeIn } from '../model/cells';
import type { CompileError, Frame, Verdict } from '../model/result';
import type { SourceFile } from '../model/submission';
import { shorten } from '../runtime/protocol/faults';
import type { Abandoned, Fault } from '../runtime/protocol/messages';
import { groupBy } from '../system/group-by';
import { nearest } from '../system/nearest';

const MAX_FRAMES = 10;
const MAX_MESSAGE = 4000;
const LONGEST_NAME = 200;
/** A frame that stands this often in an overflowed stack is part of the endless cycle. */
const RECURRING = 3;

export function verdictOfFault({ status, message, trace, wanted, found = [] }: Fault): Verdict {
  const suggestion =
    wanted === undefined || wanted.length > LONGEST_NAME || found.includes(wanted)
      ? undefined
      : nearest(wanted, found.slice(0, 1000));
  return {
    status,
    message: shorten(
      suggestion ? `${message} The nearest name is ${suggestion}.` : message,
      MAX_MESSAGE,
    ),
    ...(trace?.length && { trace }),
  };
}

export function polish(
  verdict: Verdict,
  language: Language,
  sources: SourceFile[],
  build: Build,
): Verdict {
  return present(locate(verdict, build), language, sources);
}

/** Maps the frames back to the sources, where compiling moves lines. */
export function locate<Found extends Verdict>(verdict: Found, build: Build): Found {
  if (!verdict.trace || verdict.status === 'not-compiled') return verdict;
  // A frame with no column did not come from running code, so it already names a source line.
  const trace = verdict.trace.flatMap(
    (frame) => (build.locate && frame.column !== undefined ? build.locate(frame) : frame) ?? [],
  );
  return { ...verdict, trace };
}

/** Leaves only the student's own frames, under the names that they handed in, and nothing that varies by run. */
export function present(verdict: Verdict, language: Language, sources: SourceFile[]): Verdict {
  const { trace = [], ...rest } = verdict;
  const frames = trace.flatMap((frame) => ownPlace(frame, sources));
  const folded = fold(frames, /stack overflow/i.test(verdict.message ?? ''));

  const polished: Verdict = { ...rest, ...(folded.length > 0 && { trace: folded }) };
  if (polished.message) polished.message = language.steady(polished.message);
  if (polished.actual && !polished.difference) polished.actual = language.steady(polished.actual);
  if (polished.printed) polished.printed = language.steady(polished.printed);
  return polished;
}

const ABANDONED: Record<Abandoned['cause'], string> = {
  read: 'reads input or arguments when the file is imported, so that statement was cut short where a case only needed the rest of the file',
  exit: 'ends the program when the file is imported, so that statement was cut short where a case only needed the rest of the file',
  broken: 'reaches code that cannot run when the file is imported, so that statement was cut short',
  import: 'imports something that was not found, which fails only the parts that use it',
  raise: 'so the rest of that cell was not run',
  stopped: 'went past a limit, so it was stopped and the rest of that cell was not run',
};

/** It gives no advice: another case may import the same file in order to run it. */
export function noteOnImport(
  { file, line, cause, raised }: Abandoned,
  sources: SourceFile[],
): string[] {
  const what = cause === 'raise' ? `raised ${shorten(raised ?? 'an error', 80)}, ` : '';
  return ownPlace({ file, line }, sources).map(
    (place) => `${describePlace(place)} ${what}${ABANDONED[cause]}.`,
  );
}

/** Errors in the course's files show in the parts that reach them, since those may be hidden. */
export function ownErrors(errors: CompileError[], sources: SourceFile[]): CompileError[] {
  return errors.flatMap((error) => ownPlace(error, sources));
}

export function ownPlace<Place extends Frame>(place: Place, sources: SourceFile[]): Place[] {
  const source = sources.find(({ path, origin }) => origin === 'student' && path === place.file);
  const known = source && placeIn(source.text, place.line);
  return known ? [{ ...place, file: source.shownAs, ...known }] : [];
}

function fold(frames: Frame[], overflowed: boolean): Frame[] {
  const entries = groupBy(frames, describePlace).map((same) => {
    const [{ file, cell, line, name }] = same;
    return {
      frame: { file, ...(cell && { cell }), line, ...(name && { name }) },
      count: same.length,
    };
  });
  const cycle = entries.filter(({ count }) => count >= RECURRING).map(({ frame }) => frame);
  // Where in its cycle a stack runs out, and after how many turns, differs from run to run.
  if (overflowed && cycle.length > 0) {
    return cycle
      .sort((a, b) =>
        a.file === b.file
          ? (a.cell ?? 0) - (b.cell ?? 0) || a.line - b.line
          : a.file < b.file
            ? -1
            : 1,
      )
      .slice(0, MAX_FRAMES);
  }
  return entries
    .slice(0, MAX_FRAMES)
    .map(({ frame, count }) => (count > 1 ? { ...frame, repeats: count } : frame));
}
