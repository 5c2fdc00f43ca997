import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { unzipSync } from 'fflate';
import type { BinaryFile } from '../../../model/exercise';
import { COMPONENTS, type Component } from './components';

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
  for (const folder of systemFolders())
    yield read(component.debian.jars.map((name) => join(folder, `${name}.jar`)));
  // The all-in-one jar of JUnit 5 has the other components too.
  for (const artifacts of [...component.maven, COMPONENTS[1]!.maven.at(-1)!]) {
    for (const version of versionsOf(artifacts[0]!))
      yield read(artifacts.flatMap((artifact) => companion(artifact, artifacts[0]!, version)));
  }
}

function systemFolders(): string[] {
  return (process.env.KATABOOK_JUNIT ?? '/usr/share/java').split(delimiter).filter(Boolean);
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
  return join(homedir(), '.m2', 'repository', ...group!.split('.'), name!);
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
