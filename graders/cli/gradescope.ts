// The entry point that a Gradescope pack's scripts start, with the path of /autograder. It is not a
// public command. Gradescope shows its output to staff only.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { AutograderSettings } from '../authoring/pack/gradescope';
import { gradeOnGradescope, lateDaysIn, requireSoundReference } from '../classwork/gradescope';
import { readExercise } from '../course/exercise';
import { Grader } from '../engine/grader';
import { readSubmission } from '../intake/folder';
import { conceal } from '../model/conceal';
import { GraderFault, messageOf } from '../model/errors';
import { PLAIN } from '../reports/platforms/details';
import { renderGradescope, renderGradescopeUngraded } from '../reports/platforms/gradescope';
import { printable, renderResult } from '../reports/terminal';
import { writeAtomically } from '../system/write-atomically';
import { EXIT } from './command';

/**
 * Returns the exit status. With `referencesOnly`, it tests the machine on the references and grades
 * no student.
 */
export async function runAutograder(
  root: string,
  referencesOnly: boolean,
  log: (text: string) => void,
): Promise<number> {
  const [source, work, results] = ['source', 'submission', 'results'].map((name) =>
    join(root, name),
  ) as [string, string, string];
  const course = join(source, 'course');
  const publish = (json: string): void => writeAtomically(join(results, 'results.json'), json);
  const grader = new Grader({ jobs: 1, hide: [source, work, results], orUnprivileged: true });
  try {
    const settings: AutograderSettings = JSON.parse(
      readFileSync(join(source, 'katabook.json'), 'utf8'),
    );
    const exercise = await readExercise(course, settings.exercise);
    const { name, lacking = '' } = await grader.sandbox();
    log(`Sandbox: ${name}. ${lacking}\n`);
    if (referencesOnly) {
      await grader.install(exercise);
      for (const language of Object.keys(exercise.languages))
        await requireSoundReference(grader, course, exercise, language);
      return EXIT.success;
    }

    const lateDays = lateDaysIn(join(root, 'submission_metadata.json'), exercise);
    const result = await gradeOnGradescope(
      grader,
      course,
      exercise,
      await readSubmission(work, exercise),
      lateDays,
    );
    log(renderResult(result, PLAIN));
    publish(renderGradescope(conceal(result), settings.hiddenCases));
    return result.status === 'ungraded' ? EXIT.ungraded : EXIT.success;
  } catch (error) {
    log(`NOT GRADED. ${printable(messageOf(error))}\n`);
    // Students see the reason, and any error but a GraderFault may quote the course's files.
    const reason = error instanceof GraderFault ? error.message : 'The autograder failed.';
    if (!referencesOnly) publish(renderGradescopeUngraded(printable(reason)));
    return EXIT.ungraded;
  } finally {
    await grader.close();
  }
}

if (require.main === module) {
  const [root = '/autograder', mode] = process.argv.slice(2);
  void runAutograder(root, mode === '--references', (text) => process.stdout.write(text)).then(
    (status) => (process.exitCode = status),
  );
}
