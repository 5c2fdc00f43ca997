import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import type { BinaryFile } from '../../../../model/exercise';
import { homeFolder } from '../../../../system/home';
import { ALL_IN_ONE, COMPONENTS, type Component } from './components';

/** The jars that a component is taken from. */
export interface Found {
  component: Component;
  jars: BinaryFile[];
}

/** The course's own copy comes first, then the system's, then Maven's newest. */
export function findComponents(libraries: BinaryFile[]): Found[] {
  return COMPONENTS.flatMap((component) => {
    for (const jars of candidates(component, libraries)) {
      const entries = new Set(jars.flatMap(entriesOf));
      if (component.essentials.every((name) => entries.has(`${name}.class`)))
        return [{ component, jars }];
    }
    return [];
  });
}

function* candidates(component: Component, libraries: BinaryFile[]): Generator<BinaryFile[]> {
  yield libraries;
  yield read(installedJars(component));
  for (const artifacts of [...component.maven, [ALL_IN_ONE]]) {
    for (const version of versionsOf(artifacts[0]!))
      yield read(artifacts.flatMap((artifact) => companion(artifact, artifacts[0]!, version)));
  }
}

/** KATABOOK_JUNIT names a folder of jars to use in place of Debian's. */
function installedJars({ debian }: Component): string[] {
  const folder = process.env.KATABOOK_JUNIT;
  if (!folder) return debian.jars.map((name) => `/usr/share/java/${name}.jar`);
  const names = statSync(folder, { throwIfNoEntry: false })?.isDirectory()
    ? readdirSync(folder)
    : [];
  return names
    .filter((name) => name.endsWith('.jar'))
    .sort()
    .map((name) => join(folder, name));
}

/** Maven's jar of `artifact` that goes with this version of `leader`. */
function companion(artifact: string, leader: string, version: string): string[] {
  const versions = versionsOf(artifact);
  const family = (name: string): string => name.split(/[./]/, 2).join();
  // Jupiter 5.9.2 goes with Platform 1.9.2, or failing that with another 1.9.
  const wanted = artifact.includes('platform') ? version.replace(/^5\./, '1.') : version;
  const minor = `${wanted.split('.', 2).join('.')}.`;
  const chosen =
    family(artifact) === family(leader)
      ? (versions.find((one) => one === wanted) ?? versions.find((one) => one.startsWith(minor)))
      : versions[0];
  return chosen ? [jarOf(artifact, chosen)] : [];
}

/** Those whose jar is there, the newest first. Maven keeps many with only a POM. */
function versionsOf(artifact: string): string[] {
  if (!existsSync(folderOf(artifact))) return [];
  return readdirSync(folderOf(artifact))
    .filter((version) => existsSync(jarOf(artifact, version)))
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }));
}

function folderOf(artifact: string): string {
  const [group, name] = artifact.split('/');
  return join(homeFolder() ?? '/', '.m2', 'repository', ...group!.split('.'), name!);
}

function jarOf(artifact: string, version: string): string {
  return join(folderOf(artifact), version, `${artifact.split('/')[1]}-${version}.jar`);
}

function read(paths: string[]): BinaryFile[] {
  return paths.filter(existsSync).map((path) => ({ path, bytes: readFileSync(path) }));
}

function entriesOf({ bytes }: BinaryFile): string[] {
  const names: string[] = [];
  try {
    unzipSync(bytes, { filter: ({ name }) => names.push(name) < 0 });
    return names;
  } catch {
    // A download that was cut short is as good as absent.
    return [];
  }
}
