// Usage text: a command's examples, and the messages for a wrong command line.

import { distance } from 'fastest-levenshtein';
import { nearest } from '../system/nearest';
import { type Command, usageOf } from './command';
import { GLOBAL_OPTIONS } from './parameters';

/**
 * Formats the examples here, because yargs would wrap a long one so that it could not be pasted.
 */
export function describeExamples({ name, examples }: Command): string {
  const each = Object.entries(examples).map(
    ([purpose, words]) => `  # ${purpose}\n  ${`katabook ${name} ${words}`.trim()}`,
  );
  return `Examples:\n${each.join('\n')}`;
}

/**
 * Rewords a message from yargs, which names options without dashes and speaks of "non-option
 * arguments".
 */
export function explainMisuse(message: string, args: string[], command?: Command): string {
  const rewordings: [RegExp, (...found: string[]) => string][] = [
    [/^Not enough non-option/, () => `Something is missing: katabook ${usageOf(command!)}`],
    [/^Not enough arguments following: (.*)/, (name) => `--${name} needs a value.`],
    [
      /^Missing required arguments?: (.*)/,
      (names) => {
        // yargs complains of what is missing first, though it may only be misspelled.
        const misspelled = firstUnknownOption(args, command);
        return misspelled
          ? explainOption(misspelled, command)
          : `Give --${names.replaceAll(', ', ' and --')}.`;
      },
    ],
    [
      /Argument: (\S+), Given: (.*), Choices: (.*)/,
      (name, given, choices) =>
        `${command?.positionals[name] ? `The ${name}` : `--${name}`} cannot be ${given}. Give one of ${choices}.`,
    ],
    [/^Unknown arguments?: (.*?)(?:, |$)/, (name) => explainUnknown(name, args, command)],
  ];
  const [reworded = message] = rewordings.flatMap(([pattern, reword]) => {
    const found = pattern.exec(message);
    return found ? reword(...found.slice(1)) : [];
  });
  const help = ['katabook', command?.name, '--help'].filter(Boolean).join(' ');
  return `${withoutPasswords(reworded)}\n"${help}" shows how it is used.`;
}

function firstUnknownOption(args: string[], command?: Command): string | undefined {
  const known = { ...command?.positionals, ...command?.options, ...GLOBAL_OPTIONS };
  return args
    .flatMap((word) => /^--([^=]+)/.exec(word)?.[1] ?? [])
    .find((name) => !Object.hasOwn(known, name));
}

function explainOption(name: string, command?: Command): string {
  const meant = nearest(name, Object.keys({ ...command?.options, ...GLOBAL_OPTIONS }));
  const isClose = meant && name.length > 2 && (meant.includes(name) || distance(name, meant) <= 2);
  const written = `${name.length > 1 ? '--' : '-'}${name}`;
  return `There is no option ${written}.${isClose ? ` Did you mean --${meant}?` : ''}`;
}

function explainUnknown(name: string, args: string[], command?: Command): string {
  if (!args.includes(name)) return explainOption(name, command);
  return command
    ? `"${name}" is one word too many. Put quotes around a name that has spaces.`
    : `There is no command "${name}".`;
}

/** Messages repeat an unknown word, which may be the queue's URL with its password. */
function withoutPasswords(message: string): string {
  return message.replace(/(rediss?:\/\/).*@/gi, '$1…@');
}
