import type { ChecksSpec } from '../../../cases/checks/suite';
import type { Grader } from '../../../engine/grader';
import { CourseError } from '../../../model/errors';
import { filesUnder } from '../../../system/files';
import { type ExpectedResult, tryPack } from '../trial';
import type { PackContents } from './contents';

/**
 * Tries the pack until it works. A check may work out the name of a data file as it runs, so a file
 * that one asks for is added, unless it is a hidden case's. Any other fault stops the packing.
 */
export async function tryOut(
  grader: Grader,
  contents: PackContents,
  expectations: ExpectedResult[],
): Promise<void> {
  const { course, id, exercise, rubric } = contents;
  const refuse = (message: string): never => {
    throw new CourseError([{ file: `fixtures/${id}/cases.yaml`, message }]);
  };
  const dataFiles = rubric.visible.flatMap(
    ({ testCase }) => (testCase.spec as Partial<ChecksSpec> | null)?.dataFiles ?? [],
  );

  for (;;) {
    const fault = await tryPack(grader, contents.files, exercise, expectations);
    if (fault === undefined) return;
    const complaint = fault.replaceAll('\\', '/');
    const leftOut = filesUnder(contents.fixtures).filter(
      (path) => !contents.has(`fixtures/${id}/${path}`),
    );
    const asked = leftOut.find(
      (path) =>
        dataFiles.some((file) => file.path === path) &&
        [`no data file ${path} beside`, `/fixtures/${id}/${path}'`].some((sign) =>
          complaint.includes(sign),
        ),
    );
    if (asked === undefined) {
      return refuse(
        `The visible cases do not work without what is hidden, so nothing was packed. ${fault}\n` +
          `A visible case must name the files that it needs. These were left out: ${leftOut.join(', ') || 'none'}.`,
      );
    }
    const source = course.path('fixtures', id, asked);
    const owner = rubric.hiddenOwnerOf(source);
    if (owner) {
      refuse(
        `A visible check reads ${asked}, which belongs to the hidden case "${owner}". If students may see it, give the check a copy. Otherwise hide its case too.`,
      );
    }
    contents.copy(source);
    course.throwProblems();
  }
}
