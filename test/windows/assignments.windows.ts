import { listExercises } from '../../graders/course/course';
import { expectFullMarks, gradeEdited } from '../assignments/support';
import { inEachLanguage } from '../faults/support';
import { REPOSITORY } from '../support/files';

inEachLanguage('The references on Windows', (language) => {
  for (const id of listExercises(REPOSITORY))
    it(`earn full marks in ${id}`, async () => expectFullMarks(await gradeEdited(id, language.id)));
});
