import { GraderFault } from '../model/errors';
import type { LanguageSetup, Limits } from '../model/exercise';
import type { SourceFile } from '../model/submission';
import type { Build, Toolchain } from '../languages/language';
import type { Sandbox, Usage } from '../sandbox/sandbox';
import { Agent } from './agent';
import type { Allowance } from './budget';

const START_SECONDS = 120;
/** Room for what a runtime adds as it warms up, such as compiled code and a young heap. */
const WARM_UP_MB = 64;
/** Off Linux a reading costs a process of its own, so short parts go without one. */
export const READINGS_ARE_CHEAP = process.platform === 'linux';

export interface LiveAgent {
  agent: Agent;
  limits: Limits;
  allowance: Allowance;
  /** The latest reading, from which the next part's time is counted. */
  usage?: Usage;
  /** Whether it has been given anything of a hidden part. */
  knowsSecrets: boolean;
}

export interface KeeperOptions {
  /** The build's test files. */
  suites?: SourceFile[];
  onReached?(counters: number[]): void;
}

/** Starts the agents of one submission: one, and another only when that one is spent. */
export class AgentKeeper {
  private current?: { limits: Limits; started: Promise<LiveAgent> };
  private readonly closing: Promise<void>[] = [];

  constructor(
    private readonly sandbox: Sandbox,
    private readonly toolchain: Toolchain,
    private readonly setup: LanguageSetup,
    private readonly build: Promise<Build>,
    private readonly options: KeeperOptions = {},
  ) {}

  /** Lets a runtime start up while the submission is still compiling. */
  startEarly(limits: Limits): void {
    // A failure shows when the agent is asked for.
    this.ensure(limits).catch(() => {});
  }

  /** An agent that is alive, has these limits, and has no hidden input to leak to a visible part. */
  async get(limits: Limits, hidden: boolean): Promise<LiveAgent> {
    try {
      let live = await this.ensure(limits);
      if (!live.agent.isFit || (live.knowsSecrets && !hidden)) {
        this.discard();
        live = await this.ensure(limits);
      }
      live.knowsSecrets ||= hidden;
      return live;
    } catch (error) {
      this.discard();
      throw error;
    }
  }

  discard(): void {
    const started = this.current?.started;
    this.current = undefined;
    if (started) this.closing.push(started.then(({ agent }) => agent.close()).catch(() => {}));
  }

  async close(): Promise<void> {
    this.discard();
    await Promise.all(this.closing);
  }

  private ensure(limits: Limits): Promise<LiveAgent> {
    if (this.current && !sameProcessLimits(this.current.limits, limits)) this.discard();
    this.current ??= { limits, started: this.start(limits) };
    return this.current.started;
  }

  private async start(limits: Limits): Promise<LiveAgent> {
    const { suites, onReached } = this.options;
    // It is the build that finds the test framework.
    if (suites) await this.build;
    const command = this.toolchain.agent(limits, this.setup, suites);
    const agent = new Agent(await this.sandbox.start(command, limits));
    if (onReached) agent.onReached = onReached;
    let deadline: NodeJS.Timeout | undefined;
    try {
      const { program } = await this.build;
      deadline = setTimeout(() => void agent.close(), START_SECONDS * 1000);
      const outcome = await agent.load(program);
      if (!('reply' in outcome && 'ready' in outcome.reply)) {
        let detail = 'died' in outcome ? outcome.lastWords.trim() : '';
        if ('reply' in outcome && 'broken' in outcome.reply) detail = outcome.reply.broken;
        throw new GraderFault(`${this.toolchain.version} did not start. ${detail}`.trim());
      }
      const usage = READINGS_ARE_CHEAP ? await agent.guest.usage() : undefined;
      const memoryMB = usage ? usage.memoryMB + WARM_UP_MB : command.overhead.memoryMB;
      const allowance = { memoryMB, threads: command.overhead.threads };
      return { agent, limits, allowance, usage, knowsSecrets: false };
    } catch (error) {
      await agent.close();
      throw error;
    } finally {
      clearTimeout(deadline);
    }
  }
}

function sameProcessLimits(a: Limits, b: Limits): boolean {
  return a.memoryMB === b.memoryMB && a.diskMB === b.diskMB && a.processes === b.processes;
}
