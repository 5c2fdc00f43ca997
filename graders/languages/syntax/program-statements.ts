import type { TextFile } from '../../model/exercise';
import {
  changedBy,
  Effects,
  isChange,
  isIteration,
  isProgramName,
  isRoutine,
  type LibraryEffect,
  type Mention,
  type Unit,
  unitOf,
} from './effects';
import { append } from './lists';
import type { Binding, Routine } from './scope';
import { type Dialect, Survey } from './survey';
import { type SurveyedFile, Targets } from './targets';
import type { Span, SyntaxNode, SyntaxTree } from './tree';

export type { Span };

/** What the analysis must know about a language's top level. */
export interface TopLevel {
  dialect: Dialect;
  parse(text: string): Promise<SyntaxTree | undefined>;
  /** Imports, declarations, exports and bare throws: a library runs them whatever they do. */
  isDefinition(statement: SyntaxNode): boolean;
  /** The block that runs only in the main program, if the statement is such a guard. */
  guardedBlock(statement: SyntaxNode): SyntaxNode | undefined;
  /** By the dotted name of something in a library. The first match counts. */
  effects: [RegExp, LibraryEffect][];
  /** Whether a file sees a module's names without importing each. */
  seesAllOf(module: string, survey: Survey): boolean;
}

interface Statement {
  node: SyntaxNode;
  file: SurveyedFile;
  /** Everything written inside it. */
  mentions: Mention[];
  /** Those that run with it, and not later in a function that it defines. */
  immediate: Mention[];
}

/**
 * By path, the unguarded top-level statements that are a demo or a main program. Whatever the
 * definitions may need is kept: running a demo by mistake is the smaller harm.
 */
export async function findProgramStatements(
  texts: TextFile[],
  language: TopLevel,
): Promise<Map<string, Span[]>> {
  const files: SurveyedFile[] = [];
  for (const { path, text } of texts) {
    const tree = await language.parse(text);
    if (tree) files.push({ path, survey: new Survey(tree, language.dialect) });
  }
  const targets = new Targets(files, language.seesAllOf);
  const units = new Map<Unit, Mention[]>();
  const statements = files.flatMap((file) => statementsOf(file, targets, language, units));
  const effects = new Effects(units, targets);
  const { kept, needed } = keep(statements, units, effects, language);

  const spans = new Map<string, Span[]>(texts.map(({ path }) => [path, []]));
  const free = statements.filter((statement) => !kept.has(statement));
  const program = programAmong(free, needed, effects);
  for (const { file, node } of free.filter((statement) => program.has(statement))) {
    append(spans, file.path, node.span);
  }
  return spans;
}

function statementsOf(
  file: SurveyedFile,
  targets: Targets,
  language: TopLevel,
  units: Map<Unit, Mention[]>,
): Statement[] {
  const { survey } = file;
  // A routine is recorded after the one around it, so one pass resolves nested callbacks.
  const hosts = new Map<Routine, Unit>();
  for (const routine of survey.routines) {
    const host = routine.runsWith;
    if (host) hosts.set(routine, (isRoutine(host) && hosts.get(host)) || host);
  }
  for (const { root, members, how, node, place } of survey.references) {
    // In sloppy JavaScript, assigning to an undeclared name makes a global.
    if (how === 'assign' && root && members.length === 0 && !place.scope.find(root)) {
      survey.scope.declare({ name: root, kind: 'variable', line: node.span.line });
    }
  }
  const written = new Map<SyntaxNode, Mention[]>();
  const guards = new Map(
    survey.tree.root.children.map((node) => [node, language.guardedBlock(node)?.span]),
  );
  for (const reference of survey.references) {
    const { node, place, how, root, members } = reference;
    const guarded = guards.get(place.statement);
    if (guarded && node.span.start >= guarded.start && node.span.end <= guarded.end) continue;
    const importing =
      how === 'assign' && members.length === 0 && place.scope.find(root ?? '')?.target;
    const target = targets.of(reference, survey);
    const library = importing || how === 'type' ? undefined : target.library;
    const effect = language.effects.find(([pattern]) => library && pattern.test(library))?.[1];
    const mention = {
      ...reference,
      target,
      effect,
      discarded: how === 'call' && isDiscarded(node),
    };
    append(written, place.statement, mention);
    append(units, unitOf(reference, hosts), mention);
  }
  return survey.tree.root.children.map((node) => ({
    node,
    file,
    mentions: written.get(node) ?? [],
    immediate: units.get(node) ?? [],
  }));
}

/** Also true for the first call of `table.get(key).push(value)`. */
function isDiscarded(call: SyntaxNode): boolean {
  let node = call;
  for (let step = 0; step < 8 && node.parent; step++, node = node.parent) {
    if (node.parent.type === 'expression_statement') return true;
    if (node.parent.type === 'arrow_function') return node.parent.parent?.type === 'arguments';
    const carriesOn = /^(await|call|attribute|member|subscript|non_null|parenthesized)/.test(
      node.parent.type,
    );
    if (!carriesOn || node.parent.children[0] !== node) break;
  }
  return false;
}

/** The statements that must run, and the top-level names that those depend on. */
function keep(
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
  const defines = immediate.some(({ how, target: { binding, members, library }, effect }) => {
    if (how !== 'assign') return false;
    if (library !== undefined) return members.length > 0 && !effect;
    return binding?.scope.kind === 'file' && binding.kind !== 'variable';
  });
  // An object that holds functions may be what the exercise calls.
  const holdsFunctions = mentions.length > immediate.length && !isActive(node, effects);
  return defines || holdsFunctions;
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

function isActive(node: SyntaxNode, effects: Effects): boolean {
  return effects.has(node, 'input', 'output', 'outside', 'constructs');
}

/** Those that act, with those that share a variable with them and so cannot run or need not. */
function programAmong(
  statements: Statement[],
  needed: Set<Binding>,
  effects: Effects,
): Set<Statement> {
  const variablesOf = ({ mentions }: Statement): Binding[] =>
    mentions.flatMap(({ how, target: { binding } }) =>
      binding && !needed.has(binding) && binding.kind === 'variable' && how !== 'type'
        ? binding
        : [],
    );
  const users = new Map<Binding, Statement[]>();
  for (const statement of statements) {
    for (const variable of new Set(variablesOf(statement))) append(users, variable, statement);
  }
  const program = new Set(statements.filter(({ node }) => isActive(node, effects)));
  // A set's iterator also visits what is added on the way.
  for (const statement of program) {
    for (const variable of variablesOf(statement)) {
      const others = (users.get(variable) ?? []).filter((other) => {
        const later = other.node.span.start > statement.node.span.start;
        const feedsIt = other.immediate.some((mention) => effects.calledBy(mention).length > 0);
        if (later || feedsIt) program.add(other);
        return !program.has(other);
      });
      users.set(variable, others);
    }
  }
  return program;
}
