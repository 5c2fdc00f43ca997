import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect } from 'chai';
import { newestJdk } from '../languages/java-newest-jdk';
import { REPOSITORY } from '../support/files';
import { needs } from '../support/needs';

describe("conda-forge's newest JDK", () => {
  needs('java');
  it('passes the Java conformance suite', function () {
    this.timeout(20 * 60_000);
    const java = newestJdk();
    const version = /version "(\d+)/.exec(
      spawnSync(java, ['-version'], { encoding: 'utf8' }).stderr,
    )[1];
    expect(Number(version)).to.be.above(17);

    const mocha = [
      require.resolve('mocha/bin/mocha.js'),
      '--fail-zero',
      '--forbid-pending',
      '--reporter',
      'dot',
    ];
    const { status, stdout } = spawnSync(
      process.execPath,
      [...mocha, '--grep', 'Conformance of Java', join(__dirname, 'conformance.test.ts')],
      {
        cwd: REPOSITORY,
        env: { ...process.env, KATABOOK_JAVA: java },
        encoding: 'utf8',
      },
    );
    expect(status, stdout).to.equal(0);
  });
});
