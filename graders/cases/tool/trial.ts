// One run of a tool on one solution, and whose fault it is if that goes wrong.

import { reasonForFault, reasonForReference } from '../../model/conceal';
import { GraderFault } from '../../model/errors';
import type { Verdict } from '../../model/result';
import type { Files } from '../../model/submission';
import { commandLine } from '../../system/command-line';
import type { SuiteContext, ToolRun } from '../suite-context';
import { filesFor, missingFrom, type ToolFiles } from './files';
import type { Tool } from './spec';

const MAX_OUTPUT = 1500;

/** What a shell, make, env and the runtimes say when the program that they were to start is absent. */
const NOT_INSTALLED = [
  /^tool: (line )?(\d+: )?[^\s/]+: (command )?not found$/,
  /^g?make(\[\d+\])?: [^\s/.]+: (No such file or directory|Command not found)$/,
  /^(\/usr\/bin\/)?env: .*: No such file or directory$/,
  /^\S*python[\d.]*: No module named .*/,
  /^.*: error while loading shared libraries: .*/,
  /^Error: Unable to access jarfile .*/,
];
/** These may also follow from a student's file that is absent or does not compile. */
const NOT_THERE = [
  /^(tool|(\/bin\/)?(ba)?sh): (line )?(\d+: )?.*([Cc]an(no|')t open|Permission denied|No such file).*/,
  /^\S*python[\d.]*: can't open file .*/,
  /^g?make: \*\*\* No (rule to make target|targets specified).*/,
  /^Error: Could not find or load main class .*/,
];

export interface Trial extends ToolRun, ToolFiles {
  files: Files;
  /** The text of the report. Undefined where its file was not written. */
  report?: string;
}

export async function tryTool(
  tool: Tool,
  files: Files,
  context: SuiteContext,
  isReference = false,
): Promise<Trial> {
  const placed = await filesFor(tool, files, context);
  // A name must not pass for an option.
  const paths = placed.own.map(({ path }) => (/^[-+@]/.test(path) ? `./${path}` : path));
  const command = tool.run.replace(/(["']?)(?<!\$)\{files\}\1/g, () => commandLine(paths));
  const run = await context.runTool({ command, files: placed.laid, from: tool.from, isReference });
  return { ...run, ...placed, files, report: tool.from === undefined ? run.stdout : run.written };
}

/** The line that says that a program is absent. */
export function notInstalled({ stdout, stderr }: Trial): string | undefined {
  return firstMatch(NOT_INSTALLED, `${stderr}\n${stdout}`);
}

/** With no reference to compare with, only its own words tell that a tool did not start. */
export async function whyNotStarted(
  trial: Trial,
  context: SuiteContext,
): Promise<string | undefined> {
  const absent = notInstalled(trial);
  if (absent) return absent;
  const lastLine = trial.stderr.trim().split('\n').at(-1) || undefined;
  const sign =
    firstMatch(NOT_THERE, trial.stderr) ??
    ([126, 127].includes(trial.status) ? lastLine : undefined);
  return sign && !(await brokenWork(trial, context)) ? sign : undefined;
}

/** The verdict where a file is absent or does not compile, which explains a run with no report. */
export async function brokenWork(
  { files, own }: Trial,
  context: SuiteContext,
): Promise<Verdict | undefined> {
  const [missing] = missingFrom(files, context);
  if (missing) return { status: 'not-found', message: `${missing} was not handed in.` };
  for (const { file, line, message } of await context.open(files).errors()) {
    const source = own.find(({ path }) => path === file);
    if (!source) continue;
    const cause = `${source.shownAs} does not compile. Line ${line}: ${message}`;
    return { status: 'not-compiled', message: cause, trace: [{ file, line }] };
  }
  return undefined;
}

export function cannotStart(sign: string, { testCase }: SuiteContext): GraderFault {
  return faultIn(
    testCase,
    `Its tool cannot start. Install what it lacks, or list that under "packages" or "inputs". It said: ${sign}`,
  );
}

export function faultIn({ name, hidden }: SuiteContext['testCase'], detail: string): GraderFault {
  return new GraderFault(reasonForFault(name, hidden, detail));
}

/** `what` completes "On the reference, it ...". */
export function failsOnReference(trial: Trial, what: string, context: SuiteContext): GraderFault {
  const absent = notInstalled(trial);
  if (absent) return cannotStart(absent, context);
  const detail = `${trial.fault?.message ?? `It ${what}, and ${ending(trial)}.`}\n${outputOf(trial)}`;
  return new GraderFault(reasonForReference(context.testCase.name, detail.trim()));
}

/** Completes "It ...". A shell reports a death by signal as a status above 128. */
export function ending({ status, signal }: ToolRun): string {
  return signal ? `crashed (${signal})` : `ended with status ${status}`;
}

export function outputOf({ stdout, stderr }: ToolRun): string {
  return [stdout, stderr].map(excerpt).filter(Boolean).join('\n');
}

/** The start has a compiler's first error, and the end has the verdict. */
export function excerpt(printed: string): string {
  const text = printed.trim();
  if (text.length <= MAX_OUTPUT) return text;
  const [start, end] = [text.slice(0, MAX_OUTPUT / 2), text.slice(-MAX_OUTPUT / 2)];
  return Buffer.from(`${start}\n…\n${end}`).toString();
}

function firstMatch(patterns: RegExp[], text: string): string | undefined {
  const lines = text.split('\n').filter((line) => line.length < MAX_OUTPUT);
  return lines.find((line) => patterns.some((pattern) => pattern.test(line)));
}
