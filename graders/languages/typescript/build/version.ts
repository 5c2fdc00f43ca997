import { Script } from 'node:vm';
import type { TraceMap } from '@jridgewell/trace-mapping';
import type { SourceFile } from '../../../model/submission';
import { parse } from '../../../analysis/parser';
import type { Compiler } from '../../../system/esbuild';
import { applyEdits, type Edit, lineStarts, offsetBefore, placeOf } from './edits';
import { guardUses } from './guard-uses';
import {
  callsSomething,
  guardStatements,
  importsForEffect,
  redirectImports,
  wrapper,
} from './hook-up';
import { ANONYMOUS_DEFAULT, guessDeclarations, Names } from './names';
import { classOfFile, type DeclarationKind } from '../program';
import { type Mistake, transform, type Transformed } from './transform';

interface Place {
  line: number;
  column: number;
}

/** One text of a file, compiled: the file as written, or with its main program left out. */
export interface Version {
  code: string;
  awaits: boolean;
  imports: string[];
  declares: [string, DeclarationKind][];
  /** The names that it uses and does not declare. */
  free: string[];
  exportsNothing: boolean;
  /** Its top level does more than define things. */
  acts: boolean;
  /** From a place in `code` to one in the text. Undefined for code that we added. */
  locate(place: Place): Place | undefined;
}

export async function compileVersion(
  compiler: Compiler,
  source: Pick<SourceFile, 'path' | 'suite'>,
  text: string,
): Promise<Version | Mistake[]> {
  const transformed = await transform(compiler, source.path, text);
  if (Array.isArray(transformed)) return transformed;
  const version = await hookUp(source, text, transformed);
  const mistake = earlyError(version, text);
  return mistake ? [mistake] : version;
}

async function hookUp(
  { path, suite }: Pick<SourceFile, 'path' | 'suite'>,
  text: string,
  { code, map, awaits }: Transformed,
): Promise<Version> {
  // What the parser cannot read still runs, as plain CommonJS.
  const tree = await parse('typescript', code);
  const names = tree && new Names(tree.root);
  const redirected = names && redirectImports(tree.root, text);
  const imports = redirected?.imports ?? [];
  const isRead = names && tree.errors.length === 0;
  const guards = isRead ? guardStatements(tree.root, names, awaits) : [];
  const uses = isRead && suite ? guardUses(tree.root, names) : undefined;

  const declared = [...(names?.declares ?? guessDeclarations(code))];
  // esbuild numbers a name that its own helpers need, such as `Symbol`.
  const unnumbered = (name: string): string =>
    text.includes(name) ? name : name.replace(/\d$/, '');
  const known = (name: string): string =>
    name === ANONYMOUS_DEFAULT ? classOfFile(path) : unnumbered(name);
  const isModule = imports.length > 0 || awaits || /^module\.exports = __toCommonJS\(/m.test(code);
  const [head, tail] = wrapper(code, {
    isStrict: isModule || /\.m[jt]s$/i.test(path) || code.startsWith('"use strict"'),
    awaits,
    variables: declared.map(([name]) => [known(name), name]),
  });
  const edits = [
    head,
    ...(uses?.close ?? []),
    ...guards,
    ...(uses?.open ?? []),
    ...(redirected?.edits ?? []),
    ...nameDefaultClass(code, path),
    tail,
  ];
  const hooked = applyEdits(code, edits);
  return {
    code: hooked,
    awaits,
    imports,
    declares: declared.map(([name, kind]) => [known(name), kind]),
    free: names?.free ?? [],
    exportsNothing: !(names?.mentionsExports ?? /\bexports\b/.test(code)),
    acts: !tree || awaits || callsSomething(tree.root) || importsForEffect(text).length > 0,
    locate: locator(code, hooked, edits, map),
  };
}

// Messages would otherwise call its objects "default".
function nameDefaultClass(code: string, path: string): Edit[] {
  const naming = new RegExp(
    `^class ${ANONYMOUS_DEFAULT}\\b[^]*?__name\\(this, ("default")\\)`,
    'dm',
  );
  const [start, end] = naming.exec(code)?.indices?.[1] ?? [];
  if (start === undefined || end === undefined) return [];
  return [{ start, end, text: JSON.stringify(classOfFile(path)) }];
}

// Most submissions never need a map, so nothing is decoded before the first frame.
function locator(plain: string, hooked: string, edits: Edit[], map: string): Version['locate'] {
  let decoded: { map: TraceMap; plain: number[]; hooked: number[] } | undefined;
  return ({ line, column }) => {
    const maps = require('@jridgewell/trace-mapping') as typeof import('@jridgewell/trace-mapping');
    decoded ??= {
      map: new maps.TraceMap(map),
      plain: lineStarts(plain),
      hooked: lineStarts(hooked),
    };
    const start = decoded.hooked[line - 1];
    const offset = start === undefined ? undefined : offsetBefore(edits, start + column - 1);
    if (offset === undefined) return undefined;
    const place = placeOf(decoded.plain, offset);
    const found = maps.originalPositionFor(decoded.map, {
      line: place.line,
      column: place.column - 1,
    });
    return found.line === null ? undefined : { line: found.line, column: found.column + 1 };
  };
}

/** V8 refuses some code that esbuild lets through, such as a malformed regular expression. */
function earlyError(version: Version, text: string): Mistake | undefined {
  try {
    new Script(version.code, { filename: 'compiled' });
    return undefined;
  } catch (error) {
    // The stack starts with the line's number, its text, and carets under the mistake.
    const { stack = '', message } = error as Error;
    const [, line = '1', indent = ''] = /^compiled:(\d+)\n.*\n([ \t]*)/.exec(stack) ?? [];
    const place = version.locate({ line: Number(line), column: indent.length + 1 });
    const offset = place ? (lineStarts(text)[place.line - 1] ?? 0) + place.column - 1 : 0;
    return { offset, message: error instanceof RangeError ? 'The code nests too deeply' : message };
  }
}
