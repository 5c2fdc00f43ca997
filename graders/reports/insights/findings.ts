// What an instructor should look at first, in sentences. They still hold untrusted text.

import type { SimilarPair, Similarity } from '../../model/class';
import { percentOf } from '../../model/coverage';
import { countedCases, type CaseFigures } from '../statistics';
import { counted, describeStudent } from '../wording';
import type { Insights } from '.';
import { missedBy } from './coverage';
import { aboutMissingPackages } from './missing-packages';
import { type Cluster, describeGroup, describePart } from './outcomes';

export interface ClassFinding {
  kind: 'golden' | 'package' | 'failure' | 'similarity' | 'coverage' | 'case';
  message: string;
}

const FEWEST_STUDENTS = 3;
/** A failure is common when this share of the class has it, or this many students. */
const COMMON = { share: 0.15, students: 25 };
const FEWEST_FOR_A_TREND = 10;
const REVERSED = -0.2;
const MOST_GROUPS = 3;
const MOST_NAMED = 8;

/** The most useful first: the best of each kind, then the rest. */
export function findingsOf(insights: Insights): ClassFinding[] {
  const kinds: [ClassFinding['kind'], string[]][] = [
    ['golden', insights.suspects.map(describeSuspectGolden)],
    ['package', aboutMissingPackages(insights.results)],
    ['failure', commonFailures(insights).map(describeFailure)],
    ['similarity', aboutSimilarity(insights)],
    ['coverage', aboutCoverage(insights)],
  ];
  const pick = (from: number, to?: number): ClassFinding[] =>
    kinds.flatMap(([kind, messages]) =>
      messages.slice(from, to).map((message) => ({ kind, message })),
    );
  const cases = aboutCases(insights).map((message): ClassFinding => ({ kind: 'case', message }));
  const best = pick(0, 1);
  // The terminal prints three, and similar work is always among them.
  if (best[3]?.kind === 'similarity') best.splice(2, 0, ...best.splice(3, 1));
  return [...best, ...pick(1), ...cases];
}

export function describeSuspectGolden(suspect: Insights['suspects'][number]): string {
  const { lead, alike, strong, agreeing } = suspect;
  const { words, instead } = lead.behaviour;
  const who = agreeing === strong ? `All ${strong}` : `${agreeing} of the ${strong}`;
  return [
    `The golden of ${describePart(lead.of)} is probably wrong.`,
    `${who} strongest students ${words} it${instead ? `, where it has ${instead}` : ''}.`,
    alike.length > 0 && `The same goes for ${counted(alike.length, 'more part')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function describeFailure({ lead, alike }: Cluster): string {
  const { instead } = lead.behaviour;
  const more = new Set(alike.map(({ of }) => of)).size;
  return (
    `${counted(lead.attempts.length, 'student')} ${describeGroup(lead)}` +
    `${instead ? ` (expected ${instead})` : ''}.` +
    (more > 0 ? ` Most of them also fail ${counted(more, 'more part')}.` : '')
  );
}

export function shareOf({ share }: SimilarPair): number {
  return Math.floor(share * 100);
}

/** The pairs within each group of copies, and the others. */
export function pairsByGroup({ pairs, crowds }: Similarity): {
  inGroups: SimilarPair[][];
  others: SimilarPair[];
} {
  const groupOf = new Map(crowds.flatMap((ids, index) => ids.map((id) => [id, index])));
  const inGroups = crowds.map((): SimilarPair[] => []);
  const others: SimilarPair[] = [];
  for (const pair of pairs) {
    const [a, b] = pair.sides.map(([id]) => groupOf.get(id!));
    (a !== undefined && a === b ? inGroups[a]! : others).push(pair);
  }
  return { inGroups, others };
}

function commonFailures({ failures, results }: Insights): Cluster[] {
  const size = results.filter((result) => countedCases(result).length > 0).length;
  const least = Math.max(FEWEST_STUDENTS, Math.min(COMMON.students, size * COMMON.share));
  return failures.filter(({ lead }) => lead.attempts.length >= least);
}

/** One message, so that no group is pushed out of sight by another. */
function aboutSimilarity({ similarity, results }: Insights): string[] {
  const { crowds } = similarity;
  const namesOf = (ids: string[]): string[] => {
    const wanted = new Set(ids);
    return results.flatMap(({ student }) =>
      wanted.has(student.id) ? describeStudent(student) : [],
    );
  };
  const sentences = crowds.slice(0, MOST_GROUPS).map((ids) => {
    const more = ids.length > MOST_NAMED ? ` and ${ids.length - MOST_NAMED} more` : '';
    return `${ids.length} students have nearly the same code: ${namesOf(ids).slice(0, MOST_NAMED).join('; ')}${more}.`;
  });
  const untold = (count: number, noun: string): string[] =>
    count > 0 ? [`There ${count === 1 ? 'is' : 'are'} ${counted(count, `more ${noun}`)}.`] : [];
  sentences.push(...untold(crowds.length - MOST_GROUPS, 'group'));
  const { others } = pairsByGroup(similarity);
  if (others[0]) {
    const [a, b] = others[0].sides.map((ids) => namesOf(ids).join(' & '));
    sentences.push(
      `${a} and ${b} have similar code (${shareOf(others[0])}% alike), which is worth a look.`,
    );
  }
  sentences.push(...untold(others.length - 1, 'pair'));
  return sentences.length > 0 ? [sentences.join(' ')] : [];
}

function aboutCoverage({ coverage }: Insights): string[] {
  const [first, ...others] = coverage?.unreached ?? [];
  if (!first) return [];
  const { lines } = first.coverage;
  const more =
    others.length > 0 ? ` It is much the same for ${counted(others.length, 'more student')}.` : '';
  return [
    `${describeStudent(first.student)} has full marks, yet no case reached ${missedBy(first)} of their ${lines.total} lines.${more} The rubric may lack a case.`,
  ];
}

/** Reports the hardest and the reversed cases, unless another finding explains them. */
function aboutCases(insights: Insights): string[] {
  const explained = new Set(
    [...insights.suspects, ...commonFailures(insights)]
      .flatMap(({ lead, alike }) => [lead, ...alike])
      .map(({ of }) => of.testCase.name),
  );
  const cases = insights.cases.filter(
    ({ sample, decided }) =>
      decided >= FEWEST_STUDENTS && !sample.void && !sample.extra && !explained.has(sample.name),
  );
  const rate = ({ passed, decided }: CaseFigures): number =>
    percentOf({ covered: passed, total: decided })!;
  const reversed = cases.filter(({ decided, discrimination = 0 }) =>
    isReversed(discrimination, decided),
  );
  // Losing a point for style is not failing.
  const isMarkedByHand = ({ sample }: CaseFigures): boolean =>
    sample.parts[0]?.status === 'pending';
  const [hardest, ...hard] = cases
    .filter((each) => !isMarkedByHand(each) && rate(each) <= 50 && !reversed.includes(each))
    .sort((a, b) => rate(a) - rate(b));
  const messages = reversed.map(
    ({ sample }) =>
      `Students who do well elsewhere do worse in "${sample.name}". Check what it asks for.`,
  );
  if (!hardest) return messages;
  const more =
    hard.length > 0 ? ` Half or more also fail ${counted(hard.length, 'other case')}.` : '';
  return [
    ...messages,
    `"${hardest.sample.name}" is passed by ${hardest.passed} of ${hardest.decided} students.${more}`,
  ];
}

/** Also requires twice the standard error, since chance reverses some cases in a small class. */
export function isReversed(discrimination: number, students: number): boolean {
  return (
    students >= FEWEST_FOR_A_TREND && discrimination <= Math.min(REVERSED, -2 / Math.sqrt(students))
  );
}
