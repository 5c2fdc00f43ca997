import type { Grader } from '../../engine/grader';
import { CourseError } from '../../model/errors';
import type { Exercise } from '../../model/exercise';
import type { Result } from '../../model/result';
import type { Visibility } from '../../reports/platforms/gradescope';
import { PACK_MARK } from '../own-work';
import { type PackFile, textFile } from './files';
import { autograder, gatherWholeExercise } from './gradescope';
import { runtimesOf } from './runtimes';
import { gatherForStudents } from './student';
import { carriedEngine, readme } from './student/extras';
import { hideToolsWithSecrets } from './student/tools';
import { tryOut } from './student/try-out';
import { classroom50Autograder, workflow } from './student/workflow';
import { expectedResultsOf, tryPack } from './trial';

export { zipOf } from './files';

export interface Pack {
  files: PackFile[];
  /** The paths of the files that come from the course. */
  fromCourse: string[];
  /** What each reference earned when the pack was tried. */
  tried: Result[];
  /** What the instructor should know before handing it out. */
  notes: string[];
}

export interface StudentOptions {
  engine?: boolean;
  /** Adds a GitHub Actions workflow, Classroom 50's autograder, and with them the engine. */
  workflow?: boolean;
}

export async function packForStudents(
  grader: Grader,
  course: string,
  written: Exercise,
  options: StudentOptions = {},
): Promise<Pack> {
  await grader.plan(written);
  const { exercise, notes: withheld } = await hideToolsWithSecrets(grader, written);
  const contents = await gatherForStudents(grader, course, exercise);
  const { expectations, notes } = await expectedResultsOf(grader, course, exercise, true);
  await tryOut(grader, contents, expectations);

  const hasEngine = Boolean(options.engine || options.workflow);
  const runtimes = options.workflow && (await runtimesOf(grader, exercise));
  return {
    files: [
      readme(exercise, hasEngine),
      textFile(
        PACK_MARK,
        "This is a student's pack: the work in it runs even where there is no sandbox.\n",
      ),
      ...contents.files,
      ...(runtimes
        ? [workflow(exercise, runtimes), classroom50Autograder(exercise, runtimes)]
        : []),
      ...(hasEngine ? await carriedEngine(exercise) : []),
    ],
    fromCourse: contents.files.map(({ path }) => path),
    tried: expectations.map(({ result }) => result),
    notes: [...withheld, ...contents.notes, ...notes],
  };
}

export async function packForGradescope(
  grader: Grader,
  course: string,
  exercise: Exercise,
  hiddenCases: Visibility,
): Promise<Pack> {
  const files = await gatherWholeExercise(course, exercise);
  const { expectations, notes } = await expectedResultsOf(grader, course, exercise, false);
  const fault = await tryPack(grader, files, exercise, expectations);
  if (fault !== undefined) {
    const message = `The exercise does not work apart from its course, so nothing was packed. ${fault}`;
    throw new CourseError([{ file: `fixtures/${exercise.id}`, message }]);
  }
  for (const [id, { commands }] of Object.entries(exercise.languages))
    if (commands) notes.push(`Add what ${id} needs to the list of packages in the zip's setup.sh.`);
  if (exercise.cases.some(({ kind }) => kind === 'tool'))
    notes.push("Check that the zip's setup.sh installs each tool that is not among your packages.");
  return {
    files: await autograder(files, exercise, hiddenCases, await runtimesOf(grader, exercise)),
    fromCourse: files.map(({ path }) => path),
    tried: expectations.map(({ result }) => result),
    notes,
  };
}
