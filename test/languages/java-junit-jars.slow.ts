import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { unzipSync, zipSync } from 'fflate';
import { Grader } from '../../graders/engine/grader';
import { java } from '../../graders/languages/java';
import { readSources } from '../../graders/languages/agent-cache';
import { junitFolder } from '../../graders/languages/java/build/junit/find';
import type { Exercise } from '../../graders/model/exercise';
import { folderWith } from '../support/files';
import { submissionOf } from '../support/grade';
import { needs } from '../support/needs';
import { failuresOf, partsOf, PILE, pileExercise, TESTS } from './java-junit-support';

async function withEnvironment<T>(changes: object, work: (grader: Grader) => Promise<T>) {
  const before = { ...process.env };
  Object.assign(process.env, changes);
  const grader = new Grader();
  try {
    return await work(grader);
  } finally {
    await grader.close();
    for (const name of Object.keys(changes)) {
      if (name in before) process.env[name] = before[name];
      else delete process.env[name];
    }
  }
}

const gradeWith = (changes: object, exercise: Exercise) =>
  withEnvironment(changes, (grader) => grader.grade(exercise, submissionOf({ 'Pile.java': PILE })));

describe("The jars of Java's JUnit", function () {
  needs('java', 'junit');
  this.timeout(10 * 60_000);
  let folder: string;
  /** JUnit 4 with its own Hamcrest, and no JUnit 5. */
  let onlyJUnit4: Uint8Array;

  before(async () => {
    folder = await junitFolder();
    const { bytes } = readSources(folder, '.jar').find(({ path }) => path.startsWith('junit'));
    const filter = ({ name }) =>
      /^(junit|org\/hamcrest|org\/junit(?!\/jupiter|\/platform))\//.test(name);
    onlyJUnit4 = zipSync(unzipSync(bytes, { filter }));
  });

  /** A new cache, and an `mvn` that does this. */
  function withMaven(script: string) {
    const bin = folderWith({ mvn: `#!/bin/sh\n${script}\n` });
    chmodSync(join(bin, 'mvn'), 0o755);
    return { PATH: `${bin}:${process.env.PATH}`, KATABOOK_CACHE: folderWith(), KATABOOK_JUNIT: '' };
  }

  it('are fetched once, and then need no Maven', async () => {
    const broken = withMaven('exit 127');
    const fetched = await withEnvironment({ ...broken, PATH: process.env.PATH }, junitFolder);
    expect(readSources(fetched, '.jar')).to.have.length(2);
    const result = await gradeWith(broken, await pileExercise('PileTest.java'));
    expect(failuresOf(result)).to.deep.equal({});
  });

  it('leave the work ungraded where they cannot be had, and say why', async () => {
    const exercise = await pileExercise('PileTest.java');
    const cache = { KATABOOK_CACHE: folderWith() };
    for (const [changes, reason] of [
      [withMaven('exit 127'), /Install Maven \(.*maven/],
      [withMaven('echo "[ERROR] No route"; exit 1'), /Maven could not fetch it \(No route\)/],
      [{ KATABOOK_JUNIT: join(folderWith(), 'absent') }, /absent, which does not exist/],
      [{ KATABOOK_JUNIT: folderWith({ 'cut.jar': 'cut short' }) }, /JUnit was not found/],
      [
        { KATABOOK_JUNIT: folderWith({ 'old.jar': onlyJUnit4 }) },
        /PileTest.java needs .* the folder that KATABOOK_JUNIT names/,
      ],
    ] as const) {
      const result = await gradeWith({ ...changes, ...cache }, exercise);
      expect(result).to.include({ status: 'ungraded', score: null });
      expect(result.reason).to.match(reason);
    }
  });

  it("may be the exercise's own, with no Maven", async () => {
    const exercise = await pileExercise('OldPileTest.java', undefined, { 'junit.jar': onlyJUnit4 });
    const result = await gradeWith(withMaven('exit 127'), exercise);
    expect(failuresOf(result)).to.deep.equal({});
    expect(partsOf(result)).to.have.length(TESTS['OldPileTest.java'].length);
  });

  it('go into a pack unless the exercise has its own', async () => {
    const exercise = await pileExercise('PileTest.java', undefined, { 'junit.jar': onlyJUnit4 });
    const { languages } = exercise;
    const paths = async (libraries) =>
      (await java.authoring().frameworkFiles({ ...languages.java, libraries })).map(
        ({ path }) => path,
      );
    expect(await paths(languages.java.libraries)).to.have.length(1);
    expect(await paths([])).to.have.length(2);
    expect(await paths(readSources(folder, '.jar'))).to.deep.equal([]);
  });

  it("identify the framework by their contents, for a result's cache key", async () => {
    const { languages } = await pileExercise('PileTest.java');
    const jars = readSources(folder, '.jar');
    const frameworkWith = (files) =>
      withEnvironment({ KATABOOK_JUNIT: folderWith(files) }, async (grader) =>
        (await grader.toolchain(java)).framework(languages.java),
      );
    const same = Object.fromEntries(jars.map(({ path, bytes }) => [path, bytes]));
    const first = await frameworkWith(same);
    expect(first).to.match(/^JUnit 4 \S+, JUnit 5 \S+, Hamcrest \S+$/);
    expect(await frameworkWith(same)).to.equal(first);
    expect(await frameworkWith({ ...same, [jars[0].path]: onlyJUnit4 })).not.to.equal(first);
  });
});
