import type { Case, Exercise } from '../model/exercise';
import type { SourceFile } from '../model/submission';
import { call } from './call';
import { checks } from './checks';
import { isAmong } from './common/sources';
import { jupyter } from './jupyter';
import type { AnyKind } from './kind';
import { manual } from './manual';
import { observation } from './observation';
import { rule } from './rule';
import { run } from './run';
import { script } from './script';
import { studentTests } from './student-tests';
import { suite } from './suite';
import { tool } from './tool';
import { withheld } from './withheld';

export const CASE_KINDS: readonly AnyKind[] = [
  run,
  script,
  call,
  checks,
  rule,
  suite,
  studentTests,
  jupyter,
  tool,
  manual,
  withheld,
];

export function kindByKey(key: string): AnyKind {
  const kind = [...CASE_KINDS, observation].find((candidate) => candidate.key === key);
  if (!kind) throw new Error(`No kind of case has the key ${key}.`);
  return kind;
}

/** Whether the case runs in processes of its own. Only a runtime can then list its parts. */
export function runsApart({ kind }: Case): boolean {
  return 'plan' in kindByKey(kind);
}

/** Whether the case runs files of the language's test framework. */
export function usesFramework({ kind }: Case): boolean {
  return kindByKey(kind).needs === 'suites';
}

/** The shell command that the case runs in a language, if it is of such a kind. */
export function commandOf({ kind, spec }: Case, language: string): string | undefined {
  const known = kindByKey(kind);
  return 'plan' in known ? known.command?.(spec, language) : undefined;
}

/** Whether the case runs the student's tests on the course's solutions, and not on their own code. */
export function runsOwnTests({ kind }: Case): boolean {
  return 'ownTests' in kindByKey(kind);
}

/** Whether its parts are judged from runs that they share, so that none has a time of its own. */
export function sharesRuns({ kind }: Pick<Case, 'kind'>): boolean {
  return ['command', 'ownTests'].some((trait) => trait in kindByKey(kind));
}

/** The files of a submission that hold the student's own tests. */
export function ownTestFiles(exercise: Exercise, language: string): string[] {
  return exercise.cases.flatMap((testCase) => {
    const kind = kindByKey(testCase.kind);
    return ('plan' in kind && kind.ownTests?.(testCase.spec, language)) || [];
  });
}

/** Tests need a framework, and a mistake in them must not cost the cases that grade the code. */
export function withoutOwnTests(work: {
  exercise: Exercise;
  language: { id: string };
  sources: SourceFile[];
}): SourceFile[] {
  const tests = ownTestFiles(work.exercise, work.language.id);
  return work.sources.filter((source) => !isAmong(tests, source));
}
