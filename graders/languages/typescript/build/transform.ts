import { type Message, transform as esbuild, type TransformOptions } from 'esbuild';
import { messagesOf, sharedCompiler } from '../../../system/esbuild';
import { applyEdits, type Edit, insertion, lineStarts, offsetBefore } from './edits';
import { HOOKS } from '../program';
import type { Settings } from './settings';

export interface Mistake {
  offset: number;
  message: string;
}

/** CommonJS with no types in it, which may have `await` at its top level. */
export interface Transformed {
  code: string;
  map: string;
  awaits: boolean;
}

// esbuild will not put a top-level await into CommonJS, although our wrapper can be async. So each
// one passes through in the disguise of an operator of the same precedence that nobody would write.
const AWAIT = `void ${'~'.repeat(9)}`;
const FOR_AWAIT = `typeof ${'~'.repeat(9)}`;

export async function transform(
  path: string,
  settings: Settings,
  text: string,
): Promise<Transformed | Mistake[]> {
  const plain = await toCommonJs(path, settings, text);
  if (!Array.isArray(plain) || !plain.some(isTopLevelAwait)) return plain;

  const edits = plain.filter(isTopLevelAwait).flatMap(({ offset }) => disguise(text, offset));
  const disguised = await toCommonJs(path, settings, applyEdits(text, edits));
  if (Array.isArray(disguised)) {
    return disguised.map((mistake) => ({
      ...mistake,
      offset: offsetBefore(edits, mistake.offset) ?? 0,
    }));
  }
  return { ...disguised, code: unmask(disguised.code), awaits: true };
}

function isTopLevelAwait({ message }: Mistake): boolean {
  return message.startsWith('Top-level await is');
}

function disguise(text: string, start: number): Edit[] {
  const end = start + 'await'.length;
  const loop = /\bfor\s*$/.test(text.slice(Math.max(0, start - 80), start));
  if (!loop) return [{ start, end, text: AWAIT }];
  const operand = end + text.slice(end).search(/(?<=[\s\]}]of)\b/);
  return [{ start, end, text: '' }, insertion(operand, ` ${FOR_AWAIT}`)];
}

// Lengths are kept, because the source map is for the disguised code.
function unmask(code: string): string {
  const loops = new RegExp(`for \\(((?:(?!for \\()[^])*? of )${FOR_AWAIT}`, 'g');
  const padding = ' '.repeat(FOR_AWAIT.length - ' await'.length);
  return code
    .replaceAll(AWAIT, 'await'.padEnd(AWAIT.length))
    .replace(loops, `for await ($1${padding}`);
}

/** Its imports and exports stay as they are written. */
export function withoutTypes(
  path: string,
  settings: Settings,
  text: string,
): Promise<Transformed | Mistake[]> {
  return compile(path, settings, text, {});
}

function toCommonJs(
  path: string,
  settings: Settings,
  text: string,
): Promise<Transformed | Mistake[]> {
  return compile(path, settings, text, {
    format: 'cjs',
    supported: { 'dynamic-import': false },
    define: { 'import.meta': `${HOOKS}.meta` },
    keepNames: true,
  });
}

async function compile(
  path: string,
  { compilerOptions }: Settings,
  text: string,
  options: TransformOptions,
): Promise<Transformed | Mistake[]> {
  try {
    const { code, map } = await sharedCompiler.run(() =>
      esbuild(withoutDirectives(text), {
        loader: /ts$/i.test(path) ? 'ts' : 'js',
        ...options,
        target: 'node20',
        tsconfigRaw: { compilerOptions },
        legalComments: 'none',
        sourcemap: 'external',
        sourcesContent: false,
        logLevel: 'silent',
      }),
    );
    return { code, map, awaits: false };
  } catch (error) {
    const messages = messagesOf(error);
    if (!messages) throw error;
    const starts = lineStarts(text);
    return messages.map((message) => mistakeOf(message, text, starts));
  }
}

// A `#!` line cannot stand inside our wrapper, and a file's own source map would misplace its lines.
function withoutDirectives(text: string): string {
  return text.replace(/^#!/, '//').replace(/^\/\/[#@](?= sourceMappingURL=)/gm, '// ');
}

function mistakeOf({ text: message, location }: Message, text: string, starts: number[]): Mistake {
  const { line = 1, column: bytes = 0 } = location ?? {};
  const start = starts[line - 1] ?? text.length;
  const before = Buffer.from(text.slice(start, start + bytes)).toString('utf8', 0, bytes);
  return { offset: start + before.length, message };
}
