// Runs the exercise's own vitest. Its server starts once, and it gives each run a new thread, where
// vitest-thread.ts takes over. A Vite plug-in hands it the compiled code.

import Module, { isBuiltin } from 'node:module';
import { dirname, join } from 'node:path';
import { BroadcastChannel, receiveMessageOnPort } from 'node:worker_threads';
import type { Fault, Reply } from '../../../runtime/protocol/messages';
import { HOOKS, isFault, NO_TIMEOUT, type Program, RESOLVER_FILE } from '../program';
import * as graph from './module-graph';
import { loader } from './node-loader';
import * as packages from './packages';
import { launcher } from './realm';
import {
  fileAt,
  type Job,
  lay,
  type Progress,
  type Runner,
  SCRATCH,
  setUpFiles,
  sourceOf,
  unaliased,
} from './runner';
import { type Failure, thrownOf } from './runner-failures';
import { folder, program } from './submission';

export const CHANNEL = 'katabook';

/** The answer to a thread's `wantsJob`. */
export interface Briefing {
  job: Job;
  program: Program;
  folder: string;
}

export type FromThread = Progress | { wantsJob: true } | { reply: Reply | undefined };

/** An error, as vitest passes it on. */
export type Reported = Partial<
  Record<'name' | 'message' | 'stack' | 'expected' | 'actual' | 'code' | 'operator', string>
>;

interface Vitest {
  projects: [{ createSpecification(file: string): unknown }];
  state: { getUnhandledErrors(): Reported[] };
  runTestSpecifications(specifications: unknown[]): Promise<unknown>;
  init(): Promise<void>;
}

const UNAVAILABLE = '\0unavailable:';
const EQUALITY =
  /(?<! not) to (deeply |strictly )?equal |(?<! not) to be .* \/\/ Object\.is equality/;

const missing: Fault[] = [];
let server: Vitest;

export const vitest: Runner = {
  async start() {
    const { resolve } = loader.load(join(program.packages as string, RESOLVER_FILE)) as {
      resolve(name: string): string;
    };
    // As it loads in CI, vitest learns to fail a test whose snapshot is missing, and to write none.
    process.env.CI = 'true';
    const { createVitest } = (await importModule(resolve('vitest/node'))) as {
      createVitest(mode: string, options: object, vite: object): Promise<Vitest>;
    };
    const test = {
      globals: true,
      pool: 'threads',
      maxWorkers: 1,
      minWorkers: 1,
      runner: layRunner(),
      setupFiles: setUpFiles(),
      reporters: [{}],
      cache: false,
      allowOnly: true,
      passWithNoTests: true,
      disableConsoleIntercept: true,
      // Its own timers would count time spent waiting for a busy machine.
      testTimeout: NO_TIMEOUT + 5000,
      hookTimeout: NO_TIMEOUT,
    };
    // No file of settings is read, and the code is compiled already.
    const vite = {
      esbuild: false,
      oxc: false,
      envFile: false,
      css: { postcss: {} },
      logLevel: 'silent',
      cacheDir: join(folder, SCRATCH, 'cache'),
      server: { watch: null, ws: false },
      plugins: [{ name: 'katabook', enforce: 'pre', resolveId, load }],
    };
    server = await createVitest(
      'test',
      { ...test, root: folder, config: false, watch: false },
      vite,
    );
    delete process.env.CI;
    await server.init();
  },

  async run(job, tell) {
    const channel = new BroadcastChannel(CHANNEL);
    let reply: Reply | undefined;
    const hear = (message: FromThread): void => {
      if ('wantsJob' in message) channel.postMessage({ job, program, folder } satisfies Briefing);
      else if ('reply' in message) ({ reply } = message);
      else tell(message);
    };
    channel.onmessage = (event) => hear((event as { data: FromThread }).data);
    layRunner();
    try {
      const [project] = server.projects;
      const file = slashed(join(folder, job.file));
      await server.runTestSpecifications([project.createSpecification(file)]);
      for (let late; (late = receiveMessageOnPort(channel as never));)
        hear(late.message as FromThread);
    } finally {
      channel.close();
    }
    const [unhandled] = server.state.getUnhandledErrors();
    if (unhandled && !reply) throw new Error(unhandled.stack ?? unhandled.message);
    const hasPassed = job.test && reply && 'value' in reply;
    return unhandled && hasPassed ? { thrown: thrownOf(failureIn(unhandled)) } : reply;
  },

  isReusable: () => Promise.resolve(true),
};

export function failureIn({
  name = 'Error',
  message = '',
  stack,
  code,
  operator,
  ...values
}: Reported): Failure {
  const isAssertion =
    name === 'AssertionError' || /^(Snapshot|expected|promise resolved) /.test(message);
  const isEquality =
    code === 'ERR_ASSERTION'
      ? /^(==|(deep)?(strict)?equal)$/i.test(operator ?? '')
      : EQUALITY.test(message) || message.startsWith('Snapshot ');
  const { expected, actual } = values;
  const differ = isAssertion && isEquality && expected !== actual;
  return {
    types: [name],
    message: String(message),
    stack,
    isAssertion,
    ...(differ && { expected, actual }),
  };
}

/** The module of vitest's `runner` option. */
function layRunner(): string {
  const thread = join(dirname(launcher), 'katabook-vitest-thread.cjs');
  // For a DOM, Vite refuses an import that it cannot find, even one that never runs.
  const older = JSON.stringify(slashed(importOf('vitest/runners') ?? 'vitest'));
  const text = `
    import { createRequire } from 'node:module';
    import * as api from 'vitest';
    const base = api.TestRunner ?? (await import(${older})).VitestTestRunner;
    Object.assign(globalThis, { studentGlobal: globalThis, launcherPath: '' });
    createRequire(import.meta.url)(${JSON.stringify(thread)});
    export default await globalThis.${HOOKS}(base, api);`;
  return lay(`${SCRATCH}/runner.js`, text);
}

function resolveId(specifier: string, from?: string): string | undefined {
  const own = fileAt(specifier);
  if (own) return slashed(graph.pathOf(own));
  if (specifier.startsWith(UNAVAILABLE)) return specifier;
  // vitest leads its own name to the running copy.
  if (
    isBuiltin(specifier) ||
    /^(@?vitest|\/@)/.test(specifier) ||
    !from ||
    packages.holds(join(from))
  )
    return undefined;
  const importer = fileAt(from);
  if (!importer) return undefined;
  specifier = unaliased(importer, specifier);
  const source = sourceOf(importer, specifier);
  if (source) return slashed(graph.pathOf(source));
  const other = graph.resolve(importer, specifier);
  if (typeof other === 'string') return slashed(importOf(specifier) ?? other);
  return specifier.includes('?')
    ? undefined
    : UNAVAILABLE + (missing.push(graph.missing(importer, specifier)) - 1);
}

/** A package's entry for `import`, which may not be the one for `require`. */
function importOf(specifier: string): string | undefined {
  return (
    packages.resolve(specifier) &&
    packages.resolveAsImport(specifier, join(program.packages as string, RESOLVER_FILE))
  );
}

function load(id: string): string | undefined {
  const compiled = id.startsWith(UNAVAILABLE)
    ? missing[Number(id.slice(UNAVAILABLE.length))]
    : fileAt(id)?.compiled;
  if (!compiled || !isFault(compiled)) return compiled?.code;
  // The names that its importers want are not known here.
  return `Object.setPrototypeOf(__vite_ssr_exports__, ${HOOKS}.unavailable(${JSON.stringify(compiled)})); export {};`;
}

/** The agent's own context has no `import()`. */
function importModule(url: string): Promise<unknown> {
  const module = new Module(launcher) as Module & { _compile(code: string, name: string): void };
  module._compile('module.exports = (url) => import(url);', launcher);
  return (module.exports as (url: string) => Promise<unknown>)(url);
}

function slashed(path: string): string {
  return process.platform === 'win32' ? path.replaceAll('\\', '/') : path;
}
