import { build, type BuildOptions, version } from 'esbuild';
import { GraderFault, messageOf } from '../model/errors';
import { sharedCompiler } from '../system/esbuild';
import { cachedFolder } from './agent-cache';

/** A folder of code for a guest, which cannot see the engine's packages. It is made once for each `content`. */
export async function bundled(
  name: string,
  content: unknown,
  options: BuildOptions,
): Promise<string> {
  const common = { bundle: true, platform: 'node', target: 'node20', logLevel: 'silent' } as const;
  try {
    return await cachedFolder(name, [version, content], async (outdir) => {
      await sharedCompiler.run(() => build({ ...common, outdir, ...options }));
    });
  } catch (error) {
    throw new GraderFault(`The ${name} bundle could not be prepared: ${messageOf(error)}`);
  }
}
