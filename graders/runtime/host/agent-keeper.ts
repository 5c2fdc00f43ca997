import { posix } from 'node:path';
import type { Build } from '../../languages/language';
import { GraderFault } from '../../model/errors';
import type { BinaryFile, Limits } from '../../model/exercise';
import type { Command, Sandbox, Usage } from '../../sandbox/sandbox';
import { Agent } from './agent';
import type { Allowance } from './budget';
import type { Watch } from './watch';

const START_SECONDS = 120;
/** Room for what a runtime adds as it warms up, such as compiled code and a young heap. */
const WARM_UP_MB = 64;
/** On macOS a reading costs a process of its own, so short parts go without one. */
export const READINGS_ARE_CHEAP = ['linux', 'win32'].includes(process.platform);

export interface LiveAgent {
  agent: Agent;
  limits: Limits;
  allowance: Allowance;
  /** The latest reading, from which the next part's time is counted. */
  usage?: Usage;
  /** The kind of part that it ran last. */
  hasRun?: 'visible' | 'hidden';
}

/** How to start the agents of one build. */
export interface AgentRecipe {
  sandbox: Sandbox;
  /** The runtime's name, for when it does not start. */
  runtime: string;
  command(limits: Limits): Command | Promise<Command>;
  build: Promise<Build>;
  /** Where the working folder lies in the guest's writable one. Empty unless data lies above it. */
  startIn: string;
  /** What the working folder gets on top of `diskMB`, for the build's own files. */
  extraDiskMB: number;
  onReached?(counters: number[]): void;
  watch?: Watch;
}

/** Starts the agents of one build: one, and another only when that one cannot be used again. */
export class AgentKeeper {
  private current?: { limits: Limits; started: Promise<LiveAgent> };
  private readonly closing: Promise<void>[] = [];

  constructor(private readonly recipe: AgentRecipe) {}

  get build(): Promise<Build> {
    return this.recipe.build;
  }

  get watch(): Watch | undefined {
    return this.recipe.watch;
  }

  /** Turns a path from the working folder into one from the top of the guest's writable folder. */
  pathInGuestFolder(path: string): string {
    return posix.join(this.recipe.startIn, path);
  }

  /** Lets a runtime start up while the submission is still compiling. */
  async startEarly(limits: Limits): Promise<void> {
    // A failure shows when the agent is asked for.
    await this.ensure(limits).catch(() => {});
  }

  /** An agent with these limits and just these files, which no earlier part can have affected. */
  async get(limits: Limits, hidden: boolean, files: BinaryFile[]): Promise<LiveAgent> {
    try {
      const { processPerPart } = await this.build;
      let live = await this.ensure(limits);
      // Code could print what it remembers of a hidden part's inputs.
      const isSpent = (live.hasRun === 'hidden' && !hidden) || (live.hasRun && processPerPart);
      if (isSpent || !live.agent.isFit || !live.agent.guest.folder.reset(files)) {
        this.discard();
        live = await this.ensure(limits);
        live.agent.guest.folder.write(files);
      }
      live.hasRun = hidden ? 'hidden' : 'visible';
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
    const { sandbox, runtime, startIn, extraDiskMB, onReached } = this.recipe;
    const command = { ...(await this.recipe.command(limits)), startIn };
    const diskMB = limits.diskMB + extraDiskMB;
    const agent = new Agent(await sandbox.start(command, { ...limits, diskMB }));
    if (onReached) agent.onReached = onReached;
    let deadline: NodeJS.Timeout | undefined;
    try {
      const { program } = await this.build;
      deadline = setTimeout(() => void agent.close(), START_SECONDS * 1000);
      const outcome = await agent.load(program);
      if (!('reply' in outcome && 'ready' in outcome.reply)) {
        let detail = 'died' in outcome ? outcome.lastWords.trim() : '';
        if ('reply' in outcome && 'broken' in outcome.reply) detail = outcome.reply.broken;
        throw new GraderFault(`${runtime} did not start. ${detail}`.trim());
      }
      const usage = READINGS_ARE_CHEAP ? await agent.guest.usage() : undefined;
      const memoryMB = usage ? usage.memoryMB + WARM_UP_MB : command.overhead.memoryMB;
      return { agent, limits, allowance: { processes: 1, ...command.overhead, memoryMB }, usage };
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
