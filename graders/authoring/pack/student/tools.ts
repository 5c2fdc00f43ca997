// A tool's files cannot be cut down to its visible tests, and a pack has no reference to list them.

import { commandOf } from '../../../cases';
import type { PlannedPart } from '../../../cases/kind';
import { TEST_FORMATS } from '../../../cases/tool/formats';
import type { ToolSpec } from '../../../cases/tool/spec';
import type { Grader } from '../../../engine/grader';
import type { Case, Exercise } from '../../../model/exercise';
import { decodeText } from '../../../system/decode';

/** Hides each tool case whose report has a hidden test, and gives a note for each. */
export async function hideToolsWithSecrets(
  grader: Grader,
  exercise: Exercise,
): Promise<{ exercise: Exercise; notes: string[] }> {
  const notes: string[] = [];
  const cases: Case[] = [];
  for (const testCase of exercise.cases) {
    const lists = await testsOfTool(grader, exercise, testCase);
    const hasSecrets = lists.some(([, parts]) => parts.some(({ hidden }) => hidden));
    if (hasSecrets) {
      notes.push(
        `"${testCase.name}" is withheld, because its files hold hidden tests. To hand out the visible ones, give them a case and files of their own.`,
      );
    }
    cases.push(hasSecrets ? { ...testCase, hidden: true } : testCase);
  }
  return { exercise: notes.length > 0 ? { ...exercise, cases } : exercise, notes };
}

/** The packed case's `listed`, or undefined if it needs none. */
export async function listTool(
  grader: Grader,
  exercise: Exercise,
  testCase: Case,
): Promise<unknown> {
  const lists = new Map(await testsOfTool(grader, exercise, testCase));
  if (lists.size === 0) return undefined;
  const listIn = (language: string): unknown[] =>
    (lists.get(language) ?? []).map(({ name, test, weight, scored }) => ({
      name,
      id: test?.id,
      weight,
      scored,
    }));
  return new Map(Object.keys(exercise.languages).map((language) => [language, listIn(language)]));
}

/** A tool's command and its inputs, either of which may name a file of `support/`. */
export function wordsOfTool(testCase: Case, language: string): string[] {
  const command = commandOf(testCase, language);
  if (command === undefined) return [];
  return [command, ...testCase.inputs.map(({ bytes }) => decodeText(bytes).text)];
}

/** For each language in which a visible tool case reports tests. */
async function testsOfTool(
  grader: Grader,
  exercise: Exercise,
  testCase: Case,
): Promise<[string, PlannedPart[]][]> {
  if (testCase.kind !== 'tool' || testCase.hidden) return [];
  const lists: [string, PlannedPart[]][] = [];
  for (const [language, { report }] of Object.entries((testCase.spec as ToolSpec).tools)) {
    const plan = TEST_FORMATS[report] && (await grader.planFor(exercise, language));
    if (plan) lists.push([language, plan[exercise.cases.indexOf(testCase)]?.parts ?? []]);
  }
  return lists;
}
