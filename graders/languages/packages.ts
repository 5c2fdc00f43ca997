// An exercise's packages: locked once for the course, and installed once on each machine.

import { mkdirSync, mkdtempSync, rmdirSync, rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { CourseError, RuntimeMissing } from '../model/errors';
import type { InstalledPackages, PackageLock, Packages } from '../model/exercise';
import { guestEnvironment } from '../sandbox/environment';
import type { Command } from '../sandbox/sandbox';
import { cacheFolder } from '../system/cache-folder';
import { hashOf } from '../system/hash';
import { announce } from '../system/progress';
import { rename } from '../system/write-atomically';
import { cachedFolder, foundInCache } from './agent-cache';
import type { Language } from './language';
import { InstallFailure, type Installer, type PackageClient } from './package-client';

/** Beside `exercise.yaml`. */
export const LOCK_FILE = 'packages.lock.json';

/** Room for the packages that a runtime has loaded, where that cannot be measured. */
const PACKAGES_MB = 256;
const IMPORT_SECONDS = 20;

/** The command with the packages in sight, and their programs first on its PATH. */
export function withPackages(command: Command, installed: InstalledPackages | undefined): Command {
  if (!installed) return command;
  const { bin, env, readable } = installed;
  const { overhead } = command;
  const path = command.env?.PATH ?? guestEnvironment('').PATH;
  return {
    ...command,
    env: { ...env, ...command.env, ...(bin && { PATH: [bin, path].join(delimiter) }) },
    readable: [...command.readable, ...readable],
    overhead: {
      ...overhead,
      memoryMB: overhead.memoryMB + PACKAGES_MB,
      importSeconds: IMPORT_SECONDS,
      // A fork of a process that holds pandas is that much slower.
      resetSeconds: overhead.resetSeconds && 5 * overhead.resetSeconds,
    },
  };
}

/** What tells a lock that it is out of date. */
export function digestOf(manifest: string): string {
  return hashOf(manifest).slice(0, 16);
}

/** Chooses the versions, which installs them too. Rejects as `installPackages` does. */
export async function lockPackages(
  id: string,
  language: Language,
  manifest: string,
  earlier?: PackageLock,
): Promise<PackageLock> {
  const installer = await clientOf(language).open();
  mkdirSync(cacheFolder('agents'), { recursive: true });
  const draft = mkdtempSync(join(cacheFolder('agents'), 'packages.draft-'));
  try {
    const advice = 'Check the names and versions, and that the registry can be reached.';
    const resolved = await explained(id, language, advice, () =>
      installer.resolve(draft, manifest, earlier),
    );
    const lock = { manifest: digestOf(manifest), ...resolved };
    const move = (folder: string): void => {
      rmdirSync(folder);
      rename(draft, folder);
    };
    await cachedFolder(...placeOf(language, installer, lock), move, 'sizes');
    return lock;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/**
 * It needs the network only where the cache lacks them. Rejects with a CourseError that has the
 * client's complaint, or with RuntimeMissing where the runtime or the client is absent.
 */
export async function installPackages(
  id: string,
  language: Language,
  { manifest, lock }: Packages,
): Promise<InstalledPackages> {
  const client = clientOf(language);
  const installer = await client.open();
  if (!lock) {
    throw new RuntimeMissing(
      `The ${language.name} packages of ${id} are not locked yet, which takes ${client.name}. ${client.howToInstall()} Then run this again.`,
    );
  }
  const advice = `Check that the registry can be reached. The versions were chosen with ${lock.chosenWith}: to choose again, delete exercises/${id}/${LOCK_FILE}.`;
  const fill = (folder: string): Promise<void> =>
    explained(id, language, advice, () => installer.install(folder, manifest, lock));
  const folder = await cachedFolder(...placeOf(language, installer, lock), fill, 'sizes');
  return installer.describe(folder, lock);
}

/** Where they are on this machine, if they are. It installs nothing. */
export async function findPackages(
  language: Language,
  lock: PackageLock,
): Promise<string | undefined> {
  return foundInCache(...placeOf(language, await clientOf(language).open(), lock), 'sizes');
}

function clientOf(language: Language): PackageClient {
  if (!language.packages) throw new Error(`${language.name} has no packages.`);
  return language.packages();
}

function placeOf({ id }: Language, { target }: Installer, lock: PackageLock): [string, unknown] {
  return [`${id}-packages`, [target, process.platform, process.arch, lock]];
}

async function explained<T>(
  id: string,
  language: Language,
  advice: string,
  install: () => Promise<T>,
): Promise<T> {
  const { name } = clientOf(language);
  announce(`Installing the ${language.name} packages of ${id} with ${name}. This is done once.`);
  try {
    return await install();
  } catch (error) {
    if (!(error instanceof InstallFailure)) throw error;
    const message = `${name} could not install the ${language.name} packages:\n  ${error.message}\n${advice}`;
    throw new CourseError([{ file: `exercises/${id}/exercise.yaml`, message }]);
  }
}
