import { execFile } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { GraderFault, messageOf } from '../../model/errors';
import { cachedFolder, readSources } from '../agent-cache';
import type { Jdk } from './jdk';

const FOLDERS = ['agent', 'agent/hooks', 'compiler'];

/** javac's own classes, ready to be mapped, which takes a third off the first compile of a run. */
export const COMPILER_ARCHIVE = 'javac.jsa';

/** The class path of the agent and the compile server, which are compiled on first use. */
export function ownClasses(jdk: Jdk): Promise<string> {
  const sources = FOLDERS.flatMap((folder) => readSources(join(__dirname, folder), '.java'));
  return cachedFolder('java', [jdk.executable, jdk.version, sources], async (folder) => {
    // Copies, because the engine's own files may lie in an archive that javac cannot open.
    const copies = join(folder, 'sources');
    mkdirSync(copies);
    for (const { path, bytes } of sources) writeFileSync(join(copies, path), bytes);
    const javac = (...flags: string[]): Promise<unknown> => {
      const jvm = ['-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', ...flags, '-cp', '.'];
      const options = ['-proc:none', '-encoding', 'UTF-8', '-XDstringConcat=inline', '-d', folder];
      const args = [
        ...jvm,
        'com.sun.tools.javac.Main',
        ...options,
        ...sources.map(({ path }) => path),
      ];
      return promisify(execFile)(jdk.executable, args, { cwd: copies });
    };
    const archive = join(folder, COMPILER_ARCHIVE);
    try {
      // Not every JDK can write an archive.
      await javac(`-XX:ArchiveClassesAtExit=${archive}`).catch(() => {
        rmSync(archive, { force: true });
        return javac();
      });
    } catch (error) {
      const cause = (error as { stderr?: string }).stderr || messageOf(error);
      throw new GraderFault(`Java ${jdk.version} could not compile Katabook's agent: ${cause}`);
    }
    rmSync(copies, { recursive: true });
  });
}
