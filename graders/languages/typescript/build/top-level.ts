import type { TextFile } from '../../../model/exercise';
import { parse } from '../../../analysis/parser';
import {
  findProgramStatements,
  type Span,
  type TopLevel,
} from '../../../analysis/program-statements';
import type { SyntaxNode } from '../../../analysis/tree';
import { TYPESCRIPT } from '../queries/outline-dialect';

/** By path, the unguarded top-level statements that are a demo or a main program, in order. */
export function programStatements(files: TextFile[]): Promise<Map<string, Span[]>> {
  return findProgramStatements(files, TOP_LEVEL);
}

const DEFINITION =
  /^((import|export|throw)_statement|import_alias|module|(?!lexical|variable)\w+_declaration)$/;

function isDefinition(statement: SyntaxNode): boolean {
  return DEFINITION.test(statement.type) || statement.ofType('internal_module').length > 0;
}

const GUARDS = [
  /^(require\.main===?module|module===?require\.main|!module\.parent|import\.meta\.main)$/,
  /^(import\.meta|__filename|\w*\.?fileURLToPath)[^|!]*===?[^|]*process\.argv\[1\]/,
  /^[^|!]*process\.argv\[1\][^|]*[^!]==[^|]*(import\.meta|__filename)/,
];

function guardedBlock(statement: SyntaxNode): SyntaxNode | undefined {
  const condition =
    statement.type === 'if_statement' ? statement.field('condition')?.text : undefined;
  if (condition === undefined || condition.length > 300 || condition.includes('||'))
    return undefined;
  const terms = condition.replace(/[\s()]/g, '').split('&&');
  const guards = terms.some((term) => GUARDS.some((guard) => guard.test(term)));
  return guards ? statement.field('consequence') : undefined;
}

const TOP_LEVEL: TopLevel = {
  dialect: TYPESCRIPT,
  parse: (text) => parse('typescript', text),
  isDefinition,
  guardedBlock,
  effects: [
    [/^(process\.stdin|readline|prompt|confirm)\b/, 'input'],
    [/^(console|process\.std(out|err)|alert)\b/, 'output'],
    [/^(process\.(exit|exitCode|abort|kill|argv)|setTimeout|setInterval|timers)\b/, 'outside'],
    [/^(fs|child_process|document|window\.onload|Deno|Bun)\b/, 'outside'],
    [/^(assert|expect|test|describe|it|chai|mocha|vitest|@jest)\b/, 'outside'],
  ],
  // Files without imports or exports share their names, as scripts in a page do.
  seesAllOf: () => true,
};
