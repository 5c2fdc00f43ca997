import { GraderFault, RuntimeMissing } from '../../model/errors';
import type { Sandbox } from '../../sandbox/sandbox';
import type { Toolchain } from '../language';
import { build } from './build';
import { agentCommand, compilerCommand } from './commands';
import { CompilerProcess } from './compiler-process';
import { findJdk, howToInstall, type Jdk } from './jdk';
import { libraryJars } from './libraries';
import { ownClasses } from './own-classes';

const OLDEST_RELEASE = 8;

export async function openToolchain(sandbox: Sandbox): Promise<Toolchain> {
  const jdk = await findJdk();
  const classes = await ownClasses(jdk);
  // A sandbox's view is fixed when it starts, so each set of libraries has its own compiler.
  const compilers = new Map<string | undefined, CompilerProcess>();
  const compilerWith = (jar: string | undefined): CompilerProcess => {
    const compiler =
      compilers.get(jar) ?? new CompilerProcess(sandbox, compilerCommand(jdk, classes, jar));
    compilers.set(jar, compiler);
    return compiler;
  };

  return {
    version: `Java ${jdk.version}`,
    executable: jdk.executable,
    async build(sources, setup) {
      const release = releaseFor(jdk, setup.release);
      const jars = libraryJars(setup.libraries);
      const compiler = compilerWith(jars?.plain);
      return build(
        sources,
        setup,
        (request) => compiler.compile({ ...request, release }),
        jars?.hooked,
      );
    },
    agent: (limits, setup) =>
      agentCommand(jdk, classes, limits, libraryJars(setup.libraries)?.hooked),
    cells(built, setup) {
      const { JavaCells } = require('./cells') as typeof import('./cells');
      const compiler = compilerWith(libraryJars(setup.libraries)?.plain);
      return new JavaCells(built, (request) => compiler.compile(request));
    },
    async close() {
      await Promise.all([...compilers.values()].map((compiler) => compiler.close()));
    },
  };
}

function releaseFor(jdk: Jdk, release: number | undefined): number | undefined {
  if (release === undefined || release === jdk.feature) return undefined;
  if (release > jdk.feature) {
    throw new RuntimeMissing(
      `The exercise needs Java ${release}, and this is Java ${jdk.version}. ${howToInstall(release)}`,
    );
  }
  if (release < OLDEST_RELEASE) {
    throw new GraderFault(
      `Set release in exercise.yaml to ${OLDEST_RELEASE} or later, not ${release}.`,
    );
  }
  return release;
}
