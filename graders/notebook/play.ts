import { endOfProgram, firstProgram } from '../engine/play';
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
  const program =
    name ??
    (await firstProgram(built.exercise.main, built.sources, (request) => process.ask(request)));
  if (program === undefined) {
    const message = 'There is no program to play in your files yet.';
    return process.stop ?? { fault: { status: 'not-found', message } };
  }
  const typed: Request[] = input === undefined ? [] : [{ op: 'input', text: input, end: true }];
  const end = endOfProgram(await process.ask(...typed, { op: 'run', name: program, args }));
  if (!('exited' in end)) return end;
  const message = `The program ended with exit code ${end.exited}.`;
  return end.exited === 0 ? undefined : { fault: { status: 'exited', message, trace: end.trace } };
}
