// Code can keep whatever it is given, and put it into any value, message, place or print. So a visible
// part that gives it something of a hidden one yields only a status, as a suite's does.

import { GraderFault } from '../model/errors';
import type { LanguageContext } from './language-context';
import type { PartOutcome } from './retries';

const UNEXPLAINED =
  'This did not pass. No more is shown, since it could not be run apart from the set-up of hidden rows.';

type Attempt = (way: { isHidden?: true; isPublic?: true }) => Promise<PartOutcome>;

/** The status of the whole run, explained by a run without the secrets if that fails alike. */
export async function withSecretsKept(
  attempt: Attempt,
  { isWatched }: LanguageContext,
): Promise<PartOutcome> {
  if (isWatched) return attempt({ isPublic: true });
  const { verdict, cpuSeconds, reads } = await attempt({ isHidden: true });
  const { status } = verdict;
  if (status === 'passed') return { verdict: { status }, cpuSeconds, reads };
  const again = await attempt({ isPublic: true }).catch((error: unknown) => {
    // The verdict stands, even if the set-up does not work once it is cut down.
    if (!(error instanceof GraderFault)) throw error;
  });
  return again?.verdict.status === status
    ? { ...again, cpuSeconds, reads }
    : { verdict: { status, message: UNEXPLAINED }, cpuSeconds, reads };
}
