// Reads names straight from the YAML: loading an exercise is too slow for a key press, and fails if
// it is half written.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { listExercises } from '../../course/course';
import type { Parameter } from '../command';
import type { Context } from '../context';

/** The names to complete. Empty if the course or the file cannot be read. */
export function namesOf(
  what: NonNullable<Parameter['offers']>,
  context: Context,
  id: string | undefined,
): string[] {
  const read = <Content>(...path: string[]): Content => {
    const { parse } = require('yaml') as typeof import('yaml');
    const source = readFileSync(join(context.course(), ...path), 'utf8');
    return parse(source, { schema: 'failsafe', logLevel: 'error' });
  };
  try {
    if (what === 'exercises') return listExercises(context.course({ orBundled: true }));
    if (what === 'cases') {
      const cases = id ? read<{ name: string }[]>('fixtures', id, 'cases.yaml') : [];
      return cases.map(({ name }) => name.trim());
    }
    if (id)
      return Object.keys(read<{ languages: object }>('exercises', id, 'exercise.yaml').languages);
    const { KNOWN_LANGUAGES } = require('../../languages') as typeof import('../../languages');
    return KNOWN_LANGUAGES.map((language) => language.id);
  } catch {
    return [];
  }
}
