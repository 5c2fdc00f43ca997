import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { findOnPath, isProgram } from '../system/programs';
import { bubblewrapSandboxes } from './bubblewrap/bubblewrap';
import { startOnHost } from './host/guest';
import { SANDBOX_EXEC, sandboxExecSandboxes } from './host/sandbox-exec';
import { orUnprivileged } from './host/unprivileged';
import { landlockSandboxes } from './landlock/landlock';
import { probe, requireTemporaryFolder } from './probe';
import { probingRuntimes } from './runtime-probe';
import type { Sandbox } from './sandbox';
import { privateFolders } from './view';

const WSL_STEPS = `Katabook has none for Windows itself, but has one in WSL 2:
  1. In PowerShell, as administrator: wsl --install -d Ubuntu
  2. Restart, open Ubuntu from the Start menu, and choose a name and a password.
  3. There: sudo apt-get update && sudo apt-get install bubblewrap default-jdk-headless python3
  4. There: sudo snap install node --classic --channel=22, and install Katabook as on Linux.
  5. Go to the course (C:\\Users is /mnt/c/Users), and give the same command.`;

export interface SandboxOptions {
  /** False applies the limits without isolation. */
  isolate?: boolean;
  /** Folders that no guest may see, wherever they lie. A `readable` strictly inside one is still shown. */
  hide?: string[];
  /** Where Linux has no other sandbox and we are root, guests run as a user who cannot read `hide`. */
  orUnprivileged?: boolean;
}

/** The first sandbox that passes the probe, or else the one named `none`. It rejects if none can be probed. */
export async function openSandbox(options: SandboxOptions = {}): Promise<Sandbox> {
  if (options.isolate === false) {
    const lacking = 'Isolation is turned off. Leave out --no-sandbox to turn it on.';
    return { ...limitsAlone(lacking), isTurnedOff: true };
  }
  const hide = [...privateFolders(), ...(options.hide ?? []).map((path) => resolve(path))];
  if (process.platform === 'linux') {
    const found = await openOnLinux(hide);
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
    process.platform === 'win32'
      ? WSL_STEPS
      : 'Katabook has no sandbox for this system. Run it on Linux or macOS.',
  );
}

async function openOnLinux(hide: string[]): Promise<Sandbox> {
  let refused: string | undefined;
  for (const program of new Set(findOnPath('bwrap').map((path) => realpathSync(path)))) {
    const found = await firstTrusted(await bubblewrapSandboxes(program, hide));
    if (typeof found !== 'string') return found;
    refused ??= `${program} failed its test (${found}).`;
  }
  const candidates = await landlockSandboxes(hide);
  const found = typeof candidates === 'string' ? candidates : await firstTrusted(candidates);
  if (typeof found !== 'string') return found;
  const noLandlock = `Landlock cannot be used (${found}).`;
  return limitsAlone(
    refused
      ? `${refused} ${noLandlock} Katabook's docs/isolation.md says how to get a sandbox.`
      : `${noLandlock} Install bubblewrap with: sudo apt-get install bubblewrap`,
  );
}

/** The first candidate that passes the probe, or why the last one failed. */
async function firstTrusted(candidates: Sandbox[]): Promise<Sandbox | string> {
  let failure = '';
  for (const sandbox of candidates) {
    const reason = await probe(sandbox);
    if (reason === undefined) return probingRuntimes(sandbox);
    requireTemporaryFolder();
    failure = reason;
  }
  return failure;
}

function limitsAlone(lacking: string): Sandbox {
  return { name: 'none', lacking, start: (command, limits) => startOnHost(command, limits) };
}
