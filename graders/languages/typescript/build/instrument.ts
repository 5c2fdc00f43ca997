// Istanbul instruments the file as the student wrote it, types and all, so its map needs no source
// map and never shows what esbuild adds. Its counters are then turned into calls to the agent.

import type * as T from '@babel/types';
import { programVisitor } from 'istanbul-lib-instrument';
import type { CoverageMap, Span } from '../../../model/coverage';
import { withStatements } from '../../unreachable';
import { HOOKS } from '../program';
import type { Settings } from './settings';

// The little of Babel that instrumenting needs. It ships no types for these.
interface NodePath<Node = T.Node> {
  node: Node;
  parent: T.Node;
  parentPath: NodePath;
  traverse(visitor: object): void;
  stop(): void;
}
const babel = require('@babel/core') as {
  types: typeof T;
  transformSync(text: string, options: object): { code: string };
};
const { types: t } = babel;

export interface Instrumented {
  map: CoverageMap;
  /** With its counters, on the same lines. */
  text: string;
}

/** It throws where Babel cannot read the text. `unreachable` statements join the map. */
export function instrument(
  path: string,
  { compilerOptions }: Settings,
  text: string,
  firstCounter: number,
  unreachable: Span[],
): Instrumented {
  let map!: CoverageMap;
  const Program = (program: NodePath<T.Program>): void => {
    const istanbul = programVisitor(t as never, path);
    program.traverse({ Method: nameMethod, ExpressionStatement: hideStub });
    istanbul.enter(program as never);
    const counted = program.node.body.slice();
    map = withStatements(mapOf(istanbul.exit(program as never).fileCoverage), unreachable);
    // Istanbul has just put its table of counts in front, which a kill would lose.
    program.node.body = counted;
    redirectCounters(program, numbering(map, firstCounter));
    program.node.body = program.node.body.flatMap(hoistCounters);
    program.stop();
  };
  const { code } = babel.transformSync(withoutHints(text), {
    configFile: false,
    babelrc: false,
    browserslistConfigFile: false,
    inputSourceMap: false,
    compact: false,
    sourceType: 'unambiguous',
    // As lenient as esbuild, which has already accepted the file.
    parserOpts: {
      // Babel also knows rules that are the type checker's, and types are not checked.
      errorRecovery: true,
      allowReturnOutsideFunction: true,
      plugins: [
        ...(/ts$/i.test(path) ? ['typescript'] : []),
        compilerOptions.experimentalDecorators ? 'decorators-legacy' : 'decorators',
        'decoratorAutoAccessors',
      ],
    },
    plugins: [{ visitor: { Program } }],
    retainLines: true,
    comments: false,
  });
  return { map, text: code };
}

// A comment must not take code out of the count. Lengths are kept.
function withoutHints(text: string): string {
  return text.replace(/(?<=(?:\/\/|\/\*)\s{0,80})istanbul(?=\s+ignore\b)/g, 'Istanbul');
}

/** Istanbul would call every method anonymous. */
function nameMethod({ node, parentPath }: NodePath<T.Method>): void {
  if (node.computed || node.key.type !== 'Identifier') return;
  const owner = parentPath.parentPath.node;
  const prefix = t.isClass(owner) && owner.id ? `${owner.id.name}.` : '';
  const suffix = node.kind === 'get' || node.kind === 'set' ? `.${node.kind}` : '';
  Object.assign(node, { name: prefix + node.key.name + suffix });
}

/** What stands in for a function that did not compile. Istanbul passes over a node with no place. */
function hideStub({ node, parent }: NodePath<T.ExpressionStatement>): void {
  const isHook = (call: T.Node | undefined): boolean =>
    t.isCallExpression(call) && t.matchesPattern(call.callee, `${HOOKS}.broken`);
  const { expression } = node;
  if (!isHook(expression) && !(t.isCallExpression(expression) && isHook(expression.arguments[0])))
    return;
  node.loc = null;
  parent.extra = { ...parent.extra, isStub: true };
}

function mapOf(coverage: unknown): CoverageMap {
  const { path, statementMap, fnMap, branchMap, s, f, b } = coverage as CoverageMap;
  // An `else` that is not written has no place, which JSON and some readers cannot express.
  for (const branch of Object.values(branchMap)) {
    branch.locations = branch.locations.map((arm) => (arm.start.line ? arm : branch.loc));
  }
  return { path, statementMap, fnMap, branchMap, s, f, b };
}

/** From the way to a count in Istanbul's table, such as `b`, 3, 1, to the counter's number. */
function numbering({ s, f, b }: CoverageMap, first: number): Map<string, number> {
  const keys = [
    ...Object.keys(s).map((id) => `s,${id}`),
    ...Object.keys(f).map((id) => `f,${id}`),
    ...Object.entries(b).flatMap(([id, arms]) => arms.map((_, arm) => `b,${id},${arm}`)),
  ];
  return new Map(keys.map((key, index) => [key, first + index]));
}

function redirectCounters(program: NodePath<T.Program>, numbers: Map<string, number>): void {
  const hook = (name: string): T.Expression =>
    t.memberExpression(t.identifier(HOOKS), t.identifier(name));
  const counter = (number: number): T.Expression =>
    t.logicalExpression(
      '||',
      t.memberExpression(hook('reached'), t.numericLiteral(number), true),
      t.callExpression(hook('reach'), [t.numericLiteral(number)]),
    );

  t.traverse(program.node, (node, ancestors) => {
    if (t.isSequenceExpression(node) && isCounter(node.expressions[0])) {
      keepName(node, ancestors.at(-1)?.node);
    }
    if (!isCounter(node)) return;
    const isInStub = ancestors.at(-2)?.node.extra?.isStub === true;
    const number = numbers.get(stepsTo(node.argument).join()) as number;
    // `void` marks it as ours from here on.
    const argument = isInStub ? t.numericLiteral(0) : counter(number);
    Object.assign(node, t.unaryExpression('void', argument));
  });
}

/** Nothing that the student wrote lacks a place. */
function isCounter(node: T.Node | undefined): node is T.UpdateExpression {
  return t.isUpdateExpression(node) && !node.argument.loc;
}

function stepsTo(node: T.Node): (string | number)[] {
  if (!t.isMemberExpression(node)) return [];
  const step = node.property as T.Identifier | T.NumericLiteral;
  return [...stepsTo(node.object), t.isIdentifier(step) ? step.name : step.value];
}

/** In `static Node = (counter, class {})`, the class would no longer be named after its field. */
function keepName(sequence: T.SequenceExpression, parent: T.Node | undefined): void {
  const value = sequence.expressions[1];
  const isAnonymous =
    t.isArrowFunctionExpression(value) ||
    ((t.isFunctionExpression(value) || t.isClassExpression(value)) && !value.id);
  const target =
    (t.isClassProperty(parent) && !parent.computed && parent.key) ||
    (t.isAssignmentPattern(parent) && parent.left) ||
    (t.isVariableDeclarator(parent) && parent.id);
  if (!isAnonymous || !target || !t.isIdentifier(target)) return;
  const holder = t.objectExpression([t.objectProperty(t.identifier(target.name), value)]);
  sequence.expressions[1] = t.memberExpression(holder, t.identifier(target.name));
}

/** The build reads a top-level variable's value to see whether it is a `require`, so that stays bare. */
function hoistCounters(statement: T.Statement): T.Statement[] {
  const declaration = t.isExportNamedDeclaration(statement) ? statement.declaration : statement;
  if (!t.isVariableDeclaration(declaration)) return [statement];
  const counters = declaration.declarations.flatMap((declarator) => {
    const [first, value] = t.isSequenceExpression(declarator.init)
      ? declarator.init.expressions
      : [];
    if (!t.isUnaryExpression(first) || first.argument.loc) return [];
    declarator.init = value;
    return [t.expressionStatement(first)];
  });
  return [...counters, statement];
}
