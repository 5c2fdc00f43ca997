import { compareValues, type ValueOptions } from '../../compare/values';
import type { Explanation } from '../../model/result';
import type { Session } from '../../runtime/worker/session';

/** How a value of the student's differs from the expected one, if it does. `argument` is its index, if it was one. */
export function explainValue(
  expected: unknown,
  actual: unknown,
  options: ValueOptions,
  session: Session,
  argument?: number,
): Explanation | undefined {
  const wanted = session.comparables.of(expected);
  const given = session.comparables.of(actual, wanted);
  const placeOf = (path: unknown[]): string | undefined => session.comparables.placeIn(given, path);
  const message = compareValues(wanted, given, { ...options, placeOf });
  if (message === undefined) return undefined;
  const wasRead = holdsMap(wanted) || session.comparables.holdsContents(given);
  return {
    message,
    expected: session.write(session.comparables.holdsContents(wanted) ? wanted : expected),
    actual: wasRead ? session.write(given) : session.writeActual(actual, argument),
  };
}

/** An object literal of the student's is read as a map only where the expected value holds a map. */
function holdsMap(value: unknown): boolean {
  return value instanceof Map || (Array.isArray(value) && value.some(holdsMap));
}
