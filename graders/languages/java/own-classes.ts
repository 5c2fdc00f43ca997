import { execFile } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { GraderFault, messageOf } from '../../model/errors';
import type { BinaryFile } from '../../model/exercise';
import { cachedFolder, readSources } from '../agent-cache';
import type { Jdk } from './jdk';

const FOLDERS = ['agent', 'agent/hooks', 'compiler'];

/** javac's own classes, ready to be mapped, which takes a third off the first compile of a run. */
export const COMPILER_ARCHIVE = 'javac.jsa';

/** The class path of the agent and the compile server, which are compiled on first use. */
export function ownClasses(jdk: Jdk): Promise<string> {
  const sources = FOLDERS.flatMap((folder) => readSources(join(__dirname, folder), '.java'));
  return cachedFolder('java', [jdk.executable, jdk.version, sources], async (folder) => {
    const archive = join(folder, COMPILER_ARCHIVE);
    try {
      // Not every JDK can write an archive.
      const flags = [`-XX:ArchiveClassesAtExit=${archive}`];
      await compileOwn(jdk, sources, folder, { flags }).catch(() => {
        rmSync(archive, { force: true });
        return compileOwn(jdk, sources, folder);
      });
    } catch (error) {
      const cause = messageOf(error);
      throw new GraderFault(`Java ${jdk.version} could not compile Katabook's agent: ${cause}`);
    }
  });
}

/** Compiles sources of ours into `folder`. It rejects with what javac said. */
export async function compileOwn(
  jdk: Jdk,
  sources: BinaryFile[],
  folder: string,
  { flags = [], classPath = '.' }: { flags?: string[]; classPath?: string } = {},
): Promise<void> {
  // Copies, because the engine's own files may lie in an archive that javac cannot open.
  const copies = join(folder, 'sources');
  mkdirSync(copies);
  try {
    for (const { path, bytes } of sources) writeFileSync(join(copies, path), bytes);
    const args = [
      ...['-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', ...flags, '-cp', '.'],
      'com.sun.tools.javac.Main',
      ...['-proc:none', '-nowarn', '-encoding', 'UTF-8', '-XDstringConcat=inline'],
      ...['-cp', classPath, '-d', folder],
      ...sources.map(({ path }) => path),
    ];
    await promisify(execFile)(jdk.executable, args, { cwd: copies });
  } catch (error) {
    throw new Error((error as { stderr?: string }).stderr || messageOf(error), { cause: error });
  } finally {
    rmSync(copies, { recursive: true });
  }
}
