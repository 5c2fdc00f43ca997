// Builds TypeScript or Python, for coverage or with a suite, and speaks to a real, sandboxed agent.

import type { Language, MeasuredBuild, Toolchain } from '../../graders/languages/language';
import { DEFAULT_LIMITS, type LanguageSetup } from '../../graders/model/exercise';
import type { SourceFile } from '../../graders/model/submission';
import { openSandbox } from '../../graders/sandbox';
import type { Sandbox } from '../../graders/sandbox/sandbox';
import { Agent } from '../../graders/runtime/host/agent';
import type { Request, Wire } from '../../graders/runtime/protocol/messages';
import { dedent } from '../support/files';

/** By path: a student's text, or a source with more said of it. */
export type Files = Record<string, string | Partial<SourceFile>>;

export const suite = (text: string) => ({ text, origin: 'course', suite: true }) as const;
export const support = (text: string) => ({ text, origin: 'course' }) as const;

/** Call it inside a `describe`. */
export function useToolchain(language: Language, opened?: () => Promise<Toolchain>) {
  let sandbox: Sandbox;
  let toolchain: Toolchain;
  const agents: Agent[] = [];
  before(async () => {
    sandbox = await openSandbox();
    toolchain = await (opened?.() ?? language.open(sandbox));
  });
  afterEach(() => Promise.all(agents.splice(0).map((agent) => agent.close())));
  after(() => toolchain?.close());

  const start = (how: 'build' | 'buildForCoverage') =>
    async function (files: Files, more: Partial<LanguageSetup> = {}) {
      const sources = sourcesOf(files);
      const setup = { ...setupOf(sources), ...more };
      const build = (await toolchain[how]!(sources, setup)) as MeasuredBuild;
      const suites = sources.filter((source) => source.suite);
      const command = toolchain.agent(DEFAULT_LIMITS, setup, suites.length ? suites : undefined);
      const agent = new Agent(await sandbox.start(command, DEFAULT_LIMITS));
      agents.push(agent);
      await agent.load(build.program);
      return new Subject(agent, build);
    };
  return { plain: start('build'), measured: start('buildForCoverage') };
}

function sourcesOf(files: Files): SourceFile[] {
  return Object.entries(files).map(([path, file]) => {
    const { text = '', ...rest } = typeof file === 'string' ? { text: file } : file;
    return { path, shownAs: path, origin: 'student', text: dedent(text), ...rest };
  });
}

function setupOf(sources: SourceFile[]): LanguageSetup {
  const own = sources.filter(({ origin, helper }) => origin === 'student' && !helper);
  return {
    files: own.map(({ path }) => path),
    optional: [],
    starter: [],
    support: sources.filter(({ origin }) => origin === 'course'),
    libraries: [],
  };
}

export class Subject {
  printed = '';
  readonly reached = new Set<number>();

  constructor(
    readonly agent: Agent,
    readonly build: MeasuredBuild,
  ) {
    agent.listen({ onOutput: (_, text) => (this.printed += text) });
    agent.onReached = (counters) => counters.forEach((counter) => this.reached.add(counter));
  }

  /** One whole part. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  async ask(request: Request, input = ''): Promise<any> {
    this.agent.guest.folder.reset(this.build.files);
    const outcome = await this.agent.exchange([
      { op: 'reset', seed: 1 },
      { op: 'input', text: input, end: true },
      request,
    ]);
    if (!('reply' in outcome)) return outcome;
    await this.agent.exchange([{ op: 'end' }]);
    return outcome.reply;
  }

  call(target: string, name: string, ...args: Wire[]) {
    return this.ask({ op: 'call', target: { class: target }, name, args });
  }

  run(name: string, input = '') {
    return this.ask({ op: 'run', name, args: [] }, input);
  }

  async list(file: string): Promise<[string, string, boolean?][]> {
    const reply = await this.ask({ op: 'tests', file });
    if (!reply.value) throw new Error(`No tests came back: ${JSON.stringify(reply)}`);
    return reply.value;
  }

  /** By name, the reply to each test that `reference` lists and that is not disabled. */
  async replies(file: string, reference: Subject = this) {
    const replies = {};
    for (const [id, name, disabled] of await reference.list(file)) {
      if (!disabled) replies[name] = await this.ask({ op: 'test', file, id });
    }
    return replies;
  }

  async outcomes(file: string, reference: Subject = this) {
    const replies = Object.entries(await this.replies(file, reference));
    return Object.fromEntries(replies.map(([name, reply]) => [name, outcomeOf(reply)]));
  }

  coverage(path: string) {
    let next = 0;
    const isReached = () => this.reached.has(next++);
    for (const { path: measured, map } of this.build.measured) {
      const statements = Object.values(map.statementMap).map(
        ({ start }) => [start.line, isReached()] as const,
      );
      const functions = Object.values(map.fnMap).map(({ name }) => [name, isReached()] as const);
      const branches = Object.values(map.branchMap).map(({ type, line, locations }) => ({
        type,
        line,
        arms: locations.map(isReached),
      }));
      if (measured !== path) continue;
      const lines = [...new Set(statements.map(([line]) => line))].sort((a, b) => a - b);
      const covered = lines.filter((line) => statements.some(([at, hit]) => at === line && hit));
      const missed = lines.filter((line) => !covered.includes(line));
      return { covered, missed, functions: Object.fromEntries(functions), branches };
    }
    throw new Error(`${path} was not measured.`);
  }
}

function outcomeOf(reply): string {
  if (reply.value === null) return 'passed';
  if ('exited' in reply) return 'exited';
  return reply.fault?.status ?? reply.thrown.outcome ?? `threw ${reply.thrown.types[0]}`;
}
