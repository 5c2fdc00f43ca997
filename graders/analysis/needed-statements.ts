import {
  changedBy,
  type Effects,
  isChange,
  isIteration,
  isProgramName,
  type Mention,
  type Unit,
} from './effects';
import { append } from './lists';
import type { Binding } from './scope';
import type { Statement, TopLevel } from './statements';
import type { SyntaxNode } from './tree';

/** The statements that must run, and the top-level names that those depend on. */
export function neededStatements(
  statements: Statement[],
  units: Map<Unit, Mention[]>,
  effects: Effects,
  language: TopLevel,
): { kept: Set<Statement>; needed: Set<Binding> } {
  const kept = new Set<Statement>();
  const pending: Binding[] = [];
  const shapers = new Map<Binding, Statement[]>();
  const hold = (statement: Statement): void => {
    if (kept.has(statement)) return;
    kept.add(statement);
    for (const { target } of statement.mentions) if (target.binding) pending.push(target.binding);
  };
  for (const statement of statements) {
    const { file, mentions } = statement;
    for (const binding of shapedBy(statement, units, effects)) append(shapers, binding, statement);
    if (mustStay(statement, effects, language) && !isProgramFunction(statement, effects))
      hold(statement);
    for (const {
      target: { binding },
    } of mentions) {
      if (binding?.scope.kind === 'file' && binding.scope !== file.survey.scope)
        pending.push(binding);
    }
    if (isDamaged(statement)) {
      for (const word of statement.node.text.match(/[\p{L}\p{N}_$]+/gu) ?? []) {
        const binding = file.survey.scope.bindings.get(word);
        if (binding) pending.push(binding);
      }
    }
  }
  const needed = new Set<Binding>();
  for (let binding = pending.pop(); binding; binding = pending.pop()) {
    if (needed.has(binding)) continue;
    needed.add(binding);
    for (const statement of shapers.get(binding) ?? []) hold(statement);
  }
  for (const statement of statements)
    if (isProgramFunction(statement, effects)) kept.add(statement);
  return { kept, needed };
}

function mustStay(statement: Statement, effects: Effects, language: TopLevel): boolean {
  const { node, mentions, immediate } = statement;
  if (language.isDefinition(node) || language.guardedBlock(node) || isDamaged(statement))
    return true;
  if (effects.has(node, 'initialises') || immediate.some(({ effect }) => effect === 'setup'))
    return true;
  const defines = immediate.some(isDefining) || isMethodAlias(statement, effects);
  // An object that holds functions may be what the exercise calls.
  const holdsFunctions = mentions.length > immediate.length && !isActive(node, effects);
  return defines || holdsFunctions;
}

/** It imports or defines a top-level name, or sets a member of a class or of a library. */
function isDefining({ how, importing, effect, root, place, target }: Mention): boolean {
  if (how !== 'assign') return false;
  if (importing) return place.scope.find(root!)?.scope.kind === 'file';
  if (target.library !== undefined) return target.members.length > 0 && !effect;
  return target.binding?.scope.kind === 'file' && target.binding.kind !== 'variable';
}

/** It gives a method its own name at the top level, where the exercise may call it. */
function isMethodAlias({ node, immediate }: Statement, effects: Effects): boolean {
  const name = immediate.find(({ how }) => how === 'assign')?.root;
  const isAlias = (mention: Mention): boolean =>
    mention.members.at(-1) === name && effects.takesMethod(mention);
  return !effects.has(node, 'input', 'output') && immediate.some(isAlias);
}

/** A `main` or `demo` function is kept, but its variables are needed only if it is. */
function isProgramFunction({ node, immediate }: Statement, effects: Effects): boolean {
  const [only] = immediate;
  const routine = immediate.length === 1 && only?.how === 'assign' && only.target.binding?.routine;
  if (!routine || node.type === 'export_statement' || !isProgramName(routine.name)) return false;
  return effects.has(routine, 'input', 'output', 'outside');
}

/** Near a syntax error, what looks like a top-level statement may be part of a function. */
function isDamaged({ node, file }: Statement): boolean {
  const { errors } = file.survey.tree;
  const { line, endLine } = node.span;
  if (errors.length === 0) return false;
  if (errors.length > 100 || node.isIndented) return true;
  return errors.some((error) => error.line <= endLine && error.endLine >= line);
}

/** The names whose values a statement gives or may change. */
function shapedBy(
  { immediate }: Statement,
  units: Map<Unit, Mention[]>,
  effects: Effects,
): Binding[] {
  const reads = new Map(immediate.map((mention) => [mention.node, mention]));
  return immediate.flatMap((mention) => {
    const { target, discarded, effect, node } = mention;
    if (isChange(mention)) return changedBy(mention);
    if (!discarded || effect || effects.isConsole(target.binding)) return [];
    const callees = effects.calledBy(mention);
    if (callees.some((callee) => effects.has(callee, 'input') || isProgramName(callee.name)))
      return [];
    if (target.binding?.kind === 'variable') return isIteration(mention) ? [] : changedBy(mention);

    // As in `shuffle(deck)`, and `fill(table)` where `fill` changes an object that it was given.
    const args = node.field('arguments')?.children ?? [];
    const fills = callees.some((callee) =>
      units.get(callee)?.some((inner) => isChange(inner) && inner.target.members.length > 0),
    );
    const changed = target.library === undefined ? (fills ? args : []) : args.slice(0, 1);
    return changed.flatMap((argument) => reads.get(argument)?.target.binding ?? []);
  });
}

export function isActive(node: SyntaxNode, effects: Effects): boolean {
  return effects.has(node, 'input', 'output', 'outside', 'constructs');
}
