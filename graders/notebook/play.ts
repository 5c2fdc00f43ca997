import { threw } from '../runtime/protocol/faults';
import type { Stop } from '../runtime/protocol/link';
import type { Request } from '../runtime/protocol/messages';
import type { StudentProcess } from './student-process';
import type { BuiltCode } from './built-code';

export interface PlayOptions {
  /** By default the exercise's `main`, else the first of the student's files that is a program. */
  name?: string;
  args: string[];
  /** Typed in place of the keyboard, and followed by the end of input. */
  input?: string;
}

/** Runs a program to its end in a new process. Gives what went wrong, if anything did. */
export async function playProgram(
  process: StudentProcess,
  built: BuiltCode,
  { name, args, input }: PlayOptions,
): Promise<Stop | undefined> {
  const program = name ?? (await mainProgram(process, built));
  if (program === undefined) {
    const message = 'There is no program to play in your files yet.';
    return process.stop ?? { fault: { status: 'not-found', message } };
  }
  const typed: Request[] = input === undefined ? [] : [{ op: 'input', text: input, end: true }];
  const { reply, stop } = await process.ask(...typed, { op: 'run', name: program, args });
  if (stop) return stop;
  if (!reply || !('exited' in reply))
    return { ours: 'The agent did not say how the program ended.' };
  if (reply.thrown) return { fault: threw(reply.thrown) };
  if (reply.exited === 0) return undefined;
  const message = `The program ended with exit code ${reply.exited}.`;
  return { fault: { status: 'exited', message, trace: reply.trace } };
}

async function mainProgram(process: StudentProcess, built: BuiltCode): Promise<string | undefined> {
  const { main } = built.exercise;
  const own = built.sources.filter(({ origin }) => origin === 'student').map(({ path }) => path);
  for (const name of main.length > 0 ? main : own) {
    const { reply } = await process.ask({ op: 'has', what: 'program', name });
    if (reply && 'value' in reply && reply.value === true) return name;
  }
  return undefined;
}
