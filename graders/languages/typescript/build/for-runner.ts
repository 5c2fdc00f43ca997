// A file's code for jest or vitest, which load modules themselves so that tests can mock them.

import { parse } from '../../../analysis/parser';
import type { SourceFile } from '../../../model/submission';
import { HOOKS } from '../program';
import { applyEdits, type Edit, insertion, lineStarts, offsetBefore } from './edits';
import { type Place, sourcePlaces } from './places';
import { hoistForJest, suiteEdits } from './runner-edits';
import type { Settings } from './settings';
import { type Mistake, transform, withoutTypes } from './transform';

/** Code, and the way from an offset in it to a place in the source. */
interface Stage {
  code: string;
  placeAt(offset: number): Place | undefined;
}

/** As in the output of Babel and tsc, a spy can replace an export, and every importer sees that. */
const LIKE_BABEL: [RegExp, string][] = [
  [
    /(?<=^var __defProp = )Object\.defineProperty/gm,
    '(o, k, d) => Object.defineProperty(o, k, d.get ? { ...d, configurable: true, set(value) { Object.defineProperty(this, k, { value, writable: true }); } } : d)',
  ],
  [/\b__toESM(?=\(require\()/g, '((m) => m?.__esModule ? m : __toESM(m))'],
];

/** `unexported` are the names to export from a file that exports nothing. */
export async function forRunner(
  { path, suite, runsSkipped }: SourceFile,
  settings: Settings,
  text: string,
  unexported: string[],
): Promise<{ code: string; locate(place: Place): Place | undefined } | Mistake[]> {
  const plain = await withoutTypes(path, settings, text);
  if (Array.isArray(plain)) return plain;
  const isJest = settings.runner === 'jest';
  const root = suite ? (await parse('typescript', plain.code))?.root : undefined;
  const hoisted = root && isJest ? hoistForJest(root) : { before: [], after: [], first: '' };
  const exported = unexported.length > 0 ? `\nmodule.exports = { ${unexported.join(', ')} };` : '';
  let stage = edited({ code: plain.code, placeAt: sourcePlaces(plain.code, plain.map) }, [
    ...hoisted.before,
    ...(root ? suiteEdits(root, runsSkipped === true, !isJest) : []),
    ...hoisted.after,
    ...replacing(
      plain.code,
      new RegExp(`(?<=${HOOKS}\\.broken\\()`, 'g'),
      `${JSON.stringify(path)}, `,
    ),
    ...replacing(
      plain.code,
      new RegExp(`(?<=${HOOKS}\\.)probes\\b`, 'g'),
      `probesOf(${JSON.stringify(path)})`,
    ),
    insertion(plain.code.length, exported),
  ]);
  if (isJest) {
    const wrapped = await asCommonJs(stage, settings, hoisted.first);
    if (Array.isArray(wrapped)) return wrapped;
    stage = wrapped;
  }
  const { code } = stage;
  return { code, locate: (place) => placeIn(stage, place) };
}

async function asCommonJs(
  stage: Stage,
  settings: Settings,
  first: string,
): Promise<Stage | Mistake[]> {
  const transformed = await transform('.js', settings, stage.code);
  if (Array.isArray(transformed)) return transformed;
  const { code, map, awaits } = transformed;
  const inStage = sourcePlaces(code, map);
  const placeAt = (offset: number): Place | undefined => {
    const place = inStage(offset);
    return place && placeIn(stage, place);
  };
  const isStrict = settings.isEsModule || /^("use strict"|import\b|export\b)/m.test(stage.code);
  const head =
    `(function (${HOOKS}, exports, require, module, __filename, __dirname, jest) { ` +
    `return (${awaits ? 'async ' : ''}function () { ${isStrict ? '"use strict"; ' : ''}`;
  // The hoisted calls need esbuild's helpers, which are all variables at the top.
  const body = code.search(/^(?!var __\w+ = |"use strict"|[\s})])/m);
  return edited({ code, placeAt }, [
    insertion(0, `${head}\n`),
    insertion(Math.max(0, body), first),
    ...LIKE_BABEL.flatMap(([pattern, text]) => replacing(code, pattern, text)),
    insertion(code.length, '\n}).call(exports); })'),
  ]);
}

function edited({ code, placeAt }: Stage, edits: Edit[]): Stage {
  return {
    code: applyEdits(code, edits),
    placeAt: (offset) => {
      const before = offsetBefore(edits, offset);
      return before === undefined ? undefined : placeAt(before);
    },
  };
}

function placeIn({ code, placeAt }: Stage, { line, column }: Place): Place | undefined {
  const start = lineStarts(code)[line - 1];
  return start === undefined ? undefined : placeAt(start + column - 1);
}

function replacing(code: string, pattern: RegExp, text: string): Edit[] {
  return [...code.matchAll(pattern)].map(({ 0: found, index }) => ({
    start: index,
    end: index + found.length,
    text,
  }));
}
