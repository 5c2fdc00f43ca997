import { delimiter, dirname, extname, join } from 'node:path';
import type { LanguageSetup } from '../../model/exercise';
import { cachedFiles } from '../agent-cache';
import type { RuntimeAccess } from '../language';
import { findJdk } from './jdk';

export async function findRuntime(names: string[], setup?: LanguageSetup): Promise<RuntimeAccess> {
  const { executable, readable } = await findJdk();
  const bin = dirname(executable);
  // The jars of `packages` are among the libraries.
  const jars = (setup?.libraries ?? []).map(({ bytes }, index) => ({
    path: `${index}.jar`,
    bytes,
  }));
  const folders = jars.length > 0 ? [cachedFiles('java-class-path', jars, () => jars)] : [];
  const classPath = jars.map(({ path }) => join(...folders, path));
  return {
    programs: Object.fromEntries(
      names.map((name) => [name, join(bin, name + extname(executable))]),
    ),
    readable: [...readable, ...folders],
    // The working folder is last, so that no class in it can take the place of a library's.
    env: { JAVA_HOME: dirname(bin), CLASSPATH: [...classPath, '.'].join(delimiter) },
  };
}
