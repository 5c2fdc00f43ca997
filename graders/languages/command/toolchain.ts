// What every language of commands shares: the agent, and a build that may go past its limits.

import { build as bundle, version as esbuildVersion } from 'esbuild';
import { extname, join } from 'node:path';
import { GraderFault, messageOf } from '../../model/errors';
import type { SourceFile } from '../../model/submission';
import { sharedCompiler } from '../../system/esbuild';
import { cachedFolder, readSources } from '../agent-cache';
import type { Build, Toolchain } from '../language';
import { nodeRuntime } from '../node-runtime';
import { notCompiled } from './compile-errors';
import type { AgentSettings, Program } from './program';
import type { Access } from './tools';
import { Overworked } from './workshop';

type Tools = Pick<Toolchain, 'version' | 'executable' | 'build'> & { access: Access };

export async function toolchainWith({
  version,
  executable,
  build,
  access,
}: Tools): Promise<Toolchain> {
  const folder = await agentFolder();
  const node = nodeRuntime();
  return {
    version,
    executable,
    build: (sources, setup) =>
      build(sources, setup).catch((error) => {
        if (error instanceof Overworked) return overworked(error, sources);
        throw error;
      }),
    agent({ memoryMB, diskMB, seconds }) {
      const settings: AgentSettings = { memoryMB, diskMB, atKeyboard: seconds === Infinity };
      return {
        executable: node.executable,
        args: ['--max-semi-space-size=1', join(folder, 'main.js'), JSON.stringify(settings)],
        env: { ...node.env, ...access.env },
        readable: [folder, ...node.readable, ...access.readable],
        overhead: { memoryMB: 256, threads: 16 },
      };
    },
    close: () => Promise.resolve(),
  };
}

function overworked({ message }: Overworked, sources: SourceFile[]): Build {
  const errors = [{ file: sources[0]?.path ?? '', line: 1, message }];
  const program: Program = { entries: {}, sole: notCompiled(errors), sources: [] };
  return { program, notes: [], errors };
}

async function agentFolder(): Promise<string> {
  const extension = extname(__filename);
  const agent = join(__dirname, 'agent');
  // Everything that goes into the bundle.
  const sources = [
    readSources(agent, extension),
    readSources(__dirname, `program${extension}`, `places${extension}`),
  ];
  const fill = async (outdir: string): Promise<void> => {
    await sharedCompiler.run(() =>
      bundle({
        entryPoints: [join(agent, `main${extension}`)],
        outdir,
        bundle: true,
        platform: 'node',
        target: 'node20',
        tsconfigRaw: {},
        logLevel: 'silent',
      }),
    );
  };
  try {
    return await cachedFolder('command', [esbuildVersion, sources], fill);
  } catch (error) {
    throw new GraderFault(
      `The agent that starts programs could not be prepared: ${messageOf(error)}`,
    );
  }
}
