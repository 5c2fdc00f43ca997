// Replay only saves time, and the engine is right without it. precedents.ts says how it works.

import type { PlannedPart } from '../../cases/kind';
import type { AgentKeeper } from '../../runtime/host/agent-keeper';
import { Supervisor } from '../../runtime/host/supervisor';
import type { Turn } from '../../runtime/host/transcript';
import type { Gate } from '../gate';
import type { PartTask } from '../judge';
import type { JudgeThread } from '../judge-thread';
import { type PartOutcome, supervised, type Terms } from '../retries';
import { Precedents } from './precedents';

/**
 * Batches spare the code some time, so that one could pass that would have run out of it. Hence a
 * precedent took at most an eighth of the limit, and whoever follows it gets a quarter.
 */
const PRECEDENT_SHARE = 1 / 8;
const FOLLOWER_SHARE = 1 / 4;
/** After failed replays have cost this many processes, a submission is judged without replay. */
const MOST_LOST_PROCESSES = 2;

/** A planned part belongs to one grader and one language. */
const precedentsByPart = new WeakMap<PlannedPart, Precedents>();

/** A part whose pass rests on the code's answers alone. */
export interface Replayable {
  planned: PlannedPart;
  task: PartTask;
  terms: Terms;
  keeper: AgentKeeper;
  thread: JudgeThread;
}

/** Takes one submission through the precedents of its parts, and adds its own passes to them. */
export class Replay {
  private lostProcesses = 0;
  /** The case whose latest part failed. Its next is likely to fail too, and would then run twice. */
  private failing?: number;

  constructor(
    private readonly gate: Gate,
    private readonly signal?: AbortSignal,
  ) {}

  /** A pass by precedent, or else what `judge` gives. */
  async orJudge(part: Replayable, judge: () => Promise<PartOutcome>): Promise<PartOutcome> {
    const { noReplay, processPerPart } = await part.keeper.build;
    if (noReplay || processPerPart) return judge();
    const precedents = precedentsByPart.get(part.planned) ?? new Precedents();
    precedentsByPart.set(part.planned, precedents);
    const { caseIndex } = part.task.part;
    const mayPass = this.failing !== caseIndex && this.lostProcesses < MOST_LOST_PROCESSES;
    if (precedents.areWorthTrying && mayPass) {
      const passed = await this.gate.together(() => this.follow(precedents, part));
      if (passed) return passed;
    }
    const outcome = await judge();
    const { limits } = part.terms;
    const { verdict, turns, cpuSeconds = Infinity } = outcome;
    this.failing = verdict.status === 'passed' ? undefined : caseIndex;
    const wasQuick = cpuSeconds <= (limits.relative ?? limits).seconds * PRECEDENT_SHARE;
    if (verdict.status === 'passed' && turns?.length && wasQuick) precedents.add(turns);
    return outcome;
  }

  private async follow(precedents: Precedents, part: Replayable): Promise<PartOutcome | undefined> {
    const { terms, keeper } = part;
    const { seconds } = terms.limits.relative ?? terms.limits;
    const limits = { ...terms.limits, relative: undefined, seconds: seconds * FOLLOWER_SHARE };
    const supervisor = new Supervisor(keeper, { ...terms, limits, setting: 'final' });
    const batchEnds = (turns: Turn[]): Promise<number[]> => part.thread.batchEnds(part.task, turns);
    // Whatever went wrong will be met again, and reported, when the part is judged.
    const [isAlike, stop] = await supervised(supervisor, this.signal, () =>
      precedents.follow(supervisor, batchEnds).catch(() => false),
    );
    if (!supervisor.hasProcess && (stop || !isAlike)) this.lostProcesses++;
    const { cpuSeconds, abandoned, transcript } = supervisor;
    const passed = isAlike && !stop && transcript.turns;
    return passed ? { verdict: { status: 'passed' }, cpuSeconds, abandoned } : undefined;
  }
}
