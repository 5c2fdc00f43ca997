import { delimiter, dirname, extname, join } from 'node:path';
import type { Limits } from '../../model/exercise';
import { guestEnvironment } from '../../sandbox/environment';
import type { Command } from '../../sandbox/sandbox';
import { readSources } from '../agent-cache';
import { bundled } from '../bundle';
import type { Toolchain } from '../language';
import { nodeRuntime } from '../node-runtime';
import { withPackages } from '../packages';
import { NODE_PROBE } from '../probes';
import { build } from './build';
import { frameworkVersions } from './build/framework';
import { runnerVersions } from './build/runners';

/** In KB. Just under the 8 MB that Linux, macOS and Node on Windows give the main thread. */
const STACK_SIZE = 7000;
/** Keeps V8's own cap, which aborts, above the one that the grader enforces and can explain. */
const HEAP_HEADROOM_MB = 64;
/** Node 20 would optimize the agent's own loops, which takes a third of its life. Later ones lack the flag. */
const LATER_OPTIMIZING = process.versions.v8.startsWith('11.3.')
  ? ['--interrupt-budget=1000000']
  : [];

export async function openToolchain(): Promise<Toolchain> {
  const { executable } = nodeRuntime();
  const folder = await agentFolder();
  return {
    version: `Node.js ${process.versions.node}`,
    executable,
    build,
    buildForCoverage: (sources, setup, data) => build(sources, setup, data, 'counters'),
    framework: (setup) =>
      Promise.resolve([frameworkVersions(), ...runnerVersions(setup)].join(', ')),
    agent: (limits, { installed }) => withPackages(agentCommand(folder, limits), installed),
    // esbuild's service is shared with the rest of the engine, and ends with the process.
    close: () => Promise.resolve(),
  };
}

function agentCommand(folder: string, { memoryMB }: Limits): Command {
  const { executable, env, readable } = nodeRuntime();
  // Young garbage is resident too, so it must stay a small share of the limit.
  const youngMB = Math.max(1, Math.min(8, Math.floor(memoryMB / 32)));
  const launcher = join(folder, 'katabook-launch.cjs');
  return {
    executable,
    args: [
      `--stack-size=${STACK_SIZE}`,
      `--max-old-space-size=${Math.ceil(memoryMB) + HEAP_HEADROOM_MB}`,
      `--max-semi-space-size=${youngMB}`,
      // Helper threads would add their CPU time to the student's.
      '--single-threaded-gc',
      ...LATER_OPTIMIZING,
      '--no-warnings',
      // Worker threads inherit this, and forked processes are given it.
      '--require',
      launcher,
      launcher,
    ],
    probe: NODE_PROBE,
    // A child process may be started as `node`.
    env: { ...env, PATH: [dirname(executable), guestEnvironment('').PATH].join(delimiter) },
    readable: [folder, ...readable],
    meter: 'thread',
    overhead: { memoryMB: 256, threads: 16 },
  };
}

function agentFolder(): Promise<string> {
  const extension = extname(__filename);
  const agent = join(__dirname, 'agent');
  // Everything that goes into the bundle.
  const sources = [
    readSources(agent, extension),
    readSources(__dirname, `program${extension}`, `resolve${extension}`),
    readSources(join(__dirname, '..', '..', 'runtime', 'protocol'), `messages${extension}`),
  ];
  return bundled('typescript', sources, {
    entryPoints: ['launch', 'main', 'vitest-thread'].map((name) => join(agent, name + extension)),
    entryNames: 'katabook-[name]',
    outExtension: { '.js': '.cjs' },
    // The agent's context has no `module` or `exports`.
    format: 'iife',
    tsconfigRaw: { compilerOptions: { alwaysStrict: true } },
  });
}
