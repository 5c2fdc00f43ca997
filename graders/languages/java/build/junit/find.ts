import { exec } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { unzipSync } from 'fflate';
import { messageOf, RuntimeMissing } from '../../../../model/errors';
import type { BinaryFile } from '../../../../model/exercise';
import { hashOf } from '../../../../system/hash';
import { cachedFolder, readSources } from '../../../agent-cache';
import { howToInstallMaven } from '../../maven';
import { COMPONENTS, type Component } from './components';

/** JUnit 5.14.4 and 4.13.2 in one jar, and the matchers that it lacks. */
const ARTIFACTS = [
  ['org.junit.platform', 'junit-platform-console-standalone', '1.14.4'],
  ['org.hamcrest', 'hamcrest', '2.2'],
];
const POM = `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>katabook</groupId><artifactId>junit</artifactId><version>1</version>
  <dependencies>${ARTIFACTS.map(
    ([group, name, version]) =>
      `<dependency><groupId>${group}</groupId><artifactId>${name}</artifactId><version>${version}</version></dependency>`,
  ).join('')}</dependencies>
</project>`;
const FETCH =
  'mvn --batch-mode --quiet --strict-checksums -DoutputDirectory=. ' +
  'org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies';
const FETCH_MINUTES = 10;

/** The folder, at the root of a pack's engine, that holds the jars. */
const IN_PACK = 'junit';
const ENGINE_ROOT = resolve(__dirname, '..', '..', '..', '..', '..');

/** The jars that a component is taken from. */
export interface Found {
  component: Component;
  jars: BinaryFile[];
}

export interface JUnit {
  found: Found[];
  /** What to do about a component that is not among them. */
  advice: string;
}

/** Each component comes from the exercise's libraries if they hold it, and otherwise from Katabook's jars. */
export async function findJUnit(libraries: BinaryFile[]): Promise<JUnit> {
  let advice = 'Put its jars in the folder that KATABOOK_JUNIT names';
  let defaults: BinaryFile[] = [];
  if (!COMPONENTS.every((component) => take(component, libraries))) {
    try {
      defaults = readSources(await junitFolder(), '.jar');
    } catch (error) {
      advice = messageOf(error);
    }
  }
  const found = COMPONENTS.flatMap((one) => take(one, libraries) ?? take(one, defaults) ?? []);
  advice += ', or list the jars under libraries in exercise.yaml.';
  if (found.length === 0) throw new RuntimeMissing(`JUnit was not found. ${advice}`);
  return { found, advice };
}

/** Changes whenever any of the jars does, whatever its name says. */
export async function versionOfJUnit(libraries: BinaryFile[]): Promise<string> {
  const { found } = await findJUnit(libraries);
  return found
    .map(({ component, jars }) => `${component.name} ${hashOf(jars.map(({ bytes }) => bytes))}`)
    .join(', ');
}

/** What the engine in a pack carries, so that it needs neither Maven nor a network. */
export async function jarsForPack(libraries: BinaryFile[]): Promise<BinaryFile[]> {
  const used = new Set((await findJUnit(libraries)).found.flatMap(({ jars }) => jars));
  return [...used]
    .filter((jar) => !libraries.includes(jar))
    .map(({ path, bytes }) => ({ path: `${IN_PACK}/${path}`, bytes }));
}

/** The folder of Katabook's jars. Maven fetches them on first use, with the user's own settings. */
export async function junitFolder(): Promise<string> {
  const chosen = process.env.KATABOOK_JUNIT;
  if (chosen && !existsSync(chosen))
    throw new Error(`KATABOOK_JUNIT names ${chosen}, which does not exist. Correct it`);
  if (chosen) return chosen;
  const packed = join(ENGINE_ROOT, IN_PACK);
  return existsSync(packed) ? packed : cachedFolder('junit', POM, fetchInto);
}

async function fetchInto(folder: string): Promise<void> {
  writeFileSync(join(folder, 'pom.xml'), POM);
  try {
    // Through the shell, because on Windows mvn is a script.
    await promisify(exec)(FETCH, { cwd: folder, timeout: FETCH_MINUTES * 60_000 });
  } catch (error) {
    const { stdout = '' } = error as { stdout?: string };
    const reason = /\[ERROR\] (.{1,300})/.exec(stdout)?.[1];
    throw new Error(
      reason
        ? `Maven could not fetch it (${reason}). Try again with a network`
        : `Katabook fetches it once with Maven, and mvn did not run. Install Maven (${howToInstallMaven()})`,
      { cause: error },
    );
  }
}

function take(component: Component, candidates: BinaryFile[]): Found | undefined {
  const owned = candidates.map((jar) => entriesOf(jar).filter((name) => component.owns.test(name)));
  const entries = new Set(owned.flat());
  if (!component.essentials.every((name) => entries.has(`${name}.class`))) return undefined;
  return { component, jars: candidates.filter((_, index) => owned[index]!.length > 0) };
}

export function entriesOf({ bytes }: BinaryFile): string[] {
  const names: string[] = [];
  try {
    unzipSync(bytes, { filter: ({ name }) => names.push(name) < 0 });
    return names;
  } catch {
    // A download that was cut short is as good as absent.
    return [];
  }
}
