// Runs a part once more, in order to look into it. What it finds changes no grade.

import type { PlannedPart } from '../cases/kind';
import { sharesRuns } from '../cases';
import type { Code } from '../intake/assemble';
import type { Limits } from '../model/exercise';
import type { Frame, Verdict } from '../model/result';
import type { Watch } from '../runtime/host/watch';
import type { LanguageContext } from './language-context';
import type { PlannedCase } from './plan';
import { withoutHiddenTests } from './secrets';
import type { RanPart, SubmissionRunner } from './submission-runner';

const knownLoops = new WeakMap<Code, Set<string>>();

export function runPart(
  runner: SubmissionRunner,
  planned: PlannedCase,
  part: PlannedPart,
  limits?: Limits,
): Promise<RanPart> {
  return runner.runPart(planned, planned.parts.indexOf(part), limits);
}

/** The endless loop behind a timeout, with its callers. Undefined where no loop is surely to blame. */
export async function placeLoop(
  runner: SubmissionRunner,
  planned: PlannedCase,
  part: PlannedPart,
  { status }: Verdict,
): Promise<Frame[] | undefined> {
  const { language, signal } = runner.context;
  const { testCase } = planned;
  const isOwnCode = !sharesRuns(testCase);
  if (status !== 'timeout' || !isOwnCode || !language.can.includes('tracing') || signal?.aborted)
    return undefined;
  const { code } = runner;
  if (!knownLoops.has(code)) knownLoops.set(code, new Set());
  const isHidden = testCase.hidden || part.hidden;
  // What a hidden part has found says something of its inputs.
  const known = isHidden ? new Set(knownLoops.get(code)) : knownLoops.get(code);
  const shown = isHidden ? { planned, part } : await apartFromHidden(runner.context, planned, part);
  if (!shown) return undefined;
  const watch: Watch = { probe: 'loops', knownLoops: known };
  const watched = runner.watched(watch);
  try {
    const { verdict } = await runPart(watched, shown.planned, shown.part);
    return verdict.status === 'timeout' ? verdict.trace : undefined;
  } catch {
    // The grade stands, whatever becomes of this run.
    return undefined;
  } finally {
    await watched.close();
  }
}

/** A visible part, in a case that holds no hidden test. Undefined if the test cannot do without one. */
export async function apartFromHidden(
  context: LanguageContext,
  planned: PlannedCase,
  part: PlannedPart,
): Promise<{ planned: PlannedCase; part: PlannedPart } | undefined> {
  const shown = await withoutHiddenTests(context, planned);
  return shown.parts.includes(part) ? { planned: shown, part } : undefined;
}
