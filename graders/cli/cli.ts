import { CourseError, GraderFault, messageOf, UsageError } from '../model/errors';
import { type Command, EXIT } from './command';
import { check } from './commands/check';
import { completionOf } from './commands/completion';
import { coverage } from './commands/coverage';
import { doctor } from './commands/doctor';
import { grade } from './commands/grade';
import { handIn } from './commands/hand-in';
import { importExercise } from './commands/import';
import { init } from './commands/init';
import { list } from './commands/list';
import { mark } from './commands/mark';
import { create } from './commands/new';
import { notebook } from './commands/notebook';
import { override } from './commands/override';
import { pack } from './commands/pack';
import { record } from './commands/record';
import { run } from './commands/run';
import { start } from './commands/start';
import { trace } from './commands/trace';
import { verify } from './commands/verify';
import { worker } from './commands/worker';
import { Context, type Terminal } from './context';
import { parseCommandLine } from './parse';

export const COMMANDS: Command[] = [
  list,
  start,
  check,
  trace,
  handIn,
  grade,
  mark,
  override,
  verify,
  coverage,
  run,
  notebook,
  init,
  create,
  record,
  importExercise,
  pack,
  worker,
  doctor,
  completionOf(() => COMMANDS),
];

/** Runs a command line and returns its exit status. It never rejects. */
export async function runCli(args: string[], terminal: Terminal): Promise<number> {
  try {
    const request = parseCommandLine(args, COMMANDS);
    if ('command' in request) {
      const context = new Context(terminal, request.given);
      return await request.command.run(request.given, context).finally(() => context.close());
    }
    terminal.stdout.write(`${request.text}\n`);
    return EXIT.success;
  } catch (error) {
    return reportError(error, new Context(terminal));
  }
}

function reportError(error: unknown, context: Context): number {
  if (error instanceof UsageError || error instanceof CourseError) {
    context.warn(error.message);
    return EXIT.usage;
  }
  const detail =
    context.terminal.env.KATABOOK_DEBUG && error instanceof Error ? error.stack : undefined;
  context.warn(
    error instanceof GraderFault
      ? error.message
      : `Katabook failed: ${detail ?? `${messageOf(error)}\nSet KATABOOK_DEBUG=1 to see where.`}`,
  );
  return EXIT.ungraded;
}
