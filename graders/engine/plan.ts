// The parts of each case, listed from the course alone.

import { commandOf, kindByKey } from '../cases';
import type { PlannedPart } from '../cases/kind';
import { stampOfPrograms } from '../languages/command-access';
import type { Case } from '../model/exercise';
import { hashOf } from '../system/hash';
import type { LanguageContext } from './language-context';
import { CaseSuites } from './suite-runner';

/** A case in one language. */
export interface PlannedCase {
  testCase: Case;
  parts: PlannedPart[];
  /** A hash of everything about the case that can change what its parts find. Points and hints cannot. */
  key: string;
  /** What listing its parts found that the instructor should know. */
  warnings?: string[];
}

export function plannedCase(
  testCase: Case,
  parts: PlannedPart[],
  facts = testCase.spec,
): PlannedCase {
  const { name, kind, inputs, relativeLimit } = testCase;
  const limits = { ...testCase.limits, relativeLimit };
  return {
    testCase,
    parts,
    key: hashOf([name, kind, facts, parts.map((part) => part.test ?? part.name), limits, inputs]),
  };
}

/** The indices of its parts, hidden ones last, since a process that has run one may not go on to a visible one. */
export function orderOfParts({ parts }: PlannedCase): number[] {
  const isHidden = (index: number): number => Number(!!parts[index]?.hidden);
  return [...parts.keys()].sort((a, b) => isHidden(a) - isHidden(b));
}

/** Adds the parts that only the solutions in one language can tell. */
export async function completePlan(
  context: LanguageContext,
  listed: PlannedPart[][],
): Promise<PlannedCase[]> {
  const plan: PlannedCase[] = [];
  for (const [index, testCase] of context.exercise.cases.entries()) {
    const kind = kindByKey(testCase.kind);
    if (!('plan' in kind)) {
      // Copies, since replay keeps a part's precedents apart for each language.
      plan.push(plannedCase(testCase, structuredClone(listed[index] ?? [])));
      continue;
    }
    const suites = new CaseSuites(context, testCase);
    const parts = await kind.plan(testCase.spec, suites).finally(() => suites.close());
    const framework = await runnerOf(testCase, context);
    const facts = [
      kind.facts(testCase.spec, context.language.id, context.exercise.cases),
      framework,
    ];
    plan.push({ ...plannedCase(testCase, parts, facts), warnings: suites.warnings });
  }
  return plan;
}

/** What identifies the programs or the test framework that run a case. */
async function runnerOf(testCase: Case, context: LanguageContext): Promise<unknown> {
  const { language, setup, toolchain } = context;
  const command = commandOf(testCase, language.id);
  if (command !== undefined) return stampOfPrograms(command, setup);
  // Where the framework is absent, a part that needs it says so when it runs.
  return toolchain.framework?.(setup).catch(() => undefined);
}
