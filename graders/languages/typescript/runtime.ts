import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { LanguageSetup } from '../../model/exercise';
import type { RuntimeAccess } from '../language';
import { nodeRuntime } from '../node-runtime';

export async function findRuntime(setup?: LanguageSetup): Promise<RuntimeAccess> {
  const { executable, env, readable } = nodeRuntime();
  const folder = setup?.installed && join(setup.installed.folder, 'node_modules');
  const packages =
    folder && existsSync(folder) && readdirSync(folder).map((name) => join(folder, name));
  // An ES module finds packages only in node_modules, where tools also keep their caches.
  return {
    programs: { node: executable },
    readable,
    env,
    links: packages ? { node_modules: packages } : {},
  };
}
