// For each part, who passed it, and who did the same wrong thing.

import type { CaseResult, PartResult, Result } from '../../model/result';
import { isOpen } from '../../model/scoring';
import { countedCases } from '../statistics';
import { type Behaviour, behaviourOf } from './behaviour';

export interface PartAttempt {
  result: Result;
  part: PartResult;
  /** From 0 to 1: how they did in all the other parts. Undefined where there are none. */
  rest?: number;
}

export interface PartOutcomes {
  /** The case, taken from any one student's result. */
  testCase: CaseResult;
  /** Such as `rook.isValidMove(6, 2)`, or the case's name where it has but one part. */
  name: string;
  attempts: PartAttempt[];
  /** By the key of their behaviour. */
  groups: Map<string, BehaviourGroup>;
}

export interface BehaviourGroup {
  of: PartOutcomes;
  behaviour: Behaviour;
  attempts: PartAttempt[];
}

/** A group, with those in which much the same students went wrong: most likely one cause. */
export interface Cluster {
  lead: BehaviourGroup;
  alike: BehaviourGroup[];
}

/** Of the students in either of two groups, the share that must be in both. */
const ALIKE = 0.75;

/** Each part's outcomes, in the rubric's order. Void cases and unscored parts are left out. */
export function outcomesOf(results: Result[]): PartOutcomes[] {
  const parts = new Map<string, PartOutcomes>();
  for (const result of results) {
    const decided = countedCases(result).flatMap((testCase) => {
      if (testCase.void) return [];
      const scored = testCase.parts.filter((part) => part.scored !== false && !isOpen(part.status));
      const weight = testCase.extra ? 0 : testCase.max / scored.length;
      // A suite's tests differ by language, so parts go by name. A table's rows may repeat one.
      const uses = new Map<string, number>();
      return scored.map((part) => {
        uses.set(part.name, (uses.get(part.name) ?? 0) + 1);
        const key = `${testCase.name}\n${part.name}\n${uses.get(part.name)}`;
        return { testCase, part, key, weight, earned: part.status === 'passed' ? weight : 0 };
      });
    });
    const total = decided.reduce((sum, { weight }) => sum + weight, 0);
    const passed = decided.reduce((sum, { earned }) => sum + earned, 0);
    for (const { testCase, part, key, weight, earned } of decided) {
      if (!parts.has(key))
        parts.set(key, { testCase, name: part.name, attempts: [], groups: new Map() });
      const of = parts.get(key)!;
      // Rounded, so that students who did equally well are tied.
      const others = total - weight;
      const rest = others > 1e-9 ? Math.round(((passed - earned) / others) * 1e6) / 1e6 : undefined;
      const attempt = { result, part, rest };
      of.attempts.push(attempt);

      const behaviour = behaviourOf(part);
      if (!behaviour) continue;
      const group = of.groups.get(behaviour.key) ?? { of, behaviour, attempts: [] };
      of.groups.set(behaviour.key, group);
      group.attempts.push(attempt);
    }
  }
  return [...parts.values()];
}

/** Clusters groups by their shared students: the largest first, and at most `most`. */
export function cluster(groups: BehaviourGroup[], most = Infinity): Cluster[] {
  const clusters: (Cluster & { members: Set<Result> })[] = [];
  for (const group of groups.toSorted((a, b) => b.attempts.length - a.attempts.length)) {
    const home = clusters.find(({ members }) => {
      if (group.attempts.length < ALIKE * members.size) return false;
      const both = group.attempts.filter(({ result }) => members.has(result)).length;
      return both >= ALIKE * (members.size + group.attempts.length - both);
    });
    if (home) {
      home.alike.push(group);
    } else if (clusters.length < most) {
      const members = new Set(group.attempts.map(({ result }) => result));
      clusters.push({ lead: group, alike: [], members });
    }
  }
  return clusters.map(({ lead, alike }) => ({ lead, alike }));
}

/** Such as `return true for rook.isValidMove(6, 2) (Black rook)`. */
export function describeGroup({ behaviour, of }: BehaviourGroup): string {
  return `${behaviour.words} ${describePart(of)}`;
}

export function describePart({ name, testCase }: PartOutcomes): string {
  if (name === testCase.name) return `"${name}"`;
  return `${quotePart(name)} in "${testCase.name}"`;
}

/** A call reads well in a sentence as it is, and words do not. */
export function quotePart(name: string): string {
  return /^\S+\(.*\)$/.test(name) ? name : `"${name}"`;
}
