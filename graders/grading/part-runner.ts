import type { PlannedPart, Subject } from '../cases/kind';
import { messageOf } from '../model/errors';
import type { Case, Exercise, Limits } from '../model/exercise';
import type { AgentKeeper } from '../session/agent-keeper';
import { seedFrom } from '../session/seeds';
import { type PartTerms, Supervisor } from '../session/supervisor';
import { Ticker } from '../session/ticker';
import { type Attempt, settle, type Settled, type Turns } from './attempts';
import { type Judgement, type PartTask, seedOfCase } from './judge';
import type { JudgeThread } from './judge-thread';
import type { Precedents } from './precedents';
import { type Replayer, setPrecedent } from './replayer';

/** How long a check may go on after its part has been decided, as when it catches every error. */
const UNWIND_SECONDS = 5;

export interface PartBench extends Turns {
  exercise: Exercise;
  subject: Subject;
  thread: JudgeThread;
  keeper: AgentKeeper;
  /** Absent where every check must really run. */
  replayer?: Replayer;
}

/** Runs one part until there is a verdict that can be trusted. */
export async function runPart(
  bench: PartBench,
  caseIndex: number,
  index: number,
  planned: PlannedPart,
  limits: Limits,
): Promise<Settled> {
  const { exercise, gate, replayer, signal } = bench;
  signal?.throwIfAborted();
  const testCase = exercise.cases[caseIndex] as Case;
  const hidden = testCase.hidden || planned.hidden === true;
  const seed = seedFrom(seedOfCase(exercise, testCase), index);
  const task = { caseIndex, index, name: planned.name };
  const terms = { limits, inputs: testCase.inputs, hidden, seed };

  const precedents = replayer?.precedentsOf(testCase, planned);
  const replayed =
    precedents &&
    (await gate.together(async () => replayer?.replay(precedents, bench, task, terms)));
  return (
    replayed ??
    settle(bench, { caseName: testCase.name, hidden }, (setting) =>
      attempt(bench, task, { ...terms, setting }, precedents),
    )
  );
}

async function attempt(
  bench: PartBench,
  task: PartTask,
  terms: PartTerms,
  precedents?: Precedents,
): Promise<Attempt> {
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
  if (precedents && !stop && judgement.verdict.status === 'passed')
    setPrecedent(precedents, supervisor, terms);
  return { ...judgement, stop, hopeless, cpuSeconds: supervisor.cpuSeconds };
}
