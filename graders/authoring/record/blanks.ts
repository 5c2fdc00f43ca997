// Where a case, as it is written, has answers to record.

import type { Field } from '../../system/yaml';

/** A golden's key, and the map that holds it. */
export interface GoldenKey {
  map: Field;
  key: string;
  /** Set for a file that the program writes. */
  writes?: string;
}

/** A case's goldens. A `run` or `script` that checks nothing yet has a blank `stdout`. */
export function goldenKeys(field: Field): GoldenKey[] {
  if (!field.get('run').present && !field.get('script').present) return [];
  const writes = field.get('writes');
  const keys: GoldenKey[] = [
    ...['stdout', 'stderr'].flatMap((key) => (field.get(key).present ? { map: field, key } : [])),
    ...writes.entries().map(([key]) => ({ map: writes, key, writes: key })),
  ];
  const checksSomething =
    keys.length > 0 ||
    field.get('exitCode').present ||
    field
      .get('dialog')
      .items()
      .some((step) => !step.get('send').present);
  return checksSomething ? keys : [{ map: field, key: 'stdout' }];
}

/** The `expect` steps of a dialog. */
export function expectations(field: Field): Field[] {
  const steps = field.get('dialog').items();
  return steps.map((step) => step.get('expect')).filter(({ present }) => present);
}

/** Which of a row's answers are blank. A row with no answer keys has a blank outcome. */
export function blanksOf(row: Field): { outcome: boolean; after: boolean } {
  const [returns, throws, after] = [row.get('returns'), row.get('throws'), row.get('after')];
  const isEmpty = after.isList && after.items().length === 0 && row.get('args').items().length > 0;
  // In a student's pack, this stands for a hidden row.
  if (row.get('withheld').present) return { outcome: false, after: false };
  return {
    outcome:
      returns.isBlank || throws.isBlank || !(returns.present || throws.present || after.present),
    after: after.isBlank || isEmpty,
  };
}
