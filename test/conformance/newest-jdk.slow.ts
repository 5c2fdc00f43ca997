import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { REPOSITORY } from '../support/files';

const JDK = join(REPOSITORY, '.tools', 'jdk-newest');
const JAVA = join(JDK, 'bin', 'java');

describe("conda-forge's newest JDK", () => {
  it('passes the Java conformance suite', function () {
    this.timeout(20 * 60_000);
    if (!existsSync(JAVA)) {
      const channel = ['--override-channels', '--channel', 'conda-forge'];
      execFileSync('micromamba', [
        'create',
        '--quiet',
        '--yes',
        '--prefix',
        JDK,
        ...channel,
        'openjdk',
      ]);
    }
    const version = /version "(\d+)/.exec(
      spawnSync(JAVA, ['-version'], { encoding: 'utf8' }).stderr,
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
        env: { ...process.env, KATABOOK_JAVA: JAVA },
        encoding: 'utf8',
      },
    );
    expect(status, stdout).to.equal(0);
  });
});
