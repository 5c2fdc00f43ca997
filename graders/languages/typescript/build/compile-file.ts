import { GraderFault } from '../../../model/errors';
import type { CompileError } from '../../../model/result';
import type { SourceFile } from '../../../model/submission';
import type { Fault } from '../../../runtime/protocol/messages';
import { lineStarts, placeOf } from './edits';
import { withoutFunctionAt } from './broken-function';
import type { Settings } from './settings';
import type { Mistake } from './transform';
import { compileText, type Output } from './compile-text';

const MAX_CHARACTERS = 4_000_000;
const MAX_NESTING = 2000;
const MAX_BROKEN_FUNCTIONS = 20;
const MAX_QUOTED = 200;
/** Flags for one group, and one name for groups in different alternatives. */
const NEWER_PATTERN = /\(\?[ims-]+:.*: Invalid group$|\|.*: Duplicate capture group name$/;

export interface CompiledFile {
  source: SourceFile;
  settings: Settings;
  /** What was compiled: the source, with each broken function emptied. Lines keep their numbers. */
  text: string;
  /** Absent when an error could not be confined to a function. */
  output?: Output;
  /** With an `output`, the nth is that of the nth function emptied. */
  errors: CompileError[];
}

export async function compileFile(source: SourceFile, settings: Settings): Promise<CompiledFile> {
  const errors: CompileError[] = [];
  let text: string | undefined = source.text;
  let mistake = beyondLimits(text);
  if (mistake) return { source, settings, text: '', errors: [errorOf(source, text, mistake)] };

  while (text !== undefined && errors.length <= MAX_BROKEN_FUNCTIONS) {
    const result = await compileText(source, settings, text);
    if (!Array.isArray(result)) return { source, settings, text, output: result, errors };
    mistake = result.reduce((first, other) => (other.offset < first.offset ? other : first));
    const error = errorOf(source, text, mistake);
    if (!source.helper) refuseNewerSyntax(source, error);
    // Emptying that function did not help.
    if (errors.some(({ line, message }) => line === error.line && message === error.message)) break;
    errors.push(error);
    text = await withoutFunctionAt(text, mistake.offset, errors.length - 1);
  }
  // Once a repair has failed, the later errors may be of its making.
  return { source, settings, text: source.text, errors: errors.slice(0, 1) };
}

/** esbuild translates all other newer syntax for the Node in use. */
function refuseNewerSyntax({ shownAs }: SourceFile, { line, message }: CompileError): void {
  const inUse = process.versions.node;
  if (parseInt(inUse) >= 23 || !NEWER_PATTERN.test(message)) return;
  throw new GraderFault(
    `${shownAs}:${line} has a regular expression that needs Node.js 23, and Node.js ${inUse} is in use. Grade it with a newer Node.js.`,
  );
}

export function faultOf({ shownAs }: SourceFile, { file, line, message }: CompileError): Fault {
  return {
    status: 'not-compiled',
    message: `${shownAs} did not compile: ${message}`,
    trace: [{ file, line }],
  };
}

// esbuild recurses, and would take gigabytes of stack before it gave up.
function beyondLimits(text: string): Mistake | undefined {
  if (text.length > MAX_CHARACTERS) {
    return { offset: 0, message: `The file is longer than ${MAX_CHARACTERS} characters` };
  }
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(
    /"[^"\n]*"|'[^'\n]*'|`[^`]*`|\/\/.*|[([{}\])]/g,
  )) {
    if (token.length === 1) depth = Math.max(0, depth + ('([{'.includes(token) ? 1 : -1));
    if (depth > MAX_NESTING)
      return { offset: index, message: `Brackets nest more than ${MAX_NESTING} deep` };
  }
  return undefined;
}

function errorOf(source: SourceFile, text: string, { offset, message }: Mistake): CompileError {
  const place = placeOf(lineStarts(text), offset);
  const starts = lineStarts(source.text);
  const quoted = source.text.slice(starts[place.line - 1], starts[place.line]).trimEnd();
  return {
    file: source.path,
    ...place,
    message: message.slice(0, MAX_QUOTED).toWellFormed(),
    source: quoted.slice(0, MAX_QUOTED).toWellFormed(),
  };
}
