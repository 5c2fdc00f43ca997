import { readFileSync } from 'node:fs';
import { expect } from 'chai';
import { Grader } from '../../graders/engine/grader';
import type { Exercise } from '../../graders/model/exercise';
import { cacheFolder } from '../../graders/system/cache-folder';
import { type Files, folderWith } from '../support/files';
import { submissionOf } from '../support/grade';
import { failuresOf, partsOf, PILE, pileExercise, TESTS } from './java-junit-support';

const debian = (name: string) => readFileSync(`/usr/share/java/${name}.jar`);
const JUPITER = ['api', 'engine', 'params'].map((part) => `junit-jupiter-${part}`);
const PLATFORM = ['commons', 'engine', 'launcher'].map((part) => `junit-platform-${part}`);
const ONE_TEST = 'class OneTest { @org.junit.jupiter.api.Test void runs() { new Pile<>(); } }';

function inMaven(group: string, artifact: string, version: string, bytes: Uint8Array): Files {
  const folder = `.m2/repository/${group.replaceAll('.', '/')}/${artifact}/${version}`;
  return { [`${folder}/${artifact}-${version}.jar`]: bytes };
}

/** On a machine with this home folder, and without Debian's jars. */
async function gradeAt(home: Files, exercise: Exercise) {
  const before = { ...process.env };
  // Katabook's own cache stays where it is.
  process.env.KATABOOK_CACHE = cacheFolder('.');
  Object.assign(process.env, { HOME: folderWith(home), KATABOOK_JUNIT: folderWith() });
  const grader = new Grader();
  try {
    return await grader.grade(exercise, submissionOf({ 'Pile.java': PILE }));
  } finally {
    await grader.close();
    for (const name of ['HOME', 'KATABOOK_JUNIT', 'KATABOOK_CACHE']) {
      if (name in before) process.env[name] = before[name];
      else delete process.env[name];
    }
  }
}

describe("Where Java's JUnit is found", function () {
  this.timeout(5 * 60_000);

  it('gives the install line where it is absent, and no grade', async () => {
    const result = await gradeAt({}, await pileExercise('PileTest.java'));
    expect(result).to.include({ status: 'ungraded', score: null });
    expect(result.reason).to.match(/PileTest.java needs .* (apt-get install|mvn dependency:get) /);
  });

  it("takes the course's jars", async () => {
    const jars = { 'lib/junit.jar': debian('junit4'), 'lib/hamcrest.jar': debian('hamcrest') };
    const result = await gradeAt({}, await pileExercise('OldPileTest.java', undefined, jars));
    expect(failuresOf(result)).to.deep.equal({});
    expect(partsOf(result)).to.have.length(TESTS['OldPileTest.java'].length);
  });

  it("takes Maven's newest that is whole", async () => {
    const home = Object.assign(
      inMaven('org.opentest4j', 'opentest4j', '1.2.0', debian('opentest4j')),
      ...JUPITER.map((name) => inMaven('org.junit.jupiter', name, '5.9.2', debian(name))),
      ...PLATFORM.map((name) => inMaven('org.junit.platform', name, '1.9.1', debian(name))),
      ...JUPITER.map((name) => inMaven('org.junit.jupiter', name, '5.10.0', debian(name))),
      inMaven('junit', 'junit', '4.13.2', Buffer.from('cut short')),
    );
    const result = await gradeAt(home, await pileExercise('OneTest.java', ONE_TEST));
    expect(partsOf(result).map(({ name, status }) => [name, status])).to.deep.equal([
      ['runs', 'passed'],
    ]);
  });
});
