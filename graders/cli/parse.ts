import { parseArgs } from 'node:util';
import { distance } from 'fastest-levenshtein';
import { UsageError } from '../model/errors';
import { nearest } from '../system/nearest';
import { VERSION } from '../system/version';
import { type Arguments, type Command, type Parameters, usageOf } from './command';
import { helpOf } from './help';
import { optionsOf } from './parameters';

/** A command to run, or else the help or the version to print. */
export type ParsedCommand = { command: Command; given: Arguments<Parameters> } | { text: string };

/** A command line that is not yet checked, and may be unfinished. */
export interface CommandLine {
  /** The first word, and the command that it names. */
  name?: string;
  command?: Command;
  positionals: string[];
  options: { name: string; rawName: string; value?: string; inlineValue?: boolean }[];
  /** The words after `--`. */
  rest?: string[];
}

export function splitCommandLine(args: string[], commands: Command[]): CommandLine {
  // An option may stand before its command, so those of all commands are declared.
  const withValues = commands
    .flatMap((command) => Object.entries(optionsOf(command)))
    .flatMap(([name, { type }]) => (type === 'boolean' ? [] : [[name, { type: 'string' }]]));
  const declared = Object.fromEntries(withValues);
  const { tokens } = parseArgs({ args, options: declared, strict: false, tokens: true });
  const end = tokens.find(({ kind }) => kind === 'option-terminator')?.index ?? Infinity;
  const [name, ...positionals] = tokens.flatMap((token) =>
    token.kind === 'positional' && token.index < end ? token.value : [],
  );
  return {
    name,
    command: commands.find((command) => command.name === name),
    positionals,
    options: tokens.filter((token) => token.kind === 'option'),
    rest: end + 1 < args.length ? args.slice(end + 1) : undefined,
  };
}

/** Throws a UsageError for a line that is wrong. */
export function parseCommandLine(args: string[], commands: Command[]): ParsedCommand {
  const line = splitCommandLine(args, commands);
  const { name, command } = line;
  const has = (option: string): boolean => line.options.some((each) => each.name === option);
  if (has('help') || name === 'help') return { text: helpOf(command, commands) };
  if (has('version')) return { text: VERSION };
  if (command) return { command, given: argumentsOf(line, command) as Arguments<Parameters> };

  if (name === undefined) refuse('Name a command.');
  const names = commands.map((each) => each.name);
  refuse(`There is no command "${name}".${suggestion(name, names)}`);
}

function argumentsOf({ positionals, options, rest }: CommandLine, command: Command): object {
  const fail = (message: string): never => refuse(message, command);
  const declared = optionsOf(command);
  const given: Record<string, unknown> = {};
  for (const { name, rawName, value, inlineValue } of options) {
    if (!Object.hasOwn(declared, name)) {
      const known = Object.keys(declared).map((each) => `--${each}`);
      fail(`There is no option ${rawName}.${suggestion(rawName, known)}`);
    }
    const { type, array } = declared[name]!;
    if (type === 'boolean') {
      if (!['true', 'false', undefined].includes(value)) fail(`--${name} takes no value.`);
      given[name] = value !== 'false';
      continue;
    }
    // What starts with a dash is the next option, unless it may be a number.
    if (value === undefined || (!inlineValue && /^-[^\d.]/.test(value)))
      fail(`--${name} needs a value.`);
    if (array) given[name] = [given[name] ?? [], value].flat();
    else if (name in given) fail(`--${name} is given twice. Give it once.`);
    else given[name] = type === 'number' ? Number(value) : value;
  }

  const names = Object.keys(command.positionals);
  for (const [index, word] of positionals.entries()) {
    if (index === names.length)
      fail(`"${word}" is one word too many. Put quotes around a name that has spaces.`);
    given[names[index]!] = word;
  }

  const parameters = Object.entries({ ...command.positionals, ...declared });
  const missing = parameters.flatMap(([name, { demandOption }]) =>
    demandOption && !(name in given) ? name : [],
  );
  if (names.some((name) => missing.includes(name)))
    fail(`Something is missing: katabook ${usageOf(command)}`);
  if (missing.length > 0) fail(`Give --${missing.join(' and --')}.`);
  for (const [name, { choices, implies, default: otherwise }] of parameters) {
    const value = (given[name] ?? otherwise) as string | undefined;
    if (value === undefined) continue;
    given[name] = value;
    if (implies && !(implies in given)) fail(`--${name} goes with --${implies}.`);
    if (choices && !choices.includes(value)) {
      const subject = names.includes(name) ? `The ${name}` : `--${name}`;
      fail(`${subject} cannot be "${value}". Give one of "${choices.join('", "')}".`);
    }
  }
  if (rest && !command.takesRest)
    fail('It takes nothing after "--". Write a path that starts with a dash as ./-name.');
  if (given.json && command.withoutJson) fail(`${command.withoutJson}, so it has no --json.`);
  return rest ? { ...given, '--': rest } : given;
}

function suggestion(written: string, known: string[]): string {
  const bare = written.replace(/^-+/, '');
  const meant = known.find((each) => each.includes(bare)) ?? nearest(written, known)!;
  const isClose = bare.length > 2 && (meant.includes(bare) || distance(written, meant) <= 2);
  return isClose ? ` Did you mean ${meant}?` : '';
}

function refuse(message: string, command?: Command): never {
  const help = ['katabook', command?.name, '--help'].filter(Boolean).join(' ');
  // A message may repeat a stray word that is the queue's URL, with its password.
  const safe = message.replace(/(rediss?:\/\/).*@/gi, '$1…@');
  throw new UsageError(`${safe}\n"${help}" shows how it is used.`);
}
