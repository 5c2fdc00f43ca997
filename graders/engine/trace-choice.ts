// Which parts can be recorded, and what to say of one that cannot.

import type { PlannedPart } from '../cases/kind';
import { languageOf } from '../languages';
import { UsageError } from '../model/errors';
import type { Exercise } from '../model/exercise';
import type { PartResult, Result } from '../model/result';
import { nearest } from '../system/nearest';
import type { PlannedCase } from './plan';

export interface PartChoice {
  /** By default, the first visible case that fails. */
  case?: string;
  /** Its number in the case, from 1, or its name. By default the first that fails, or else the first. */
  part?: number | string;
  /** Lets a hidden part be recorded. */
  reveal?: boolean;
}

export interface Candidate {
  planned: PlannedCase;
  part: PlannedPart;
}

/** By the kind of case, why it has no steps. */
export const STEPLESS: Record<string, string> = {
  rule: 'reads your code and does not run it',
  manual: 'is marked by a person',
  tool: "is run by a tool of the course's own",
  studentTests: "runs your tests on the instructor's solutions, which cannot be shown",
  withheld: 'is run only by your instructor',
};

/** The first part that this result shows to have failed in a way that steps could explain. */
export function failureToTrace(
  exercise: Exercise,
  { language, cases }: Result,
): PartChoice | undefined {
  if (language === null || !languageOf(exercise, language).can.includes('tracing'))
    return undefined;
  const hasFailed = ({ status, hidden, scored }: PartResult): boolean =>
    !hidden &&
    scored !== false &&
    !['passed', 'withheld', 'blocked', 'not-compiled', 'not-found'].includes(status);
  for (const [index, { name, kind, hidden, void: isVoid }] of exercise.cases.entries()) {
    const part = (cases[index]?.parts.findIndex(hasFailed) ?? -1) + 1;
    if (part > 0 && !(kind in STEPLESS || hidden || isVoid)) return { case: name, part };
  }
  return undefined;
}

/** In the order of the rubric, the parts to look among. There is at least one. */
export function candidatesFor(plan: PlannedCase[], choice: PartChoice): Candidate[] {
  const { reveal = false } = choice;
  const hasSteps = ({ testCase }: PlannedCase): boolean => !(testCase.kind in STEPLESS);
  const mayShow = ({ planned, part }: Candidate): boolean =>
    reveal || !(planned.testCase.hidden || part.hidden);
  const partsOf = (planned: PlannedCase): Candidate[] =>
    planned.parts.map((part) => ({ planned, part }));

  const traceable = plan.filter((one) => hasSteps(one) && partsOf(one).some(mayShow));
  if (choice.case === undefined && (choice.part === undefined || traceable.length === 0)) {
    const all = traceable.flatMap(partsOf).filter(mayShow);
    if (all.length > 0) return all;
    throw new UsageError('No visible case of this exercise runs your code, so there are no steps.');
  }
  if (choice.case === undefined && traceable.length > 1)
    throw new UsageError('A part is counted within its case. Name the case too, with --case NAME.');

  const planned = choice.case === undefined ? traceable[0]! : caseNamed(plan, choice.case);
  const { name, kind, hidden } = planned.testCase;
  if (!hasSteps(planned))
    throw new UsageError(`"${name}" ${STEPLESS[kind]}, so it has no steps to record.`);
  const refusal = (what: string): UsageError =>
    new UsageError(`${what} is hidden, so its steps are shown only with --reveal.`);
  if (hidden && !reveal) throw refusal(`"${name}"`);

  const parts = partsOf(planned);
  if (choice.part === undefined) {
    if (parts.some(mayShow)) return parts.filter(mayShow);
    throw refusal(`Every part of "${name}"`);
  }
  // A hidden part goes by its number alone, or a guess at its name would be confirmed.
  const nameOf = (one: Candidate, index: number): string =>
    mayShow(one) ? one.part.name : `Hidden part ${index + 1}`;
  const index =
    typeof choice.part === 'number'
      ? choice.part - 1
      : parts.findIndex((one, at) => nameOf(one, at) === choice.part);
  const chosen = parts[index];
  if (!chosen) {
    const range = parts.length === 1 ? 'It has only part 1' : `Give 1 to ${parts.length}`;
    throw new UsageError(`"${name}" has no part ${choice.part}. ${range}.`);
  }
  if (!mayShow(chosen)) throw refusal(`Part ${index + 1} of "${name}"`);
  return [chosen];
}

function caseNamed(plan: PlannedCase[], wanted: string): PlannedCase {
  const names = plan.map(({ testCase }) => testCase.name);
  const found =
    plan[names.indexOf(wanted)] ??
    plan[names.findIndex((name) => name.toLowerCase() === wanted.toLowerCase())];
  if (found) return found;
  throw new UsageError(`There is no case "${wanted}". The nearest is "${nearest(wanted, names)}".`);
}
