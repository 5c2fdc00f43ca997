// Finds goldens that the strongest students contradict. The reference may share the mistake.

import type { PartAttempt, BehaviourGroup, PartOutcomes } from './outcomes';

export interface SuspectGolden {
  group: BehaviourGroup;
  /** How many did best in the other parts, and how many of those are in the group. */
  strong: number;
  agreeing: number;
  /** How many passed, in the whole class. */
  passed: number;
}

const FEWEST = 3;
/** The share of strong students whose agreement is enough by itself. */
const NEARLY_ALL = 0.85;
/** The share that is enough when more of the class gives their answer than the golden's. */
const MOST = 2 / 3;
/** A strong student must also pass this share of the other parts. */
const LEAST_REST = 0.5;

export function suspectGoldenOf({
  testCase,
  attempts,
  groups,
}: PartOutcomes): SuspectGolden | undefined {
  const answers = [...groups.values()].filter(
    ({ behaviour, attempts }) =>
      behaviour.isAnswer &&
      attempts.length >= FEWEST &&
      // The stub of something optional throws for everyone who left it alone.
      !(testCase.extra && attempts[0]!.part.status === 'error'),
  );
  if (answers.length === 0) return undefined;

  const strong = strongAmong(attempts);
  const passed = attempts.filter(({ part }) => part.status === 'passed').length;
  return answers
    .map((group) => {
      const agreeing = group.attempts.filter((attempt) => strong.has(attempt)).length;
      return { group, strong: strong.size, agreeing, passed };
    })
    .find(({ group, agreeing }) => {
      const needed = group.attempts.length > passed ? MOST : NEARLY_ALL;
      return agreeing >= FEWEST && agreeing >= needed * strong.size;
    });
}

/** The top third by the other parts, with those tied with them. */
function strongAmong(attempts: PartAttempt[]): Set<PartAttempt> {
  const strength = ({ rest = 1 }: PartAttempt): number => rest;
  const ranked = attempts.map(strength).sort((a, b) => b - a);
  const last = Math.max(FEWEST, Math.ceil(ranked.length / 3)) - 1;
  const least = Math.max(LEAST_REST, ranked[last] ?? 0);
  return new Set(attempts.filter((attempt) => strength(attempt) >= least));
}
