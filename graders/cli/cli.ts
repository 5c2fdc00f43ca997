import yargs from 'yargs';
import { CourseError, GraderFault, messageOf, UsageError } from '../model/errors';
import { VERSION } from '../system/version';
import { type Command, EXIT, type GlobalOptions } from './command';
import { check } from './commands/check';
import { coverage } from './commands/coverage';
import { doctor } from './commands/doctor';
import { grade } from './commands/grade';
import { importExercise } from './commands/import';
import { init } from './commands/init';
import { list } from './commands/list';
import { create } from './commands/new';
import { notebook } from './commands/notebook';
import { override } from './commands/override';
import { pack } from './commands/pack';
import { record } from './commands/record';
import { run } from './commands/run';
import { start } from './commands/start';
import { verify } from './commands/verify';
import { worker } from './commands/worker';
import { Context, type Terminal } from './context';

const COMMANDS: Command[] = [
  list,
  start,
  check,
  grade,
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
];

/** Runs a command line, and gives its exit status. No error leaves it. */
export async function runCli(args: string[], terminal: Terminal): Promise<number> {
  let status: number = EXIT.success;
  const parser = yargs()
    .scriptName('katabook')
    .locale('en')
    .version(VERSION)
    .usage('Grades programming exercises in Java, TypeScript and Python.\n\nkatabook <command>')
    .parserConfiguration({
      'greedy-arrays': false,
      'populate--': true,
      'dot-notation': false,
      'parse-numbers': false,
      'parse-positional-numbers': false,
    })
    .option('course', {
      type: 'string',
      requiresArg: true,
      describe: 'The course folder; by default the nearest upward with exercises/',
    })
    .option('json', { type: 'boolean', describe: 'Print JSON alone on standard output' })
    .demandCommand(1, 'Name a command.')
    .recommendCommands()
    .strict()
    .wrap(80)
    .exitProcess(false)
    .fail((message, error) => {
      throw message
        ? new UsageError(`${withoutPasswords(message)}\n"katabook --help" shows how it is used.`)
        : error;
    });

  for (const { usage, summary, options, run } of COMMANDS) {
    parser.command(usage, summary, options, async (given) => {
      refuseRepeats(given, parser);
      status = await run(given, new Context(terminal, given as Partial<GlobalOptions>));
    });
  }

  try {
    await parser.parseAsync(args, {}, (error, _, help) => {
      if (help && !error) terminal.stdout.write(`${help}\n`);
    });
    return status;
  } catch (error) {
    return reportError(error, new Context(terminal));
  }
}

/** yargs repeats an argument that it does not know, which may be the queue's URL. */
function withoutPasswords(message: string): string {
  return message.replace(/(rediss?:\/\/).*@/gi, '$1…@');
}

/** yargs turns an option that is given twice into a list. */
function refuseRepeats(given: Record<string, unknown>, parser: unknown): void {
  const lists = (parser as { getOptions(): { array: string[] } }).getOptions().array;
  const isList = (name: string): boolean => lists.includes(name) || /^(_|--)$|[A-Z]/.test(name);
  const repeated = Object.keys(given).find((name) => Array.isArray(given[name]) && !isList(name));
  if (repeated) throw new UsageError(`--${repeated} is given twice. Give it once.`);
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
