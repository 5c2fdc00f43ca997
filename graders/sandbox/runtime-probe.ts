import { statSync } from 'node:fs';
import { release } from 'node:os';
import { join } from 'node:path';
import { GraderFault, messageOf } from '../model/errors';
import { cacheFolder } from '../system/cache-folder';
import { isFile } from '../system/files';
import { hashOf } from '../system/hash';
import { VERSION } from '../system/version';
import { writeAtomically } from '../system/write-atomically';
import { startOnHost } from './host/guest';
import { requireProgram } from './launcher';
import { runProbe } from './probe';
import type { Command, Sandbox } from './sandbox';

const LIMITS = { memoryMB: 256, diskMB: 4, processes: 32 };

/**
 * A sandbox that starts no runtime until the runtime's own probe has passed in it. What the sandbox
 * wrongly forbids would otherwise read as a student's mistake. A pass is kept in the cache.
 */
export function probingRuntimes(sandbox: Sandbox): Sandbox {
  const probes = new Map<string, Promise<void>>();
  return {
    ...sandbox,
    async start(command, limits) {
      const { executable, probe } = command;
      if (probe) {
        if (!probes.has(executable)) probes.set(executable, requirePass(sandbox, command, probe));
        await probes.get(executable)!.catch((error: unknown) => {
          probes.delete(executable);
          throw error;
        });
      }
      return sandbox.start(command, limits);
    },
  };
}

async function requirePass(sandbox: Sandbox, command: Command, args: string[]): Promise<void> {
  requireProgram(command);
  const { executable } = command;
  const { name, detail } = sandbox;
  const setting = [VERSION, release(), name, detail, executable, statSync(executable).mtimeMs];
  const pass = join(cacheFolder('probes'), hashOf(setting));
  if (isFile(pass)) return;

  const probe = { ...command, args, startIn: undefined };
  const failure = await failureIn(sandbox, probe);
  if (failure === undefined) return writeAtomically(pass, '');
  // A runtime that fails with no sandbox too is at fault itself, and its own start will say how.
  if ((await failureIn({ start: startOnHost }, probe)) !== undefined) return;
  throw new GraderFault(
    `${executable} does not work in the ${name} sandbox: ${failure}\nPlease report it, with what "katabook doctor --self-test" prints. Code of your own can run with --no-sandbox.`,
  );
}

function failureIn(sandbox: Pick<Sandbox, 'start'>, probe: Command): Promise<string | undefined> {
  return runProbe(sandbox, probe, LIMITS).then(
    ({ proof, errors }) =>
      proof.trim() === 'ok' ? undefined : errors.trim().slice(-500) || 'its probe did not end.',
    messageOf,
  );
}
