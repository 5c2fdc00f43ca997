import { hang, spaced, wrap } from '../reports/terminal/layout';
import { type Command, type Parameters, usageOf } from './command';
import { GLOBAL_OPTIONS } from './parameters';

const WIDTH = 80;

/** The help of one command, or else of the program. */
export function helpOf(command: Command | undefined, commands: Command[]): string {
  const shared = section('For every command:', rowsOf(GLOBAL_OPTIONS, '--'));
  if (!command) {
    const rows = commands.map((each) => [usageOf(each), each.summary]);
    return spaced([
      ['Grades programming exercises in Java, TypeScript and Python.', '', 'katabook <command>'],
      section('Commands:', rows),
      shared,
      ['"katabook <command> --help" shows a command\'s options, with examples.'],
    ]).join('\n');
  }
  // An example is never wrapped, so that it can be pasted.
  const examples = Object.entries(command.examples).map(([purpose, words]) =>
    `  # ${purpose}\n  katabook ${command.name} ${words}`.trimEnd(),
  );
  return spaced([
    [`katabook ${usageOf(command)}`, '', command.summary],
    section('Positionals:', rowsOf(command.positionals, '')),
    section('Options:', rowsOf(command.options, '--')),
    shared,
    ['Examples:', ...examples],
  ]).join('\n');
}

function rowsOf(parameters: Parameters, dashes: string): string[][] {
  return Object.entries(parameters).map(([name, parameter]) => {
    const { describe, demandOption, choices, default: otherwise } = parameter;
    const traits = [
      demandOption && 'required',
      choices?.join(' | '),
      otherwise && `default: ${otherwise}`,
    ];
    return [dashes + name, describe + traits.map((each) => (each ? ` [${each}]` : '')).join('')];
  });
}

function section(heading: string, rows: string[][]): string[] {
  const left = Math.max(...rows.map(([name]) => name!.length)) + 4;
  const lines = rows.flatMap(([name, text]) =>
    hang(`  ${name}`.padEnd(left), wrap(text!, WIDTH - left)),
  );
  return lines.length > 0 ? [heading, ...lines] : [];
}
