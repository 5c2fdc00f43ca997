import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { findOnPath, isProgram } from '../system/programs';
import { nextStep, NOT_INSTALLED } from './bubblewrap/advice';
import { bubblewrapSandboxes } from './bubblewrap/bubblewrap';
import { startOnHost } from './host/guest';
import { SANDBOX_EXEC, sandboxExecSandboxes } from './host/sandbox-exec';
import { orUnprivileged } from './host/unprivileged';
import { probe, requireTemporaryFolder } from './probe';
import type { Sandbox } from './sandbox';
import { privateFolders } from './view';

export interface SandboxOptions {
  /** False applies the limits without isolation. */
  isolate?: boolean;
  /** Folders that no guest may see, wherever they lie. A `readable` strictly inside one is still shown. */
  hide?: string[];
  /** Where bubblewrap is refused and we are root, guests run as a user who cannot read `hide`. */
  orUnprivileged?: boolean;
}

/** The first sandbox that passes the probe, or else the one named `none`. It rejects if none can be probed. */
export async function openSandbox(options: SandboxOptions = {}): Promise<Sandbox> {
  if (options.isolate === false) {
    return limitsAlone('Isolation is turned off. Leave out --no-sandbox to turn it on.');
  }
  const hide = [...privateFolders(), ...(options.hide ?? []).map((path) => resolve(path))];
  if (process.platform === 'linux') {
    const found = await openBubblewrap(hide);
    return found.lacking && options.orUnprivileged
      ? orUnprivileged(found, options.hide ?? [])
      : found;
  }
  if (process.platform === 'darwin' && isProgram(SANDBOX_EXEC)) {
    const found = await firstTrusted(sandboxExecSandboxes(hide));
    if (typeof found !== 'string') return found;
    return limitsAlone(
      `sandbox-exec failed its test (${found}). Run Katabook outside any other sandbox, or on Linux.`,
    );
  }
  return limitsAlone(
    'Katabook has no sandbox for this system. Run it on Linux, or on Windows in WSL 2, with bubblewrap.',
  );
}

async function openBubblewrap(hide: string[]): Promise<Sandbox> {
  let failure: string | undefined;
  for (const program of new Set(findOnPath('bwrap').map((path) => realpathSync(path)))) {
    const found = await firstTrusted(await bubblewrapSandboxes(program, hide));
    if (typeof found !== 'string') return found;
    failure ??= `${program} failed its test (${found}). ${nextStep()}`;
  }
  return limitsAlone(failure ?? NOT_INSTALLED);
}

/** The first candidate that passes the probe, or why the last one failed. */
async function firstTrusted(candidates: Sandbox[]): Promise<Sandbox | string> {
  let failure = '';
  for (const sandbox of candidates) {
    const reason = await probe(sandbox);
    if (reason === undefined) return sandbox;
    requireTemporaryFolder();
    failure = reason;
  }
  return failure;
}

function limitsAlone(lacking: string): Sandbox {
  return { name: 'none', lacking, start: (command, limits) => startOnHost(command, limits) };
}
