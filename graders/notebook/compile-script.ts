// Turns a `ts kata` cell into the body of an async function. Its top-level declarations become
// assignments to the session's variables, so that later cells see them and may declare them again.

import { LEAST_UPPER_BOUND, originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { type Message, transform, type TransformFailure } from 'esbuild';
import { withLoopProbes } from '../analysis/loops';
import { parse } from '../analysis/parser';
import type { SyntaxNode } from '../analysis/tree';
import { GraderFault, messageOf } from '../model/errors';

export interface Script {
  /** Each loop in it calls `__timeLoop` with its line in this code, and needs a LoopTimer back. */
  code: string;
  declares: string[];
  /** Declared functions, which the code has under `hoistedAs`, to be assigned before it runs. */
  functions: { name: string; hoistedAs: string }[];
  /** Whether the last expression is a call. Its null is not shown, as the method may be void. */
  endsInCall: boolean;
}

export interface Position {
  line: number;
  column: number;
}

export type CompiledScript =
  | { script: Script; lineOf(position: Position): number | undefined }
  | { problem: string; line?: number };

type Replacement = [start: number, end: number, text: string];

const NO_MODULES =
  'A cell can neither import nor export. Your classes are there by name, as are expect and play.';

export async function compileScript(source: string): Promise<CompiledScript> {
  let stripped;
  try {
    stripped = await transform(source, { loader: 'ts', target: 'node20', sourcemap: true });
  } catch (error) {
    const [first] = (error as Partial<TransformFailure>).errors ?? [];
    if (first?.location) return invalid(first);
    throw new GraderFault(`TypeScript could not be compiled: ${messageOf(error)}`);
  }
  const { map, warnings } = stripped;
  // The rewriting makes every constant a variable, so nothing would throw later.
  const reassigned = warnings.find(({ id }) => id === 'assign-to-constant');
  if (reassigned) return invalid(reassigned);

  const traced = new TraceMap(map);
  const lineOf = (position: Position): number | undefined =>
    originalPositionFor(traced, position).line ??
    originalPositionFor(traced, { ...position, bias: LEAST_UPPER_BOUND }).line ??
    undefined;
  const plain = await parse('typescript', stripped.code);
  const timer = (name: string, line: number): string => `const ${name} = __timeLoop(${line});`;
  const code = plain ? withLoopProbes(stripped.code, plain.root, timer) : stripped.code;
  const statements = (code === stripped.code ? plain : await parse('typescript', code))?.root
    .children;
  if (!statements) return { problem: 'This cell is too large. Split it into smaller ones.' };
  const modular = statements.find(({ type }) => /^(im|ex)port_statement$/.test(type));
  if (modular) return { problem: NO_MODULES, line: lineOf({ line: modular.span.line, column: 0 }) };
  return { script: rewrite(code, statements), lineOf };
}

function invalid({ text, location }: Message): CompiledScript {
  return { problem: `This cell is not valid TypeScript: ${text}.`, line: location?.line };
}

/** Rewrites the declarations without moving any line, so that line numbers stay right. */
function rewrite(code: string, statements: SyntaxNode[]): Script {
  const script: Script = { code: '', declares: [], functions: [], endsInCall: false };
  const edits = statements.flatMap((statement) => editsOf(statement, script));
  const last = statements.at(-1);
  if (last?.type === 'expression_statement') {
    edits.push([last.span.start, last.span.start, 'return ']);
    const [expression] = last.children;
    const awaited = expression?.type === 'await_expression' ? expression.children[0] : expression;
    script.endsInCall = awaited?.type === 'call_expression';
  }
  let copied = 0;
  for (const [start, end, text] of edits) {
    script.code += code.slice(copied, start) + text;
    copied = end;
  }
  return { ...script, code: script.code + code.slice(copied) };
}

function editsOf(statement: SyntaxNode, { declares, functions }: Script): Replacement[] {
  const { type, span, children } = statement;
  const after = ({ span: { end } }: SyntaxNode, text: string): Replacement => [end, end, text];
  if (/^(lexical|variable)_declaration$/.test(type)) {
    declares.push(...children.flatMap((declarator) => namesIn(declarator.field('name'))));
    const unset = children.filter(
      (declarator) => type === 'lexical_declaration' && !declarator.field('value'),
    );
    return [
      [span.start, (children[0] as SyntaxNode).span.start, 'void ('],
      ...unset.map((declarator) => after(declarator, ' = void 0')),
      after(children.at(-1) as SyntaxNode, ')'),
    ];
  }
  const named = statement.field('name');
  if (!named || !/^(class|(generator_)?function)_declaration$/.test(type)) return [];
  const name = named.text;
  declares.push(name);
  if (type === 'class_declaration')
    return [[span.start, span.start, `${name} = `], after(statement, ';')];
  functions.push({ name, hoistedAs: `${name}$hoisted` });
  return [after(named, '$hoisted')];
}

function namesIn(pattern: SyntaxNode | undefined): string[] {
  if (!pattern) return [];
  const { type, text, children } = pattern;
  if (type === 'identifier' || type === 'shorthand_property_identifier_pattern') return [text];
  if (type === 'pair_pattern') return namesIn(pattern.field('value'));
  if (type.endsWith('assignment_pattern')) return namesIn(pattern.field('left'));
  return children.flatMap(namesIn);
}
