import { realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Command } from '../sandbox/sandbox';

/** What a guest needs to start the Node that runs Katabook. */
export function nodeRuntime(): Required<Pick<Command, 'executable' | 'env' | 'readable'>> {
  const executable = realpathSync(process.execPath);
  return {
    executable,
    env: { ELECTRON_RUN_AS_NODE: '1' },
    readable: [executable, ...runtimeLibraries(executable)],
  };
}

// Builds of Node from conda or Homebrew, and Electron, keep shared libraries near the executable.
function runtimeLibraries(executable: string): string[] {
  if (process.versions.electron) {
    const bundleAt = process.platform === 'darwin' ? executable.indexOf('.app/') : -1;
    return [bundleAt < 0 ? dirname(executable) : executable.slice(0, bundleAt + '.app'.length)];
  }
  const variables = Object.entries(process.config.variables);
  const isShared = variables.some(
    ([name, value]) => name.startsWith('node_shared') && value === true,
  );
  return isShared ? [join(dirname(executable), '..', 'lib')] : [];
}
