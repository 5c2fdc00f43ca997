import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { runtimesOf } from '../../graders/authoring/pack/runtimes';
import { workflow } from '../../graders/authoring/pack/student/workflow';
import { readExercise } from '../../graders/course/exercise';
import { ACTIONLINT } from '../../scripts/programs';
import { REPOSITORY } from '../support/files';
import { courseWith, sharedGrader } from '../support/grade';
import { needs } from '../support/needs';

function complaintsAbout(input: string | Uint8Array): string {
  const program = join(ACTIONLINT, 'bin', 'actionlint');
  const { status, stdout, stderr } = spawnSync(program, ['-'], { input, encoding: 'utf8' });
  return status === 0 ? '' : `${status}: ${stdout}${stderr}`;
}

describe('workflows for GitHub Actions', () => {
  needs('actionlint');

  it("of Katabook's own pass actionlint, which does find a slip", () => {
    const folder = join(REPOSITORY, '.github', 'workflows');
    for (const name of readdirSync(folder)) {
      const text = readFileSync(join(folder, name), 'utf8');
      expect(complaintsAbout(text), name).to.equal('');
      expect(complaintsAbout(text.replace('runs-on', 'run-on'))).to.include('run-on');
    }
  });

  it('that a pack holds pass actionlint, with every kind of step', async () => {
    needs('java', 'python', 'cc');
    const course = courseWith({
      exercise: `languages: { java: { files: [A.java] }, python: { files: [a.py] }, c: { files: [a.c] } }`,
      cases: '- { name: Greets, run: a, stdout: hello }',
    });
    const exercise = await readExercise(course, 'sample');
    const { bytes } = workflow(exercise, await runtimesOf(sharedGrader(), exercise));
    expect(Buffer.from(bytes).toString()).to.include('setup-java').and.include('apt-get');
    expect(complaintsAbout(bytes)).to.equal('');
  });
});
