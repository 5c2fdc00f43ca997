import { CourseFiles } from '../../../course/course-files';
import { readExercise } from '../../../course/exercise';
import type { ChecksSpec } from '../../../cases/checks/suite';
import type { Exercise } from '../../../model/exercise';
import type { Visibility } from '../../../reports/platforms/gradescope';
import { filesUnder, pathWithin } from '../../../system/files';
import type { Field } from '../../../system/yaml';
import { engineFor } from '../engine';
import { type PackFile, script, textFile, under } from '../files';
import type { Runtimes } from '../runtimes';
import { bundleChecks } from '../sources';
import { runAutograder, setup } from './scripts';

/** `source/katabook.json`, which the autograder reads when it runs. */
export interface AutograderSettings {
  format: 1;
  exercise: string;
  hiddenCases: Visibility;
}

class WatchedFiles extends CourseFiles {
  readonly seen = new Map<string, Field | undefined>();

  override read(path: string, namedBy?: Field, maxMB?: number): Uint8Array | undefined {
    this.seen.set(path, namedBy ?? this.seen.get(path));
    return super.read(path, namedBy, maxMB);
  }
}

/** The exercise with its solutions and whatever else it reads, and nothing about any student. */
export async function gatherWholeExercise(course: string, exercise: Exercise): Promise<PackFile[]> {
  const { id, cases } = exercise;
  const files = new WatchedFiles(course);
  await readExercise(course, id, files);
  const imported = new Set<string>();
  for (const { spec } of cases.filter(({ kind }) => kind === 'checks'))
    for (const input of (await bundleChecks((spec as ChecksSpec).path)).inputs) imported.add(input);
  const own = ['exercises', 'fixtures', 'solutions'].flatMap((folder) =>
    filesUnder(files.path(folder, id)).map((path) => files.path(folder, id, path)),
  );

  const packed = [...new Set([...own, ...files.seen.keys(), ...imported])].flatMap((source) => {
    const path = pathWithin(course, source);
    const bytes = path === undefined ? undefined : files.read(source);
    if (path !== undefined) return bytes ? [{ path, bytes }] : [];
    const message = `${source} lies outside the course, so it cannot be packed. Move it into fixtures/${id}/.`;
    const namedBy = files.seen.get(source);
    if (namedBy) namedBy.problem(message);
    else files.report({ file: `fixtures/${id}`, message });
    return [];
  });
  files.throwProblems();
  return packed;
}

export async function autograder(
  course: PackFile[],
  exercise: Exercise,
  hiddenCases: Visibility,
  runtimes: Runtimes,
): Promise<PackFile[]> {
  const settings: AutograderSettings = { format: 1, exercise: exercise.id, hiddenCases };
  return [
    script('setup.sh', setup(runtimes)),
    script('run_autograder', runAutograder(runtimes)),
    textFile('katabook.json', `${JSON.stringify(settings, null, 2)}\n`),
    ...under('course', course),
    ...under('engine', await engineFor(exercise)),
  ];
}
