// Which step a wrong value or a wrong line came from. A check may work a value out from many
// calls, so no step is named unless its own result or output is the thing that is wrong.

import { inspect } from 'node:util';
import type { Step, Steps } from './steps';

/** The step that returned this very value, if no other recent one could be meant. */
export function sourceOfValue(steps: Steps, value: unknown): Step | undefined {
  const recent = steps.recent();
  const isLatest = (step: Step): boolean => step === recent.at(-1);
  const givers = recent.filter(
    (step) =>
      (step.result && Object.is(step.result.value, value ?? null)) ||
      (typeof value === 'string' && step.printed === value && (value !== '' || isLatest(step))),
  );
  const last = givers.at(-1);
  // Every void call gives null, and a number or a boolean may be the same by chance.
  const isTelling = Object(value) === value || (typeof value === 'string' && value !== '');
  if (!last || !(isTelling || isLatest(last))) return undefined;
  const isOneThing = Object(value) === value || (value ?? '') === '';
  return givers.length === 1 || (isOneThing && isLatest(last)) ? last : undefined;
}

/**
 * The step that printed or returned the piece of `text` at `position`. With `isOutput`, the text is
 * the part's standard output. With `isGap`, something is missing there, which the step that starts
 * there is not to blame for.
 */
export function sourceOfText(
  { all }: Steps,
  text: string,
  position: number,
  { isOutput = false, isGap = false },
): Step | undefined {
  const covers = (piece: string) => (start: number) =>
    start + Number(isGap) <= position &&
    position < start + piece.length + Number(!piece.endsWith('\n'));
  let best = { piece: '', givers: [] as Step[] };
  for (const step of all) {
    for (const piece of textsOf(step)) {
      if (piece === best.piece) best.givers.push(step);
      else if (piece.length > best.piece.length && (!isOutput || step.offset <= position)) {
        const near = Math.max(0, position - piece.length);
        if (placesOf(piece, text, near, position).some(covers(piece)))
          best = { piece, givers: [step] };
      }
    }
  }
  const { piece, givers } = best;
  if (givers.length <= 1) return givers[0];

  // Steps that gave the same text are told apart by their order.
  const places = placesOf(piece, text, 0, text.length);
  const isLine = (start: number): boolean =>
    (text[start - 1] ?? '\n') === '\n' && /\n|^$/.test(text.charAt(start + piece.trimEnd().length));
  const place = places.find(covers(piece)) as number;
  const alike = places.filter((start) => isLine(start) === isLine(place));
  if (alike.length === givers.length) return givers[alike.indexOf(place)];
  return isOutput ? givers.findLast(({ offset }) => offset <= position) : undefined;
}

/** The forms in which a step's output and result can stand in a text. */
function textsOf({ printed, result }: Step): string[] {
  const forms = new Set([printed]);
  // Writing out an object of the student's would run their code.
  if (result && !JSON.stringify(result.wire).includes('{"handle":')) {
    forms.add(String(result.value));
    if (typeof result.value === 'object') forms.add(inspect(result.value));
  }
  return [...forms].filter((form) => form !== '');
}

/** Where the piece starts, from `first` to `last`, and is no part of a longer word or number. */
function placesOf(piece: string, text: string, first: number, last: number): number[] {
  const splitsWord = (at: number): boolean =>
    at > 0 && /^[\p{L}\p{N}]{2}$/u.test(text.slice(at - 1, at + 1));
  const window = text.slice(first, last + piece.length);
  const places: number[] = [];
  for (let at = window.indexOf(piece); at >= 0; at = window.indexOf(piece, at + 1)) {
    const start = first + at;
    if (!splitsWord(start) && !splitsWord(start + piece.length)) places.push(start);
  }
  return places;
}
