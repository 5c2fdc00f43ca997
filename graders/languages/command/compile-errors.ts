import type { TextFile } from '../../model/exercise';
import type { CompileError } from '../../model/result';
import type { Fault } from '../../runtime/protocol/messages';
import { placeFinder } from './places';

const MAX_ERRORS = 20;
const MAX_LINES = 5000;
const MAX_MESSAGE = 600;
const IS_ERROR = /\berror\b/i;
const IS_REMARK = /^(warning|note|help|hint|remark|required from|in instantiation)\b/i;

/** The errors in a compiler's output, each at its place in the sources. */
export function errorsIn(output: string, sources: TextFile[]): CompileError[] {
  const findPlace = placeFinder(sources.map(({ path }) => path));
  const lines = output.split('\n', MAX_LINES);
  const errors = new Map<string, CompileError>();
  let latest: ReturnType<typeof findPlace>;

  for (const [index, text] of lines.entries()) {
    const found = findPlace(text);
    let message = found && messageAt(text, found.end, lines[index - 1], lines[index + 1]);
    // An error inside a library's template belongs to the line that used the template.
    if (!found && latest) message = /^\S+:\d+:\d+: (?:fatal )?error: (.*)/.exec(text)?.[1];
    latest = found ?? latest;
    if (!message || !latest) continue;

    const { file, line, column } = latest;
    errors.set(
      `${file}:${line}:${found ? message : ''}`,
      errorAt({ file, line, column }, message, sources),
    );
    if (errors.size === MAX_ERRORS) break;
  }
  return [...errors.values()];
}

export function errorAt(
  { file, line, column }: Pick<CompileError, 'file' | 'line' | 'column'>,
  message: string,
  sources: TextFile[],
): CompileError {
  const source = sources.find(({ path }) => path === file)?.text.split('\n')[line - 1];
  return {
    file,
    line,
    ...(column !== undefined && { column }),
    message: message.length > MAX_MESSAGE ? `${message.slice(0, MAX_MESSAGE)}…` : message,
    ...(source?.trim() && { source: source.slice(0, MAX_MESSAGE) }),
  };
}

/** The fault for the parts that need a file that did not compile. */
export function notCompiled(errors: CompileError[]): { fault: Fault } {
  const { file, line, message } = errors[0] as CompileError;
  return {
    fault: {
      status: 'not-compiled',
      message: `${file} did not compile: ${message}`,
      trace: [{ file, line }],
    },
  };
}

/** Undefined where the line only warns or leads up to an error. */
function messageAt(text: string, end: number, before = '', after = ''): string | undefined {
  if (/^\s*(In file included )?from /.test(text)) return undefined;
  // Some compilers put the message on the line before an arrow to the place.
  if (/^\s*(-->|:::)/.test(text)) return /^error/.test(before) ? withoutLabel(before) : undefined;
  const rest = text.slice(end).replace(/^[\s:).,]+/, '');
  if (IS_REMARK.test(rest) || /^\s*warning\b/i.test(text)) return undefined;
  if (/ line \d+/.test(text.slice(0, end)) && IS_ERROR.test(text.slice(0, end))) return text.trim();
  return withoutLabel(rest) || after.trim() || text.trim();
}

function withoutLabel(message: string): string {
  return message.replace(/^(fatal )?error(\[\w+\])?:\s*/i, '').trim();
}
