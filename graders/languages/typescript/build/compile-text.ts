import { Script } from 'node:vm';
import type { SourceFile } from '../../../model/submission';
import { parse } from '../../../analysis/parser';
import { applyEdits, type Edit, lineStarts, offsetBefore } from './edits';
import { forRunner } from './for-runner';
import { guardSuite, guardVariables } from './guard-uses';
import { guardCatches, guardStatements, hideCommonJs, redirectImports, wrapper } from './hook-up';
import { ANONYMOUS_DEFAULT, guessDeclarations, importsForEffect, isProgram, Names } from './names';
import { classOfFile, type Compiled, type ModuleFile } from '../program';
import { type Place, sourcePlaces } from './places';
import type { Settings } from './settings';
import { type Mistake, transform } from './transform';

type Facts = 'declares' | 'exportsNothing' | 'isProgram';

/** A file's text, compiled. */
export interface Output extends Omit<Compiled, 'faults'>, Pick<ModuleFile, Facts> {
  /** The names that it uses and does not declare, unless it is too long to parse. */
  free?: string[];
  /** From a place in `code` to one in the text. Undefined for code that we added. */
  locate(place: Place): Place | undefined;
}

export async function compileText(
  source: SourceFile,
  settings: Settings,
  text: string,
): Promise<Output | Mistake[]> {
  const { path, suite } = source;
  const transformed = await transform(path, settings, text);
  if (Array.isArray(transformed)) return transformed;
  const { code, map, awaits } = transformed;
  const { isEsModule } = settings;
  const inSource = sourcePlaces(code, map);
  // What the parser cannot read still runs, as plain CommonJS.
  const tree = await parse('typescript', code);
  const names = tree && new Names(tree.root);
  const redirected = names && redirectImports(tree.root, text);
  const imports = redirected?.imports ?? [];
  let guards: Edit[] = [];
  if (names && tree.errors.length === 0) {
    const { root } = tree;
    const statements = guardStatements(root, awaits, (offset) => inSource(offset)?.line ?? 1);
    const uses = suite ? guardSuite(root, names) : guardVariables(names, statements.variables);
    guards = [...uses.close, ...statements.edits, ...uses.open, ...guardCatches(root)];
    if (isEsModule && !suite) guards.push(...hideCommonJs(names));
  }

  const declared = [...(names?.declares ?? guessDeclarations(code))];
  // esbuild numbers a name that its own helpers need, such as `Symbol`.
  const unnumbered = (name: string): string =>
    text.includes(name) ? name : name.replace(/\d$/, '');
  const known = (name: string): string =>
    name === ANONYMOUS_DEFAULT ? classOfFile(path) : unnumbered(name);
  const isModule = imports.length > 0 || awaits || /^module\.exports = __toCommonJS\(/m.test(code);
  const [head, tail] = wrapper(code, {
    isStrict: isModule || isEsModule || code.startsWith('"use strict"'),
    awaits,
    variables: declared.map(([name]) => [known(name), name]),
  });
  const edits = [
    head,
    ...guards,
    ...(redirected?.edits ?? []),
    ...nameDefaultClass(code, path),
    tail,
  ];
  const hooked = applyEdits(code, edits);
  let starts: number[] | undefined;
  const output: Output = {
    code: hooked,
    awaits,
    imports,
    declares: declared.map(([name, kind]) => [known(name), kind]),
    free: names?.free,
    exportsNothing: !(names?.mentionsExports ?? /\bexports\b/.test(code)),
    isProgram: !names || awaits || isProgram(tree.root, names) || importsForEffect(text).length > 0,
    locate({ line, column }) {
      const start = (starts ??= lineStarts(hooked))[line - 1];
      const offset = start === undefined ? undefined : offsetBefore(edits, start + column - 1);
      return offset === undefined ? undefined : inSource(offset);
    },
  };
  const mistake = earlyError(output, text);
  if (mistake) return [mistake];
  if (!settings.runner) return output;
  const unexported = output.exportsNothing && !suite ? declared.map(([name]) => name) : [];
  const own = await forRunner(
    source,
    settings,
    text,
    unexported.filter((name) => text.includes(name)),
  );
  return Array.isArray(own) ? own : { ...output, ...own };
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

/** V8 refuses some code that esbuild lets through, such as a malformed regular expression. */
function earlyError(output: Output, text: string): Mistake | undefined {
  try {
    new Script(output.code, { filename: 'compiled' });
    return undefined;
  } catch (error) {
    // The stack starts with the line's number, its text, and carets under the mistake.
    const { stack = '', message } = error as Error;
    const [, line = '1', indent = ''] = /^compiled:(\d+)\n.*\n([ \t]*)/.exec(stack) ?? [];
    const place = output.locate({ line: Number(line), column: indent.length + 1 });
    const offset = place ? (lineStarts(text)[place.line - 1] ?? 0) + place.column - 1 : 0;
    return { offset, message: error instanceof RangeError ? 'The code nests too deeply' : message };
  }
}
