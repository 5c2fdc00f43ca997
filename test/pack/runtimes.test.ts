import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { parse } from 'yaml';
import { zipOf } from '../../graders/authoring/pack';
import { script } from '../../graders/authoring/pack/files';
import { setup } from '../../graders/authoring/pack/gradescope/scripts';
import { runtimesOf } from '../../graders/authoring/pack/runtimes';
import { workflow } from '../../graders/authoring/pack/student/workflow';
import { readExercise } from '../../graders/course/exercise';
import { findJdk } from '../../graders/languages/java/jdk';
import { folderWith } from '../support/files';
import { courseWith, sharedGrader } from '../support/grade';
import { needs } from '../support/needs';
import { Layout } from './layout';

describe('the versions that a pack installs', function () {
  needs('java');
  needs('python');
  this.timeout(120_000);

  async function packed(languages: string, cases = '- { name: A, manual: true }', course = {}) {
    const exercise = await readExercise(
      courseWith({ exercise: `languages: ${languages}`, cases, course }),
      'sample',
    );
    const runtimes = await runtimesOf(sharedGrader(), exercise);
    const { steps } = parse(Buffer.from(workflow(exercise, runtimes).bytes).toString()).jobs.check;
    return { runtimes, steps };
  }

  it("are this machine's Python and pytest", async () => {
    const { runtimes, steps } = await packed(
      '{ python: { files: [calc.py] } }',
      '- { name: A, suite: { file: test_calc.py } }',
      {
        'fixtures/sample/test_calc.py': 'def test_a():\n    pass\n',
        'solutions/sample/python/calc.py': '',
      },
    );
    const minor = /\d+\.\d+/.exec(execFileSync('python3', ['--version']).toString())![0];
    expect(steps[2]).to.deep.include({ with: { 'python-version': minor } });
    expect(steps[3].run).to.match(/pip install pytest==([7-9]|\d\d)\./);
    expect(setup(runtimes)).to.include(`--python ${minor} `).and.include(steps[3].run);
  });

  it("are this machine's JDK, whatever the release, and the image is not built on another", async function () {
    const { feature, executable } = await findJdk();
    const { runtimes, steps } = await packed('{ java: { files: [A.java], release: 11 } }');
    expect(steps[2].uses).to.include('actions/setup-java');
    expect(steps[2].with['java-version']).to.equal(String(feature));
    if (process.platform !== 'linux') return;

    const files = [
      script('setup.sh', setup(runtimes)),
      script('run_autograder', ''),
      script('engine/dist/cli/gradescope.js', ''),
    ];
    const layout = new Layout(join(folderWith({ 'a.zip': zipOf(files) }), 'a.zip'));
    try {
      layout.mock('javac', 'echo javac 11.0.2');
      layout.mock('dpkg', 'false');
      layout.mock('apt-get', 'echo "apt-get $*"; case "$*" in *openjdk*) exit 100;; esac');
      const jdk = (version: string) => {
        const folder = folderWith({ 'jdk/bin/javac': `#!/bin/sh\n${version}\n` });
        execFileSync('sh', ['-c', 'chmod +x jdk/bin/javac; tar -czf jdk.tgz jdk'], { cwd: folder });
        layout.mock('curl', `echo "$2" >"${folder}/asked"; cat "${folder}/jdk.tgz"`);
        return {
          ...layout.run('source/setup.sh'),
          asked: readFileSync(join(folder, 'asked'), 'utf8'),
        };
      };
      const wrong = jdk(`echo javac ${feature}0`);
      expect(wrong.log)
        .to.include(`openjdk-${feature}-jdk-headless`)
        .and.include('could not be installed');
      expect(wrong.status).to.equal(1);
      const right = jdk(`exec ${join(dirname(executable), 'javac')} "$@"`);
      expect(right.status, right.log).to.equal(0);
      expect(right.asked).to.include(`/latest/${feature}/`);
    } finally {
      layout.remove();
    }
  });
});
