import yargs, { type Argv, type PositionalOptions } from 'yargs';
import { UsageError } from '../model/errors';
import { VERSION } from '../system/version';
import { type Command, type Arguments, type Parameters, usageOf } from './command';
import { GLOBAL_OPTIONS } from './parameters';
import { describeExamples, explainMisuse } from './usage';

/** A command to run, or else the help or the version to print. */
export type ParsedCommand = { command: Command; given: Arguments<Parameters> } | { text: string };

/** Throws a UsageError for a line that is wrong. */
export function parseCommandLine(args: string[], commands: Command[]): ParsedCommand {
  let command: Command | undefined;
  const refuse = (message: string): never => {
    throw new UsageError(explainMisuse(message, args, command));
  };
  const parser = newParser().fail(refuse);
  for (const each of commands) {
    parser.command(usageOf(each), each.summary, (own) => declare(own, (command = each)), stop);
  }

  let text = '';
  let given: Record<string, unknown>;
  try {
    given = parser.parseSync(
      withValuesAttached(args, commands),
      {},
      (_, __, output) => void (text = output),
    );
  } catch (thrown) {
    if (!(thrown instanceof Accepted)) throw thrown;
    given = thrown.given;
  }
  if (text === VERSION) return { text };
  if (text || !command) {
    const ending = command
      ? describeExamples(command)
      : '"katabook <command> --help" shows a command\'s options, with examples.';
    return { text: `${text}\n\n${ending}` };
  }
  const misuse = misuseOf(command, given);
  return misuse ? refuse(misuse) : { command, given: given as unknown as Arguments<Parameters> };
}

/**
 * yargs takes any word that starts with a dash for an option. After an option that needs a value,
 * such a word is the value, unless it is one of the command's options.
 */
function withValuesAttached(args: string[], commands: Command[]): string[] {
  const [command] = args.flatMap((word) => commands.find(({ name }) => name === word) ?? []);
  const declared: Parameters = { ...GLOBAL_OPTIONS, ...command?.options };
  const options = new Map(Object.entries(declared).map(([name, one]) => [`--${name}`, one]));
  const words: string[] = [];
  for (const [index, word] of args.entries()) {
    const isValue =
      word.startsWith('-') &&
      options.get(words.at(-1) ?? '')?.requiresArg &&
      !options.has(word.replace(/=.*/s, ''));
    if (word === '--' && !isValue) return [...words, ...args.slice(index)];
    words.push(isValue ? `${words.pop()}=${word}` : word);
  }
  return words;
}

class Accepted extends Error {
  constructor(readonly given: Record<string, unknown>) {
    super();
  }
}

/** Once a handler returns, yargs lays out the help in case it is wanted, which takes 25 ms. */
function stop(given: Record<string, unknown>): never {
  throw new Accepted(given);
}

function newParser(): Argv {
  const { help, version, ...others } = GLOBAL_OPTIONS;
  return yargs()
    .scriptName('katabook')
    .locale('en')
    .usage('Grades programming exercises in Java, TypeScript and Python.\n\nkatabook <command>')
    .parserConfiguration({
      // Accept only the declared spelling of an option, since every accepted one must be supported
      // for good.
      'boolean-negation': false,
      'camel-case-expansion': false,
      'dot-notation': false,
      'greedy-arrays': false,
      'parse-numbers': false,
      'parse-positional-numbers': false,
      'populate--': true,
    })
    .options(others)
    .help('help', help.describe)
    .version('version', version.describe, VERSION)
    .demandCommand(1, 'Name a command.')
    .recommendCommands()
    .strict()
    .wrap(80)
    .exitProcess(false);
}

function declare(parser: Argv, { positionals, options }: Command): Argv {
  for (const [name, positional] of Object.entries(positionals))
    parser.positional(name, positional as PositionalOptions);
  return parser
    .options(options)
    .group(Object.keys(options), 'Options:')
    .group(Object.keys(GLOBAL_OPTIONS), 'For every command:');
}

/** Finds the mistakes in a command line that yargs does not check. */
function misuseOf(command: Command, given: Record<string, unknown>): string | undefined {
  const declared: Parameters = { ...GLOBAL_OPTIONS, ...command.positionals, ...command.options };
  const [repeated] =
    Object.entries(declared).find(([name, { array }]) => !array && Array.isArray(given[name])) ??
    [];
  if (repeated) return `--${repeated} is given twice. Give it once.`;
  if (given['--'] && !command.takesRest)
    return 'It takes nothing after "--". Write a path that starts with a dash as ./-name.';
  if (given.json && command.withoutJson) return `${command.withoutJson}, so it has no --json.`;
  return undefined;
}
