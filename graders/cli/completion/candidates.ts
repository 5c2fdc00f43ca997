// Completions for the last word of a command line that is being typed.

import { homedir } from 'node:os';
import type { Command, Parameter, Parameters } from '../command';
import { Context, type Terminal } from '../context';
import { GLOBAL_OPTIONS } from '../parameters';
import { namesOf } from './names';

interface Completion {
  word: string;
  meaning?: string;
}

/** The finished words of a command line, parsed. */
interface ParsedLine {
  command?: Command;
  options: Parameters;
  positionals: string[];
  values: Map<string, string>;
  /** The option whose value comes next. */
  awaiting?: string;
}

/** `typed` are the words after `katabook`, as the shell split them. The last is unfinished. */
export function completionsFor(
  typed: string[],
  commands: Command[],
  terminal: Terminal,
): Completion[] {
  const words = typed.map(unquoted);
  // bash makes three words of `--for=student`, and the others leave it as one.
  const last = words.pop()?.replace(/^=$/, '') ?? '';
  const [, attached = '', name] = /^(--([^=]+)=)/.exec(last) ?? [];
  if (words.includes('--')) return [];

  const line = readLine([...words, ...(name ? [`--${name}`] : [])], commands);
  return candidates(line, last.startsWith('-'), commands, terminal)
    .map((completion) => ({ ...completion, word: attached + completion.word }))
    .filter(({ word }) => word.startsWith(last) && !/\p{C}/u.test(word));
}

function candidates(
  line: ParsedLine,
  isOption: boolean,
  all: Command[],
  terminal: Terminal,
): Completion[] {
  const { command, options, positionals, values, awaiting } = line;
  const valuesOf = (parameter: Parameter | undefined): Completion[] => {
    const { choices = [], offers } = parameter ?? {};
    const context = new Context(terminal, { course: values.get('course') });
    const id = command?.positionals.id?.offers && positionals[0];
    return (offers ? namesOf(offers, context, id) : choices).map((word) => ({ word }));
  };

  if (awaiting) return valuesOf(options[awaiting]);
  if (isOption) {
    return Object.entries(options)
      .filter(([name, { array }]) => array || !values.has(name))
      .filter(([name]) => name !== 'json' || !command?.withoutJson)
      .map(([name, { describe }]) => ({ word: `--${name}`, meaning: describe }));
  }
  if (command) return valuesOf(Object.values(command.positionals)[positionals.length]);
  return all.map(({ name, summary }) => ({ word: name, meaning: summary }));
}

function readLine(words: string[], commands: Command[]): ParsedLine {
  const line: ParsedLine = { options: GLOBAL_OPTIONS, positionals: [], values: new Map() };
  for (const word of words.filter((each) => each !== '=')) {
    const [, name, value] = /^--([^=]+)(?:=(.*))?$/.exec(word) ?? [];
    if (line.awaiting) {
      line.values.set(line.awaiting, word);
      line.awaiting = undefined;
    } else if (name) {
      line.values.set(name, value ?? '');
      if (line.options[name]?.requiresArg && value === undefined) line.awaiting = name;
    } else if (line.command) {
      line.positionals.push(word);
    } else {
      line.command = commands.find((command) => command.name === word);
      line.options = { ...line.command?.options, ...GLOBAL_OPTIONS };
    }
  }
  return line;
}

/** Removes the shell's quoting from a word, whose last quote may still be open. */
function unquoted(word: string): string {
  return word.replace(/^~(?=\/|$)/, homedir).replace(/\\(.)|'([^']*)'?|"([^"]*)"?/g, '$1$2$3');
}
