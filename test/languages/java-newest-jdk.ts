import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY } from '../support/files';

/** The `java` of conda-forge's newest JDK, which is installed on first use. */
export function newestJdk(): string {
  const home = join(REPOSITORY, '.tools', 'jdk-newest');
  const executable = join(home, 'bin', 'java');
  if (!existsSync(executable)) {
    const channel = ['--override-channels', '--channel', 'conda-forge'];
    execFileSync('micromamba', [
      'create',
      '--quiet',
      '--yes',
      '--prefix',
      home,
      ...channel,
      'openjdk',
    ]);
  }
  return executable;
}
