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

  const finished = [...words.filter((word) => word !== '='), ...(name ? [`--${name}`] : [])];
  return candidates(finished, last.startsWith('-'), commands, terminal)
    .map((completion) => ({ ...completion, word: attached + completion.word }))
    .filter(({ word }) => word.startsWith(last) && !/\p{C}/u.test(word));
}

function candidates(
  finished: string[],
  isOption: boolean,
  all: Command[],
  terminal: Terminal,
): Completion[] {
  let command: Command | undefined;
  let options: Parameters = GLOBAL_OPTIONS;
  /** The option whose value comes next. */
  let awaiting: string | undefined;
  const positionals: string[] = [];
  const values = new Map<string, string>();
  for (const word of finished) {
    const [, name, value] = /^--([^=]+)(?:=(.*))?$/.exec(word) ?? [];
    if (awaiting) {
      values.set(awaiting, word);
      awaiting = undefined;
    } else if (name) {
      values.set(name, value ?? '');
      if (options[name]?.requiresArg && value === undefined) awaiting = name;
    } else if (command) {
      positionals.push(word);
    } else {
      command = all.find((each) => each.name === word);
      options = { ...command?.options, ...GLOBAL_OPTIONS };
    }
  }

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

/** Removes the shell's quoting from a word, whose last quote may still be open. */
function unquoted(word: string): string {
  return word.replace(/^~(?=\/|$)/, homedir).replace(/\\(.)|'([^']*)'?|"([^"]*)"?/g, '$1$2$3');
}
