import { isRoutine, type LibraryEffect, type Mention, type Unit, unitOf } from './effects';
import { append } from './lists';
import type { Routine } from './scope';
import type { Dialect, Survey } from './survey';
import type { SurveyedFile, Targets } from './targets';
import type { SyntaxNode, SyntaxTree } from './tree';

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

export interface Statement {
  node: SyntaxNode;
  file: SurveyedFile;
  /** Everything written inside it. */
  mentions: Mention[];
  /** Those that run with it, and not later in a function that it defines. */
  immediate: Mention[];
}

/** A file's top-level statements. What each of its units mentions is added to `units`. */
export function statementsOf(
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
      how === 'assign' && members.length === 0 && place.scope.find(root ?? '')?.kind === 'import';
    const target = targets.of(reference, survey);
    const library = importing || how === 'type' ? undefined : target.library;
    const effect = language.effects.find(([pattern]) => library && pattern.test(library))?.[1];
    const mention = {
      ...reference,
      target,
      effect,
      importing,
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
