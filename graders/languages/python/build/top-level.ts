import type { TextFile } from '../../../model/exercise';
import {
  findProgramStatements,
  type Span,
  type TopLevel,
} from '../../../analysis/program-statements';
import type { SyntaxNode } from '../../../analysis/tree';
import { parsePython, PYTHON } from '../queries/outline-dialect';

/** By path, the unguarded top-level statements that are a demo or a main program, in order. */
export function programStatements(files: TextFile[]): Promise<Map<string, Span[]>> {
  return findProgramStatements(files, TOP_LEVEL);
}

function isDefinition(statement: SyntaxNode): boolean {
  if (statement.type === 'raise_statement') return !/^raise\s+SystemExit\b/.test(statement.text);
  if (/import|definition|type_alias/.test(statement.type)) return true;
  // Nothing tells which names a star brings in.
  const imports = statement
    .ofType('block')
    .flatMap((block) => block.ofType('import_from_statement'));
  return imports.some((node) => node.ofType('wildcard_import').length > 0);
}

function guardedBlock(statement: SyntaxNode): SyntaxNode | undefined {
  if (statement.type !== 'if_statement') return undefined;
  const condition = statement
    .field('condition')
    ?.text.replace(/[\s()]/g, '')
    .replaceAll('"', "'");
  const guards = condition === "__name__=='__main__'" || condition === "'__main__'==__name__";
  return guards ? statement.field('consequence') : undefined;
}

const TOP_LEVEL: TopLevel = {
  dialect: PYTHON,
  parse: parsePython,
  isDefinition,
  guardedBlock,
  effects: [
    [/^(sys\.(setrecursionlimit|set_int_max_str_digits|path)|threading\.stack_size)\b/, 'setup'],
    [/^((builtins\.)?input|sys\.(stdin|__stdin__)|fileinput|getpass|os\.read)\b/, 'input'],
    [
      /^((builtins\.)?print|pprint|sys\.(stdout|stderr)|os\.write|traceback\.print_exc)\b/,
      'output',
    ],
    [
      /^(exit|quit|SystemExit|sys\.(exit|argv)|os\.(_exit|abort|system|popen)|argparse)\b/,
      'outside',
    ],
    [/^(assert|unittest\.(main|TextTestRunner)|doctest|pytest\.main|timeit|cProfile)\b/, 'outside'],
    [/^(open|help|breakpoint|time\.sleep|subprocess|turtle|tkinter)\b/, 'outside'],
  ],
  seesAllOf: (module, { wildcards }) => wildcards.some((name) => name.split('.').at(-1) === module),
};
