import type { ArgumentsCamelCase, Argv } from 'yargs';
import type { Context } from './context';

/** The first that holds is the exit status. */
export const EXIT = { usage: 2, ungraded: 3, failure: 1, success: 0 } as const;

export interface GlobalOptions {
  course: string | undefined;
  json: boolean | undefined;
}

/** A command loads the engine only when it runs, so that `--help` and mistakes in usage are quick. */
export interface Command<Options = object> {
  usage: string;
  summary: string;
  options(yargs: Argv<GlobalOptions>): Argv<Options>;
  /** Gives the exit status. */
  run(options: ArgumentsCamelCase<Options>, context: Context): Promise<number>;
}

export function command<Options>(definition: Command<Options>): Command {
  return definition as unknown as Command;
}

export const exerciseId = {
  type: 'string',
  describe: 'The exercise, as "katabook list" names it',
} as const;

export const languageOption = {
  type: 'string',
  requiresArg: true,
  describe: 'The language to take, where there are several',
} as const;

export const jobsOption = {
  type: 'number',
  requiresArg: true,
  describe: 'How many to grade at once; all cores by default',
} as const;

export const sandboxOption = {
  type: 'boolean',
  default: true,
  describe: 'Isolate student code; with --no-sandbox, it has limits alone',
} as const;

export function textOption(describe: string): {
  type: 'string';
  requiresArg: true;
  describe: string;
} {
  return { type: 'string', requiresArg: true, describe };
}

export function engine(): typeof import('./engine') {
  return require('./engine');
}

export function classwork(): typeof import('./classwork') {
  return require('./classwork');
}
