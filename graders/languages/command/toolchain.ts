// The toolchain that all command languages share: the agent, and the handling of build limits.

import { extname, join } from 'node:path';
import type { BinaryFile, LanguageSetup } from '../../model/exercise';
import type { Files, SourceFile } from '../../model/submission';
import { filesOf } from '../files';
import { readSources } from '../agent-cache';
import { bundled } from '../bundle';
import type { Toolchain } from '../language';
import { nodeRuntime } from '../node-runtime';
import { NODE_PROBE } from '../probes';
import { notCompiled } from './compile-errors';
import type { AgentSettings, BuiltProgram, ProgramTable } from './program';
import type { ToolAccess } from '../tools';
import { BuildLimitExceeded } from './build-shell';

interface ToolchainParts extends Pick<Toolchain, 'version' | 'executable'> {
  access: ToolAccess;
  build(files: Files, setup: LanguageSetup): Promise<BuiltProgram>;
}

export async function toolchainWith(parts: ToolchainParts): Promise<Toolchain> {
  const { version, executable, build, access } = parts;
  const folder = await agentFolder();
  const node = nodeRuntime();
  return {
    version,
    executable,
    async build(sources, setup, data = []) {
      const built = await build({ sources, data }, setup).catch((error) => {
        if (error instanceof BuildLimitExceeded) return pastLimit(error, sources);
        throw error;
      });
      const files = besideProgram(built.program, [...data, ...filesOf(sources)]);
      // Several programs may meet the same error.
      const errors = new Map(built.errors.map((error) => [JSON.stringify(error), error]));
      return { ...built, files, errors: [...errors.values()] };
    },
    agent({ memoryMB, diskMB, seconds }) {
      const settings: AgentSettings = { memoryMB, diskMB, atKeyboard: seconds === Infinity };
      return {
        executable: node.executable,
        args: ['--max-semi-space-size=1', join(folder, 'main.js'), JSON.stringify(settings)],
        probe: NODE_PROBE,
        env: { ...node.env, ...access.env },
        readable: [folder, ...node.readable, ...access.readable],
        overhead: { memoryMB: 256, threads: 16 },
      };
    },
    close: () => Promise.resolve(),
  };
}

function pastLimit({ message }: BuildLimitExceeded, sources: SourceFile[]): BuiltProgram {
  const errors = [{ file: sources[0]?.path ?? '', line: 1, message }];
  const program: ProgramTable = { entries: {}, sole: notCompiled(errors), sources: [] };
  return { program, notes: [], errors };
}

/** Leaves out the files that a program brings itself, since the agent writes those for each run. */
function besideProgram({ entries, sole }: ProgramTable, files: BinaryFile[]): BinaryFile[] {
  const programs = [...Object.values(entries), sole];
  const taken = programs.flatMap((one) =>
    one && 'files' in one ? one.files.map(({ path }) => path) : [],
  );
  return files.filter(({ path }) => !taken.includes(path));
}

function agentFolder(): Promise<string> {
  const extension = extname(__filename);
  const agent = join(__dirname, 'agent');
  // Everything that goes into the bundle.
  const sources = [
    readSources(agent, extension),
    readSources(__dirname, `program${extension}`, `places${extension}`),
    readSources(join(__dirname, '../../sandbox/usage'), `proc${extension}`),
    readSources(join(__dirname, '../../runtime/protocol'), `messages${extension}`),
  ];
  const entryPoints = [join(agent, `main${extension}`)];
  return bundled('command', sources, { entryPoints, tsconfigRaw: {} });
}
