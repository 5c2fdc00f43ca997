import type { InferredOptionTypes, Options } from 'yargs';
import type { Context } from './context';

/** The first that holds is the exit status. */
export const EXIT = { usage: 2, ungraded: 3, failure: 1, success: 0 } as const;

/** A positional or an option. One with `demandOption` must be given. */
export interface Parameter extends Options {
  describe: string;
  choices?: readonly string[];
  /** What the shell offers for it, in place of files. */
  offers?: 'exercises' | 'languages' | 'cases';
}

export type Parameters = Record<string, Parameter>;

export interface GlobalOptions {
  course: string | undefined;
  json: boolean | undefined;
}

export type Given<Own extends Parameters> = InferredOptionTypes<Own> &
  GlobalOptions & { '--'?: string[] };

/**
 * All but `run` is plain data, from which come the parser, the help and the shell's completions.
 * Every command's file is loaded for those, so each loads its part of the engine only when it runs.
 */
export interface Command<
  Positionals extends Parameters = Parameters,
  Flags extends Parameters = Parameters,
> {
  name: string;
  summary: string;
  positionals: Positionals;
  options: Flags;
  /** It takes further words after `--`. */
  takesRest?: true;
  /** Why it has no `--json`, as the start of a sentence. */
  withoutJson?: string;
  /** What each does, and its words after the command's name. */
  examples: Record<string, string>;
  /** Gives the exit status. */
  run(given: Given<Positionals & Flags>, context: Context): Promise<number>;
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
