import { kindByKey } from '../cases';
import type { PlannedPart } from '../cases/kind';
import type { Case } from '../model/exercise';
import { type PartTerms, Supervisor } from '../session/supervisor';
import type { Turn } from '../session/transcript';
import type { Settled } from './attempts';
import type { PartTask } from './judge';
import type { PartBench } from './part-runner';
import { Precedents } from './precedents';

/**
 * Batches spare the code some time, so that one could pass that would have run out of it. Hence a
 * precedent took at most an eighth of the limit, and whoever follows it gets a quarter.
 */
const PRECEDENT_SHARE = 1 / 8;
const FOLLOWER_SHARE = 1 / 4;
/** Code that keeps leaving its process unusable is cheaper to judge in the ordinary way. */
const MOST_LOST_PROCESSES = 2;
/** Wrong answers may send a check into a loop that right ones never would. */
const REHEARSAL_MS = 5000;

/** What a grader has learned, by part and language. Null where a pass rests on more than answers. */
export type Casebook = WeakMap<PlannedPart, Map<string, Precedents | null>>;

/** Takes one submission through the precedents of its parts, and adds its own passes to them. */
export class Replayer {
  private lostProcesses = 0;

  constructor(
    private readonly casebook: Casebook,
    private readonly languageId: string,
  ) {}

  precedentsOf(testCase: Case, part: PlannedPart): Precedents | undefined {
    const byLanguage = this.casebook.get(part) ?? new Map<string, Precedents | null>();
    this.casebook.set(part, byLanguage);
    if (!byLanguage.has(this.languageId)) {
      const kind = kindByKey(testCase.kind);
      const qualifies = 'judge' in kind && kind.restsOnAnswers?.(testCase.spec);
      byLanguage.set(this.languageId, qualifies ? new Precedents() : null);
    }
    return byLanguage.get(this.languageId) ?? undefined;
  }

  /** A pass, or nothing where the part has to be judged. */
  async replay(
    precedents: Precedents,
    bench: PartBench,
    task: PartTask,
    terms: Omit<PartTerms, 'setting'>,
  ): Promise<Settled | undefined> {
    if (!precedents.areWorthTrying || this.lostProcesses >= MOST_LOST_PROCESSES) return undefined;
    const limits = { ...terms.limits, seconds: terms.limits.seconds * FOLLOWER_SHARE };
    const supervisor = new Supervisor(bench.keeper, { ...terms, limits, setting: 'final' });
    const follower = {
      batchEnds: (turns: Turn[]) => batchEnds(bench, task, turns),
      send: (batch: string[]) => supervisor.sendAhead(batch),
    };
    // Whatever went wrong will be met again, and reported, when the part is judged.
    const isAlike = await precedents.follow(follower).catch(() => false);
    const stop = await supervisor.finish();
    if (!supervisor.hasProcess && (stop || !isAlike)) this.lostProcesses++;
    const passed = isAlike && !stop && supervisor.transcript.turns;
    return passed
      ? { verdict: { status: 'passed' }, cpuSeconds: supervisor.cpuSeconds }
      : undefined;
  }
}

/** For a part that was passed under this supervisor. */
export function setPrecedent(
  precedents: Precedents,
  { transcript: { turns }, cpuSeconds }: Supervisor,
  { limits }: PartTerms,
): void {
  if (turns?.length && cpuSeconds <= limits.seconds * PRECEDENT_SHARE) precedents.add(turns);
}

/** If that cannot be worked out there are no batches, and requests go one at a time. */
async function batchEnds(
  { thread, exercise, subject }: PartBench,
  task: PartTask,
  turns: Turn[],
): Promise<number[]> {
  let deadline: NodeJS.Timeout | undefined;
  try {
    await thread.ready();
    deadline = setTimeout(() => thread.interrupt('A rehearsal did not finish.'), REHEARSAL_MS);
    return await thread.batchEnds(exercise, subject, task, turns);
  } catch {
    return [];
  } finally {
    clearTimeout(deadline);
  }
}
