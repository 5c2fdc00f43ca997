import type { InferredOptionTypes, Options } from 'yargs';
import type { Context, GlobalOptions } from './context';

/** Exit statuses, in order of precedence. */
export const EXIT = { usage: 2, ungraded: 3, failure: 1, success: 0 } as const;

/** A positional or an option. One with `demandOption` must be given. */
export interface Parameter extends Options {
  describe: string;
  choices?: readonly string[];
  /** The names that the shell completes it with, in place of file names. */
  offers?: 'exercises' | 'languages' | 'cases';
}

export type Parameters = Record<string, Parameter>;

export type Arguments<Own extends Parameters> = InferredOptionTypes<Own> &
  GlobalOptions & { '--'?: string[] };

/**
 * Everything but `run` is plain data, from which the parser, the help and the completions are made.
 * They load every command's file, so a command requires its part of the engine only inside `run`.
 */
export interface Command<
  Positionals extends Parameters = Parameters,
  Flags extends Parameters = Parameters,
> {
  name: string;
  summary: string;
  positionals: Positionals;
  options: Flags;
  /** Whether the command takes further words after `--`. */
  takesRest?: true;
  /** Why it has no `--json`, as the start of a sentence. */
  withoutJson?: string;
  /** Each example's description, mapped to the words after the command's name. */
  examples: Record<string, string>;
  /** Gives the exit status. */
  run(given: Arguments<Positionals & Flags>, context: Context): Promise<number>;
}

export function command<const Positionals extends Parameters, const Flags extends Parameters>(
  definition: Command<Positionals, Flags>,
): Command {
  return definition as unknown as Command;
}

/** Such as `check <id> [path]`. */
export function usageOf({ name, positionals }: Command): string {
  const words = Object.entries(positionals).map(([key, { demandOption }]) =>
    demandOption ? `<${key}>` : `[${key}]`,
  );
  return [name, ...words].join(' ');
}
