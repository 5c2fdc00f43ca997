// Code can keep whatever it is given, and put it into any value, message, place or print. So a visible
// part that gives it something of a hidden one yields only a status, as a suite's does.

import { publicSuite, sharesWithHidden } from '../cases/suite/secrecy';
import type { SuiteSpec } from '../cases/suite/spec';
import { GraderFault } from '../model/errors';
import type { LanguageContext } from './language-context';
import type { PlannedCase } from './plan';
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
  const { verdict, cpuSeconds, reads, wasBusy } = await attempt({ isHidden: true });
  const { status } = verdict;
  if (status === 'passed') return { verdict: { status }, cpuSeconds, reads };
  const again = await attempt({ isPublic: true }).catch((error: unknown) => {
    // The verdict stands, even if the set-up does not work once it is cut down.
    if (!(error instanceof GraderFault)) throw error;
  });
  return again?.verdict.status === status
    ? { ...again, cpuSeconds, reads, wasBusy }
    : { verdict: { status, message: UNEXPLAINED }, cpuSeconds, reads, wasBusy };
}

/** A visible case, for a run whose steps or lines a student will see. Tests that need hidden ones are withheld. */
export async function withoutHiddenTests(
  { exercise, language }: LanguageContext,
  planned: PlannedCase,
): Promise<PlannedCase> {
  const { testCase, parts } = planned;
  if (testCase.kind !== 'suite') return planned;
  const spec = testCase.spec as SuiteSpec;
  const hasHidden = parts.some(({ test, hidden }) => test && hidden);
  if (!hasHidden && !sharesWithHidden(spec, language.id, exercise.cases)) return planned;

  const shown = await publicSuite(spec.files[language.id] ?? [], parts, language);
  // Under other names, the copies are not taken for the files that hold hidden tests.
  const files = shown.files.map((file) => ({ ...file, shownAs: `public/${file.shownAs}` }));
  return {
    ...planned,
    testCase: { ...testCase, spec: { ...spec, files: { [language.id]: files } } },
    // A part's seed comes from its index.
    parts: parts.map((one) => (shown.parts.has(one) ? one : { name: one.name })),
  };
}
