import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Grader } from '../../graders/engine/grader';
import { java } from '../../graders/languages/java';
import { REPOSITORY } from '../support/files';

const SYSTEM_JDKS = '/usr/lib/jvm';

/** The `java` of a JDK 25 or later: the system's, or else conda-forge's, which is installed on first use. */
export function newestJdk(): string {
  const installed = (existsSync(SYSTEM_JDKS) ? readdirSync(SYSTEM_JDKS) : [])
    .filter((name) => /-(2[5-9]|[3-9]\d)-/.test(name))
    .find((name) => existsSync(join(SYSTEM_JDKS, name, 'bin', 'javac')));
  const home = installed ? join(SYSTEM_JDKS, installed) : join(REPOSITORY, '.tools', 'jdk-newest');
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

/** A grader whose Java is that one. The caller closes it. */
export async function graderOnNewestJdk(): Promise<Grader> {
  const before = process.env.KATABOOK_JAVA;
  process.env.KATABOOK_JAVA = newestJdk();
  const grader = new Grader();
  try {
    await grader.toolchain(java);
    return grader;
  } finally {
    if (before === undefined) delete process.env.KATABOOK_JAVA;
    else process.env.KATABOOK_JAVA = before;
  }
}
