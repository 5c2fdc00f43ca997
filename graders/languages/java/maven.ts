import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { RuntimeMissing } from '../../model/errors';
import type { PackageLock } from '../../model/exercise';
import { installLine } from '../../system/programs';
import { failureOf, type PackageClient, runClient } from '../package-client';
import { findJdk, type Jdk } from './jdk';

/** As Gradle writes them: group, artifact, version, and perhaps a classifier. */
const COORDINATES = /^([\w.-]+):([\w.-]+):([\w.,+()[\]-]+)(?::([\w.-]+))?$/;
const LIST =
  'mvn --batch-mode --quiet --non-recursive -Dstyle.color=never -DoutputFile=list.txt ' +
  '-DoutputEncoding=UTF-8 -DoutputAbsoluteArtifactFilename ' +
  'org.apache.maven.plugins:maven-dependency-plugin:3.6.1:list';
const LISTED =
  /^\s+([^:\s]+:[^:]+):jar(:[^:]+)?:([^:]+):(?:compile|provided|runtime|test):(.+?\.jar)(?!\S)/gm;
const COMPLAINT =
  /\[(?:ERROR|FATAL)\] (?:Failed to execute goal on project \S+ )?(.*(?:[Cc]ould not|Non-|must|missing|Fail).*)/;
const NO_FURTHER =
  '<exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>';

export const maven: PackageClient = {
  name: 'Maven',
  manifestName: 'pom.xml',
  howToInstall: () => `Install Maven (${howToInstallMaven()}).`,

  refuse: (item) =>
    COORDINATES.test(item)
      ? undefined
      : `"${item}" does not name a package. Write group:artifact:version, such as com.google.code.gson:gson:2.11.0.`,

  manifestOf: (items) => pomWith(items),

  // Maven itself reads its properties, its parent and its managed versions.
  manifestIn(text) {
    if (!/<project\b/.test(text)) throw new Error('It is not a pom.xml.');
    if (/<systemPath>/.test(withoutComments(text)))
      throw new Error(
        'A systemPath names a file, which other machines lack. List it under libraries.',
      );
    return text.replace(/\r\n/g, '\n');
  },

  async open() {
    const jdk = await findJdk();
    return {
      target: 'any Java',
      resolve: async (folder, manifest) => ({
        chosenWith: `Java ${jdk.feature}`,
        versions: await fetch(jdk, folder, manifest),
      }),
      async install(folder, manifest, { versions }) {
        const exact = Object.entries(versions).map(([name, version]) =>
          name.split(':').toSpliced(2, 0, version).join(':'),
        );
        const [repositories] =
          /<repositories>.*?<\/repositories>/s.exec(withoutComments(manifest)) ?? [];
        await fetch(jdk, folder, pomWith(exact, NO_FURTHER, repositories));
      },
      describe(folder, lock) {
        const classPath = jarsOf(lock).map((name) => join(folder, name));
        return {
          folder,
          classPath,
          env: { CLASSPATH: ['.', ...classPath].join(delimiter) },
          readable: [folder],
        };
      },
    };
  },
};

export function howToInstallMaven(): string {
  // winget has no package of it.
  if (process.platform === 'win32') return 'see maven.apache.org/install';
  return installLine({ apt: 'maven', brew: 'maven', winget: '' });
}

function withoutComments(xml: string): string {
  return xml.replace(/<!--.*?-->/gs, '');
}

function pomWith(items: string[], inEach = '', repositories = ''): string {
  const dependencies = items.map((item) => {
    const [, group, artifact, version, classifier] = COORDINATES.exec(item) ?? [];
    const kind = classifier ? `<classifier>${classifier}</classifier>` : '';
    return `    <dependency><groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version>${kind}${inEach}</dependency>\n`;
  });
  return `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>katabook</groupId><artifactId>packages</artifactId><version>1</version>${repositories}
  <dependencies>\n${dependencies.join('')}  </dependencies>
</project>\n`;
}

/** In the order of the class path. */
function jarsOf({ versions }: Pick<PackageLock, 'versions'>): string[] {
  return Object.entries(versions).map((pair) => `${pair.join('-').replace(/[^\w.-]/g, '-')}.jar`);
}

/** Copies the jars into the folder, and gives the version of each `group:artifact`. */
async function fetch(jdk: Jdk, folder: string, pom: string): Promise<Record<string, string>> {
  writeFileSync(join(folder, 'pom.xml'), pom);
  const env = { JAVA_HOME: process.env.JAVA_HOME || dirname(dirname(jdk.executable)) };
  const run = await runClient(LIST, folder, env);
  if (!run.succeeded && !(await runClient('mvn --version', folder, env)).succeeded)
    throw new RuntimeMissing(`The exercise's packages need Maven. ${maven.howToInstall()}`);
  if (!run.succeeded) throw failureOf(run, COMPLAINT);

  const list = join(folder, 'list.txt');
  const found = [...readFileSync(list, 'utf8').matchAll(LISTED)];
  rmSync(list);
  const versions = Object.fromEntries(
    found.map(([, name, classifier = '', version = '']) => [name + classifier, version]),
  );
  for (const [index, jar] of jarsOf({ versions }).entries())
    copyFileSync(found[index]?.[4] as string, join(folder, jar));
  return versions;
}
