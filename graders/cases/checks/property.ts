import type { Arbitrary } from 'fast-check';
import { shorten } from '../../runtime/protocol/faults';
import type { Session } from '../../runtime/worker/session';
import { Explained, sceneFor, verdictFor } from '../common/failures';

const DEFAULT_RUNS = 100;
/** A count, not a time, so that the failure shown is the same on every machine. */
const MAX_SHRINK_RUNS = 200;

/** `args` are the arbitraries, the predicate, and perhaps the options. */
export function checkProperty(args: unknown[], session: Session, seed: number): void {
  const fc = require('fast-check') as typeof import('fast-check');
  const { conversation } = session;
  const at = args.findIndex((arg) => typeof arg === 'function');
  if (at < 1) conversation.misuse('property() takes one or more arbitraries, then a function.');
  const predicate = args[at] as (...values: unknown[]) => unknown;
  const { runs = DEFAULT_RUNS } = (args[at + 1] ?? {}) as { runs?: number };
  if (!(runs >= 1)) conversation.misuse('property() needs at least one run.');

  let smallest: Explained | undefined;
  let shrinkRuns = 0;
  const holds = (values: unknown[]): boolean => {
    if (conversation.stop || (smallest && shrinkRuns++ >= MAX_SHRINK_RUNS)) return true;
    session.fresh();
    conversation.printed = '';
    const trials = (session.trials ??= { ended: 0 });
    try {
      const outcome = predicate(...values);
      if (outcome instanceof Promise) {
        outcome.catch(() => {});
        conversation.misuse(
          'The function given to property() cannot be async. Stand-ins need no await.',
        );
      }
      if (outcome !== false) return true;
      throw new Error(
        `This should hold for ${shorten(values.map((value) => fc.stringify(value)).join(', '), 300)}, but does not.`,
      );
    } catch (error) {
      if (fc.PreconditionFailure.isFailure(error)) throw error;
      smallest = new Explained(verdictFor(error, session), sceneFor(error, session));
      if (!conversation.stop) trials.broke = trials.ended;
      return false;
    } finally {
      trials.ended++;
    }
  };

  const arbitraries = args.slice(0, at) as Arbitrary<unknown>[];
  const { failed } = fc.check(fc.property(fc.tuple(...arbitraries), holds), {
    seed,
    numRuns: runs,
  });
  conversation.checkOpen();
  if (smallest) throw smallest;
  if (failed) throw new Error('Too few of the generated values met the precondition of the check.');
}
