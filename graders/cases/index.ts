import { call } from './call';
import { checks } from './checks';
import type { CaseKind } from './kind';
import { manual } from './manual';
import { rule } from './rule';
import { run } from './run';
import { script } from './script';

export const CASE_KINDS: readonly CaseKind[] = [run, script, call, checks, rule, manual];

export function kindByKey(key: string): CaseKind {
  const kind = CASE_KINDS.find((candidate) => candidate.key === key);
  if (!kind) throw new Error(`No kind of case has the key ${key}.`);
  return kind;
}
