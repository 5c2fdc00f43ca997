// Turns a suite's tests into parts: their names, which are hidden, and what each is worth.

import { posix } from 'node:path';
import { CourseError, type Problem } from '../../model/errors';
import { Fraction } from '../../model/fraction';
import { withoutExtension } from '../../model/paths';
import { nearest } from '../../system/nearest';
import { uniqueNames } from '../common/names';
import type { PlannedPart } from '../kind';
import type { NamedTest } from '../suite-context';
import { type Terms, totalOf } from './conventions';
import { pointsOf, type TestRule } from './spec';

export type PricedTest = NamedTest & Terms;

export interface Rubric {
  rules: TestRule[];
  /** The case's. */
  points: number;
  /** For problems. */
  file: string;
  language: string;
}

/** It throws a CourseError where a pattern would silently hide nothing, or points go to no test. */
export function partsOf(tests: PricedTest[], rubric: Rubric): PlannedPart[] {
  const { rules, file, language } = rubric;
  const names = namesOf(tests);
  const matching = tests.map((test) => rules.filter((rule) => applies(rule, test)));
  const payers = matching.map((matched) => matched.find(({ points }) => points !== undefined));
  const paidBy = (rule: TestRule | undefined): number =>
    payers.filter((one) => one === rule).length;
  const rest = Fraction.of(rubric.points).minus(pointsOf(rules));
  const isRestWorthSomething = Fraction.ZERO.isLessThan(rest);
  // Once any test has points of its own, one that has none earns none.
  const arePriced = (totalOf(tests) ?? 0) > 0;
  const counts = ({ weight, toward }: Terms): boolean => !arePriced || !!weight || !!toward;
  const isRestEarned = tests.some((test, index) => !payers[index] && counts(test));

  const problems = rules.flatMap((rule): Problem[] => {
    const { line, patterns } = rule;
    if (!matching.some((matched) => matched.includes(rule))) {
      const suggestion = nearest(patterns[0] ?? '', names) ?? names[0];
      const message = `No ${language} test matches ${patterns.join(' or ')}. A pattern is for the whole name, such as "${suggestion}", and * stands for any text.`;
      return [{ file, line, message }];
    }
    if (rule.points === undefined || paidBy(rule) > 0) return [];
    const message = `Every ${language} test that this matches has its points from a pattern above. Move this one up.`;
    return [{ file, line, message }];
  });
  if (problems.length === 0 && isRestWorthSomething && !isRestEarned) {
    const message = `The patterns match every ${language} test, which leaves ${rest.rounded()} of the case's points that nothing can earn. Give the case "points: ${pointsOf(rules).rounded()}".`;
    problems.push({ file, line: rules[0]?.line, message });
  }
  if (problems.length > 0) throw new CourseError(problems);

  return tests.map((test, index) => {
    const { file, id, says, weight, toward } = test;
    const payer = payers[index];
    const isScored =
      rubric.points === 0 || (payer ? payer.points !== 0 : isRestWorthSomething && counts(test));
    return {
      name: names[index] as string,
      ...(!isScored && { scored: false }),
      ...((test.hidden || matching[index]?.some(({ hidden }) => hidden)) && { hidden: true }),
      ...(payer?.points && { share: { points: payer.points, among: paidBy(payer) } }),
      ...(weight && { weight }),
      ...(toward && isScored && !payer && { toward }),
      test: { file, id, ...(says && { says }) },
    };
  });
}

const qualified = ({ file, name }: NamedTest): string =>
  `${withoutExtension(posix.basename(file))}.${name}`;

const titled = ({ title }: Terms, name: string): string => (title ? `${title} (${name})` : name);

/** Reports tell parts apart by name, and frameworks let names repeat. */
function namesOf(tests: PricedTest[]): string[] {
  const hasSeveralFiles = tests.some(({ file }) => file !== tests[0]?.file);
  return tests
    .map((test) => titled(test, hasSeveralFiles ? qualified(test) : test.name))
    .map(uniqueNames());
}

function applies({ patterns }: TestRule, test: PricedTest): boolean {
  // Only a pattern with a dot speaks of the file, or `*deque*` would match all of DequeTest.
  return patterns.some(
    (pattern) =>
      [test.name, test.title, titled(test, test.name)].some(
        (name) => name && matches(pattern, name),
      ) ||
      (pattern.includes('.') && matches(pattern, qualified(test))),
  );
}

/** Brackets are plain text, since the names of parameterized tests hold them. Case is ignored. */
export function matches(pattern: string, name: string): boolean {
  const characters = (text: string): string[] => [...text.normalize().toLowerCase()];
  const text = characters(name);
  // Whether the pattern so far can have used up just that many characters.
  let ends = Array.from({ length: text.length + 1 }, (_, length) => length === 0);
  for (const wanted of characters(pattern)) {
    const before = ends;
    const first = before.indexOf(true);
    ends = before.map((_, length) =>
      wanted === '*'
        ? first !== -1 && length >= first
        : before[length - 1] === true && (wanted === '?' || wanted === text[length - 1]),
    );
  }
  return ends[text.length] === true;
}
