import { GraderFault, RuntimeMissing } from '../../model/errors';
import type { BinaryFile, LanguageSetup } from '../../model/exercise';
import type { SourceFile } from '../../model/submission';
import type { Sandbox } from '../../sandbox/sandbox';
import type { Toolchain } from '../language';
import { build, buildForCoverage, type Job } from './build';
import { agentCommand, compilerCommand } from './commands';
import { CompilerProcess } from './build/compiler-process';
import { findJdk, howToInstall, type Jdk } from './jdk';
import type { Bundle } from './build/junit';
import { libraryJars, releaseOf } from './build/libraries';
import { watchingLoops } from './build/loop-probes';
import { hookFiles, ownClasses } from './own-classes';

const OLDEST_RELEASE = 8;

export async function openToolchain(
  opening: Sandbox | Promise<Sandbox>,
  wanted?: number,
): Promise<Toolchain> {
  const [jdk, sandbox] = await Promise.all([findJdk(wanted), opening]);
  const newer = new Map<number, Promise<Toolchain>>();
  const own = await ownClasses(jdk);
  const classes = own.folder;
  // A sandbox's view is fixed when it starts, so each class path has its own compiler.
  const compilers = new Map<string, CompilerProcess>();
  const compilerWith = (...paths: (string | undefined)[]): CompilerProcess => {
    const jars = paths.filter((path) => path !== undefined);
    const compiler =
      compilers.get(jars.join()) ??
      new CompilerProcess(sandbox, compilerCommand(jdk, classes, jars));
    compilers.set(jars.join(), compiler);
    return compiler;
  };

  // By the course's libraries, which may bring their own JUnit.
  const bundling = new Map<string | undefined, Promise<Bundle>>();
  const bundles = new Map<string | undefined, Bundle>();
  const prepare = async (
    sources: SourceFile[],
    setup: LanguageSetup,
    data: BinaryFile[] = [],
  ): Promise<Job> => {
    const release = releaseFor(jdk, setup.release);
    const jars = libraryJars(setup);
    // javac would report a newer one as an error in each file that uses it.
    for (const library of setup.libraries)
      refuseIfNewer(`The library ${library.path}`, releaseOf(library), jdk);
    const jobWith = (junit?: Bundle): Job => ({
      sources,
      setup,
      jdk,
      release: release ?? jdk.feature,
      data,
      beside: { library: jars?.classes, framework: junit?.classes },
      hookFiles: () => hookFiles(classes),
      compile: (request) => compilerWith(junit?.jar, jars?.plain).compile({ ...request, release }),
    });
    if (!sources.some(({ suite }) => suite)) return jobWith();

    const { makeBundle, prepareSuites } =
      require('./build/junit') as typeof import('./build/junit');
    const key = jars?.plain;
    if (!bundling.has(key)) bundling.set(key, makeBundle(jdk, classes, setup.libraries));
    try {
      const bundle = await bundling.get(key)!;
      bundles.set(key, bundle);
      return { ...jobWith(bundle), suites: prepareSuites(sources, setup, bundle) };
    } catch (error) {
      // An editor lives on while JUnit is being installed.
      bundling.delete(key);
      throw error;
    }
  };

  const toolchain: Toolchain = {
    version: `Java ${jdk.version}`,
    executable: jdk.executable,
    async suitedTo({ release = 0 }) {
      if (release <= jdk.feature) return toolchain;
      if (!newer.has(release)) newer.set(release, openToolchain(sandbox, release));
      return newer.get(release)!;
    },
    build: async (sources, setup, data, probe) =>
      build({ ...(await prepare(sources, setup, data)), probe }),
    buildForCoverage: async (...given) => buildForCoverage(await prepare(...given)),
    framework: ({ libraries }) =>
      (require('./build/junit') as typeof import('./build/junit')).versionOfJUnit(libraries),
    agent(limits, setup, suites) {
      const jars = libraryJars(setup);
      const junit = suites?.length ? bundles.get(jars?.plain) : undefined;
      return agentCommand(jdk, own, limits, jars, junit);
    },
    cells(built, setup) {
      const { JavaCells } = require('./build/cells') as typeof import('./build/cells');
      const compiler = compilerWith(libraryJars(setup)?.plain);
      return new JavaCells(
        built,
        watchingLoops(
          (request) => compiler.compile(request),
          () => true,
        ),
      );
    },
    async close() {
      await Promise.all([...compilers.values()].map((compiler) => compiler.close()));
      await Promise.allSettled([...newer.values()].map(async (other) => (await other).close()));
    },
  };
  return toolchain;
}

function refuseIfNewer(what: string, release: number, jdk: Jdk): void {
  if (release <= jdk.feature) return;
  throw new RuntimeMissing(
    `${what} needs Java ${release}, and this is Java ${jdk.version}. ${howToInstall(release)}`,
  );
}

function releaseFor(jdk: Jdk, release: number | undefined): number | undefined {
  if (release === undefined || release === jdk.feature) return undefined;
  refuseIfNewer('The exercise', release, jdk);
  if (release < OLDEST_RELEASE) {
    throw new GraderFault(
      `Set release in exercise.yaml to ${OLDEST_RELEASE} or later, not ${release}.`,
    );
  }
  return release;
}
