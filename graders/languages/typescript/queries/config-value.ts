// What a file of settings exports, as far as its text shows. The file is never run.

import { posix } from 'node:path';
import type * as T from '@babel/types';
import type { TextFile } from '../../../model/exercise';

/** Stands for what only running the file would tell. */
export const COMPUTED = Symbol('computed');

export type Settings = Record<string, unknown>;

export const isSettings = (value: unknown): value is Settings =>
  typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;

/** Calls whose value is that of their last argument. */
const PASSES_ON = /^(define\w+|mergeConfig|createJestConfig|fileURLToPath|normalizePath|freeze)$/;

/** A path that starts from the file's own folder comes out as `./path`. */
export function exportedBy({ path, text }: TextFile): unknown {
  const code = path.endsWith('.json') ? `export default ${text}` : text;
  const body = statementsOf(code);
  const constants = new Map<string, T.Node | null | undefined>();
  for (const statement of body) {
    if (statement.type !== 'VariableDeclaration') continue;
    for (const { id, init } of statement.declarations)
      if (id.type === 'Identifier') constants.set(id.name, init);
  }
  const sourceOf = (node: T.Node): string => code.slice(node.start ?? 0, node.end ?? 0);
  const texts = (parts: unknown[], join: (all: string[]) => string): unknown =>
    parts.every((part) => typeof part === 'string') ? join(parts) : COMPUTED;

  const call = ({ callee, arguments: given }: T.CallExpression | T.NewExpression): unknown => {
    const name = /\w*$/.exec(sourceOf(callee))?.[0] ?? '';
    const args = given.map(valueOf);
    if (PASSES_ON.test(name)) return args.at(-1);
    if (name === 'cwd') return '.';
    // It repeats the `paths` of tsconfig.json.
    if (name === 'pathsToModuleNameMapper') return {};
    if (name === 'dirname') return texts(args, ([file = '']) => posix.dirname(file));
    if (sourceOf(callee) === 'require.resolve') return args[0];
    if (!['join', 'resolve', 'URL'].includes(name)) return COMPUTED;
    return texts(name === 'URL' ? args.slice(0, 1) : args, (all) => `./${posix.join(...all)}`);
  };
  const entriesOf = (property: T.ObjectExpression['properties'][number]): [string, unknown][] => {
    if (property.type === 'SpreadElement') {
      const spread = valueOf(property.argument);
      return isSettings(spread) ? Object.entries(spread) : [[sourceOf(property), COMPUTED]];
    }
    const { key, computed } = property;
    const name = key.type === 'Identifier' && !computed ? key.name : valueOf(key);
    if (typeof name !== 'string') return [[sourceOf(key), COMPUTED]];
    return [[name, property.type === 'ObjectProperty' ? valueOf(property.value) : COMPUTED]];
  };

  function valueOf(node: T.Node | null | undefined): unknown {
    switch (node?.type) {
      case 'StringLiteral':
      case 'NumericLiteral':
      case 'BooleanLiteral':
        return node.value;
      case 'NullLiteral':
        return null;
      case 'RegExpLiteral':
        return node.flags ? COMPUTED : new RegExp(node.pattern);
      case 'TemplateLiteral':
        return texts(node.expressions.map(valueOf), (all) =>
          node.quasis.map(({ value }, index) => value.cooked + (all[index] ?? '')).join(''),
        );
      case 'BinaryExpression':
        if (node.operator !== '+') return COMPUTED;
        return texts([node.left, node.right].map(valueOf), (all) => all.join(''));
      case 'ArrayExpression':
        return node.elements.map(valueOf);
      case 'ObjectExpression':
        return Object.fromEntries(node.properties.flatMap(entriesOf));
      case 'Identifier': {
        if (node.name === '__dirname') return '.';
        // It is set aside meanwhile, since it may name itself.
        const init = constants.get(node.name);
        constants.delete(node.name);
        const value = valueOf(init);
        constants.set(node.name, init);
        return value;
      }
      case 'MemberExpression':
        if (sourceOf(node) === 'import.meta.dirname') return '.';
        if (sourceOf(node) === 'import.meta.url') return `./${posix.basename(path)}`;
        return sourceOf(node.property) === 'pathname' ? valueOf(node.object) : COMPUTED;
      case 'CallExpression':
      case 'NewExpression':
        return call(node);
      case 'ArrowFunctionExpression':
      case 'FunctionExpression':
      case 'FunctionDeclaration':
        return valueOf(node.body);
      case 'BlockStatement':
        return valueOf(node.body.find((one) => one.type === 'ReturnStatement')?.argument);
      case 'TSAsExpression':
      case 'TSSatisfiesExpression':
        return valueOf(node.expression);
      default:
        return COMPUTED;
    }
  }

  for (const statement of body) {
    if (statement.type === 'ExportDefaultDeclaration') return valueOf(statement.declaration);
    const done = statement.type === 'ExpressionStatement' ? statement.expression : undefined;
    if (done?.type === 'AssignmentExpression' && sourceOf(done.left) === 'module.exports')
      return valueOf(done.right);
  }
  return COMPUTED;
}

function statementsOf(code: string): T.Statement[] {
  const babel = require('@babel/core') as { parseSync(code: string, options: object): T.File };
  const parserOpts = { plugins: ['typescript'], errorRecovery: true };
  try {
    return babel.parseSync(code, { configFile: false, babelrc: false, parserOpts }).program.body;
  } catch {
    return [];
  }
}
