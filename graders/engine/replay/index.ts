// Replay only saves time, and the engine is right without it. precedents.ts says how it works.

import { kindByKey } from '../../cases';
import type { PlannedPart } from '../../cases/kind';
import type { Case } from '../../model/exercise';
import type { AgentKeeper } from '../../runtime/host/agent-keeper';
import { Supervisor } from '../../runtime/host/supervisor';
import type { Turn } from '../../runtime/host/transcript';
import type { PartTask } from '../judge';
import type { JudgeThread } from '../judge-thread';
import type { LanguageContext } from '../language-context';
import type { PartOutcome, Terms } from '../retries';
import { Precedents } from './precedents';

/**
 * Batches spare the code some time, so that one could pass that would have run out of it. Hence a
 * precedent took at most an eighth of the limit, and whoever follows it gets a quarter.
 */
const PRECEDENT_SHARE = 1 / 8;
const FOLLOWER_SHARE = 1 / 4;
/** After failed replays have cost this many processes, a submission is judged without replay. */
const MOST_LOST_PROCESSES = 2;
/** Wrong answers may send a check into a loop that right ones never would. */
const REHEARSAL_MS = 5000;

/** By part and language. Null where a pass rests on more than answers. */
export type PrecedentsByPart = WeakMap<PlannedPart, Map<string, Precedents | null>>;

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

  constructor(
    private readonly context: LanguageContext,
    private readonly precedents: PrecedentsByPart,
  ) {}

  /** A pass by precedent, or else what `judge` gives. */
  async orJudge(part: Replayable, judge: () => Promise<PartOutcome>): Promise<PartOutcome> {
    const { noReplay, processPerPart } = await part.keeper.build;
    const precedents = noReplay || processPerPart ? undefined : this.precedentsOf(part);
    if (precedents?.areWorthTrying && this.lostProcesses < MOST_LOST_PROCESSES) {
      const passed = await this.context.gate.together(() => this.follow(precedents, part));
      if (passed) return passed;
    }
    const outcome = await judge();
    const { verdict, turns, cpuSeconds = Infinity } = outcome;
    const wasQuick = cpuSeconds <= part.terms.limits.seconds * PRECEDENT_SHARE;
    if (verdict.status === 'passed' && turns?.length && wasQuick) precedents?.add(turns);
    return outcome;
  }

  private precedentsOf({ planned, task }: Replayable): Precedents | undefined {
    const { exercise, language } = this.context;
    const byLanguage = this.precedents.get(planned) ?? new Map<string, Precedents | null>();
    this.precedents.set(planned, byLanguage);
    if (!byLanguage.has(language.id)) {
      const { kind: key, spec } = exercise.cases[task.part.caseIndex] as Case;
      const kind = kindByKey(key);
      const qualifies = 'judge' in kind && kind.restsOnAnswers?.(spec);
      byLanguage.set(language.id, qualifies ? new Precedents() : null);
    }
    return byLanguage.get(language.id) ?? undefined;
  }

  private async follow(precedents: Precedents, part: Replayable): Promise<PartOutcome | undefined> {
    const { terms, keeper } = part;
    const limits = { ...terms.limits, seconds: terms.limits.seconds * FOLLOWER_SHARE };
    const supervisor = new Supervisor(keeper, { ...terms, limits, setting: 'final' });
    const follower = {
      batchEnds: (turns: Turn[]) => batchEnds(part, turns),
      send: (batch: string[]) => supervisor.sendAhead(batch),
    };
    // Whatever went wrong will be met again, and reported, when the part is judged.
    const isAlike = await precedents.follow(follower).catch(() => false);
    const stop = await supervisor.finish();
    if (!supervisor.hasProcess && (stop || !isAlike)) this.lostProcesses++;
    const { cpuSeconds, abandoned, transcript } = supervisor;
    const passed = isAlike && !stop && transcript.turns;
    return passed ? { verdict: { status: 'passed' }, cpuSeconds, abandoned } : undefined;
  }
}

/** If that cannot be worked out there are no batches, and requests go one at a time. */
async function batchEnds({ thread, task }: Replayable, turns: Turn[]): Promise<number[]> {
  let deadline: NodeJS.Timeout | undefined;
  try {
    await thread.ready();
    deadline = setTimeout(() => thread.interrupt('A rehearsal did not finish.'), REHEARSAL_MS);
    return await thread.batchEnds(task, turns);
  } catch {
    return [];
  } finally {
    clearTimeout(deadline);
  }
}
