import { listed } from '../../model/listed';
import type { Result } from '../../model/result';
import { indexBy } from '../../system/group-by';
import { counted, describeStudent } from '../wording';

/** Who imports what the exercise lacks, the commonest first. Adding the package may be the fair remedy. */
export function aboutMissingPackages(results: Result[]): string[] {
  return [...indexBy(results, ({ missingPackages = [] }) => missingPackages)]
    .sort(([one, a], [other, b]) => b.length - a.length || (one < other ? -1 : 1))
    .map(([name, importers]) => {
      const who = listed(importers.map(({ student }) => describeStudent(student)));
      return `${counted(importers.length, 'student')} imported ${name}, which is not among the exercise's packages or the files handed in: ${who}. To allow a package, add it to packages in exercise.yaml and grade again.`;
    });
}
