import { withoutOwnTests } from '../cases';
import { assemble } from '../intake/assemble';
import { GraderFault, UsageError } from '../model/errors';
import type { Exercise } from '../model/exercise';
import type { Verdict } from '../model/result';
import type { Submission } from '../model/submission';
import type { Stream } from '../runtime/host/agent';
import { threw } from '../runtime/protocol/faults';
import type { Fault, Reply, Request } from '../runtime/protocol/messages';
import { Supervisor } from '../runtime/host/supervisor';
import { polish, verdictOfFault } from './explain';
import type { Grader } from './grader';
import { startBuild } from './language-context';

export interface Keyboard {
  /** Undefined at the end of input. */
  readLine(): Promise<string | undefined>;
  print(stream: Stream, text: string): void;
}

export interface PlayOptions {
  /** By default the exercise's `main`, else the first of its files that is a program. */
  program?: string;
  args: string[];
  seed: number;
}

/** Runs a submission's program for a person: in the sandbox, but with no limit on time or output. */
export async function play(
  grader: Grader,
  exercise: Exercise,
  submission: Submission,
  keyboard: Keyboard,
  options: PlayOptions,
): Promise<{ exitCode: number; failure?: Verdict }> {
  const assembly = await assemble(exercise, submission);
  if ('problem' in assembly) throw new GraderFault(assembly.problem);
  const { language } = assembly;
  const sources = withoutOwnTests({ exercise, ...assembly });
  const keeper = startBuild(await grader.contextFor(exercise, language), { ...assembly, sources });
  const build = await keeper.build;
  const supervisor = new Supervisor(keeper, {
    limits: { ...exercise.limits, seconds: Infinity, outputKB: Infinity },
    seed: options.seed,
    inputs: [],
    hidden: false,
    setting: 'final',
    onOutput: keyboard.print,
  });
  const ask = async (request: Request): Promise<Reply | undefined> =>
    (await supervisor.answer({ requests: [request], fresh: false })).reply;
  const failed = (fault: Fault): { exitCode: number; failure: Verdict } => ({
    exitCode: 1,
    failure: polish(verdictOfFault(fault), language, sources, build),
  });

  try {
    const named = options.program === undefined ? exercise.main : [options.program];
    const own = sources.filter(({ origin }) => origin === 'student').map(({ path }) => path);
    const name = await firstProgram(named.length > 0 ? named : own, ask);
    if (name === undefined && !supervisor.stop) {
      const looked = named.length > 0 ? `named ${named.join(' or ')}` : 'to run';
      throw new UsageError(
        `There is no program ${looked} in ${own.join(', ')}. Name one with --main.`,
      );
    }

    let reply = await ask({ op: 'run', name: name ?? '', args: options.args });
    while (reply && 'waiting' in reply) {
      const line = await keyboard.readLine();
      reply = await ask({
        op: 'input',
        text: line === undefined ? '' : `${line}\n`,
        end: line === undefined,
      });
    }
    const { stop } = supervisor;
    if (stop && 'fault' in stop) return failed(stop.fault);
    if (stop || !reply || !('exited' in reply))
      throw new GraderFault(stop?.ours ?? 'The agent did not say how the program ended.');
    return reply.thrown ? failed(threw(reply.thrown)) : { exitCode: reply.exited };
  } finally {
    await supervisor.finish();
    await keeper.close();
  }
}

async function firstProgram(
  names: string[],
  ask: (request: Request) => Promise<Reply | undefined>,
): Promise<string | undefined> {
  for (const name of names) {
    const reply = await ask({ op: 'has', what: 'program', name });
    if (reply && 'value' in reply && reply.value === true) return name;
  }
  return undefined;
}
