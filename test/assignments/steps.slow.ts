import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { expect } from 'chai';
import { LANGUAGES } from '../../graders/languages';
import { REPOSITORY } from '../support/files';
import { assignment, sharedGrader, submissionOf } from '../support/grade';
import { needs } from '../support/needs';
import { paste } from '../support/paste';

const filesIn = (folder: string) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));

describe("the steps of the known mistakes' failures", () => {
  let pasted = 0;
  for (const id of readdirSync(join(REPOSITORY, 'solutions'))) {
    const solutions = join(REPOSITORY, 'solutions', id);
    for (const name of readdirSync(join(solutions, 'wrong'))) {
      it(`run in a cell: ${id}, ${name}`, async () => {
        const { 'mistake.yaml': _, ...changed } = filesIn(join(solutions, 'wrong', name));
        const extension = extname(Object.keys(changed)[0]);
        const language = LANGUAGES.find(({ extensions }) => extensions.includes(extension))!.id;
        needs(language);
        const submission = submissionOf({ ...filesIn(join(solutions, language)), ...changed });
        const exercise = await assignment(id);
        const result = await sharedGrader().grade(exercise, submission);
        const parts = result.cases.flatMap(({ parts }) =>
          parts.filter(({ status, steps }) => steps && /^(failed|error)$/.test(status)).slice(0, 2),
        );
        pasted += (await paste(exercise, submission, result, parts)).length;
      });
    }
  }
  it('were many', () => {
    needs('java', 'python');
    expect(pasted).to.be.above(50);
  });
});
