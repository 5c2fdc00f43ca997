import { withoutOwnTests } from '../cases';
import { assemble } from '../intake/assemble';
import { GraderFault, UsageError } from '../model/errors';
import type { Exercise } from '../model/exercise';
import type { Frame, Verdict } from '../model/result';
import type { SourceFile, Submission } from '../model/submission';
import type { Stream } from '../runtime/host/agent';
import { threw } from '../runtime/protocol/faults';
import type { Answer, Stop } from '../runtime/protocol/link';
import type { Request } from '../runtime/protocol/messages';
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
    setting: 'final',
    onOutput: keyboard.print,
  });
  const ask = (...requests: Request[]): Promise<Answer> =>
    supervisor.answer({ requests, fresh: false });

  try {
    const named = options.program === undefined ? exercise.main : [options.program];
    const name = await firstProgram(named, sources, ask);
    if (name === undefined && !supervisor.stop) {
      const looked = named.length > 0 ? `named ${named.join(' or ')}` : 'to run';
      throw new UsageError(
        `There is no program ${looked} in ${ownPaths(sources).join(', ')}. Name one with --main.`,
      );
    }

    let answer = await ask({ op: 'run', name: name ?? '', args: options.args });
    while (answer.reply && 'waiting' in answer.reply)
      answer = await ask(typed(await keyboard.readLine()));
    const end = endOfProgram(answer);
    if ('ours' in end) throw new GraderFault(end.ours);
    if ('exited' in end) return { exitCode: end.exited };
    return { exitCode: 1, failure: polish(verdictOfFault(end.fault), language, sources, build) };
  } finally {
    await supervisor.finish();
    await keeper.close();
  }
}

/** The first of `named`, or else of the student's own files, that is a program. */
export async function firstProgram(
  named: string[],
  sources: SourceFile[],
  ask: (request: Request) => Promise<Answer>,
): Promise<string | undefined> {
  for (const name of named.length > 0 ? named : ownPaths(sources)) {
    const { reply } = await ask({ op: 'has', what: 'program', name });
    if (reply && 'value' in reply && reply.value === true) return name;
  }
  return undefined;
}

/** A line from the keyboard, or the end of input. */
export function typed(line: string | undefined): Request {
  return { op: 'input', text: line === undefined ? '' : `${line}\n`, end: line === undefined };
}

export function endOfProgram({ reply, stop }: Answer): Stop | { exited: number; trace?: Frame[] } {
  if (stop) return stop;
  if (!reply || !('exited' in reply))
    return { ours: 'The agent did not say how the program ended.' };
  return reply.thrown ? { fault: threw(reply.thrown) } : reply;
}

function ownPaths(sources: SourceFile[]): string[] {
  return sources.filter(({ origin }) => origin === 'student').map(({ path }) => path);
}
