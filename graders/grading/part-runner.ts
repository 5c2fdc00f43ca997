import type { PlannedPart, Subject } from '../cases/kind';
import { reasonForFault } from '../model/conceal';
import { GraderFault, messageOf } from '../model/errors';
import type { Case, Exercise } from '../model/exercise';
import type { Verdict } from '../model/result';
import type { AgentKeeper } from '../session/agent-keeper';
import { seedFrom } from '../session/seeds';
import { type PartTerms, Supervisor } from '../session/supervisor';
import { Ticker } from '../session/ticker';
import { verdictOfFault } from './explain';
import type { Gate } from './gate';
import { type Judgement, type PartTask, seedOfCase } from './judge';
import type { JudgeThread } from './judge-thread';

/** A fault that is not the student's often passes, so a part gets this many tries. */
const TRIES = 3;
/** How long a check may go on after its part has been decided, as when it catches every error. */
const UNWIND_SECONDS = 5;

export interface PartBench {
  exercise: Exercise;
  subject: Subject;
  thread: JudgeThread;
  keeper: AgentKeeper;
  gate: Gate;
  /** Whether other submissions are being graded right now. */
  hasCompany(): boolean;
  signal?: AbortSignal;
}

interface Attempt extends Judgement {
  /** Trying again would only take as long again. */
  hopeless?: boolean;
}

/** Runs one part until there is a verdict that can be trusted. Otherwise it throws a GraderFault. */
export async function runPart(
  bench: PartBench,
  caseIndex: number,
  index: number,
  planned: PlannedPart,
): Promise<Verdict> {
  const { exercise, gate } = bench;
  const testCase = exercise.cases[caseIndex] as Case;
  const { limits, inputs } = testCase;
  const hidden = testCase.hidden || planned.hidden === true;
  const seed = seedFrom(seedOfCase(exercise, testCase), index);
  const attemptAs = (setting: PartTerms['setting']): Promise<Attempt> =>
    attempt(
      bench,
      { caseIndex, index, name: planned.name },
      { limits, inputs, hidden, seed, setting },
    );

  let inDoubt = false;
  for (let tries = 1; ;) {
    bench.signal?.throwIfAborted();
    const { verdict, stop, hopeless }: Attempt = inDoubt
      ? await gate.alone(() => attemptAs('final'))
      : await gate.together(() => attemptAs(bench.hasCompany() ? 'shared' : 'single'));
    if (!stop) return verdict;
    if ('ours' in stop) {
      if (hopeless || tries++ === TRIES)
        throw new GraderFault(reasonForFault(testCase.name, hidden, stop.ours));
    } else if (stop.doubtful && !inDoubt) {
      inDoubt = true;
    } else if (stop.diffuse) {
      return verdictOfFault(stop.fault);
    } else {
      // What was run still helps, but not a comparison that the fault cut short.
      const { steps, call, input, trace } = verdict;
      return {
        ...(steps && { steps }),
        ...(call && { call }),
        ...(input && { input }),
        trace,
        ...verdictOfFault(stop.fault),
      };
    }
  }
}

async function attempt(bench: PartBench, task: PartTask, terms: PartTerms): Promise<Attempt> {
  const { exercise, subject, thread, keeper } = bench;
  const supervisor = new Supervisor(keeper, terms);

  // The supervisor times the student's code. This times the check, and a machine that has all but stopped.
  const checkLimit = 30 + 10 * terms.limits.seconds;
  const spent = { checking: 0, unwinding: 0, inAll: 0 };
  let hopeless = false;
  const ticker = new Ticker((seconds) => {
    spent.inAll += seconds;
    if (bench.signal?.aborted) supervisor.abort();
    if (!supervisor.isAnswering) spent[supervisor.stop ? 'unwinding' : 'checking'] += seconds;
    hopeless = spent.checking > checkLimit || spent.inAll > 20 * checkLimit;
    if (hopeless || spent.unwinding > UNWIND_SECONDS) {
      thread.interrupt(
        `The check did not finish in ${checkLimit} s. Look in it for an endless loop or a promise that never settles.`,
      );
    }
  });

  let judgement: Judgement;
  try {
    await thread.ready();
    ticker.start();
    judgement = await thread.judge(exercise, subject, task, (question) =>
      supervisor.answer(question),
    );
  } catch (error) {
    judgement = {
      verdict: { status: 'failed' },
      stop: supervisor.stop ?? { ours: messageOf(error) },
    };
  } finally {
    ticker.stop();
  }
  const lateStop = await supervisor.finish();
  // A limit decides the part alike whether a reading finds it before the check gives up or after.
  const stop =
    judgement.stop && 'ours' in judgement.stop ? judgement.stop : (lateStop ?? judgement.stop);
  return { ...judgement, stop, hopeless };
}
