// A table's rows share one set-up, so some of its statements may be there for hidden rows.

import { parse } from '../../analysis/parser';
import type { SyntaxNode } from '../../analysis/tree';

/** The code with which rows reach into the set-up. */
export interface RowCode {
  call: string;
  /** The expressions of the visible rows. */
  visible: string[];
  /** Those of the hidden rows. */
  hidden: string[];
}

/** A top-level statement of the set-up. */
export interface Statement {
  start: number;
  end: number;
  /** What it asks of the student's code could give a hidden row away. */
  isSecret: boolean;
  /** It is secret, and builds nothing that a visible row names. */
  isHiddenOnly: boolean;
}

const NAME = /^(identifier|shorthand_property_identifier(_pattern)?)$/;

/** For a table that has hidden rows. It follows names, and errs on the side of secrecy. */
export async function statementsOf(setup: string, rows: RowCode): Promise<Statement[]> {
  const tree = await parse('typescript', setup);
  if (!tree || tree.errors.length > 0)
    return [{ start: 0, end: setup.length, isSecret: true, isHiddenOnly: false }];
  const nodes = tree.root.children;
  const declared = new Set(nodes.flatMap(declaredBy));
  const ownNames = (node?: SyntaxNode): string[] =>
    namesIn(node).filter((name) => declared.has(name));
  const namedBy = async (codes: string[]): Promise<string[]> =>
    ownNames((await parse('typescript', codes.map((code) => `(${code}\n);`).join('')))?.root);
  const statements = nodes.map((node) => {
    const [declares, names] = [declaredBy(node), ownNames(node)];
    // `box.add(item)` builds `box`.
    return { node, declares, names, builds: declares.length > 0 ? declares : names.slice(0, 1) };
  });

  // What a visible row names outright is no secret. A function of the set-up's that is called with
  // each row's arguments may pick among objects for all of them.
  const receiver = /^([\w$]+)\.[\w$]+$/.exec(rows.call)?.[1];
  const open = new Set([receiver, ...rows.visible.map((code) => code.trim())]);
  const hiddenCode = rows.hidden.filter((code) => !rows.visible.includes(code));
  const secret = new Set<string>();
  const isSecret = ({ declares, names }: (typeof statements)[number]): boolean =>
    (declares.some((name) => open.has(name)) ? declares : names).some((name) => secret.has(name));
  const closed = (names: string[]): string[] => names.filter((name) => !open.has(name));
  grow(secret, closed(await namedBy([...hiddenCode, rows.call])), () =>
    closed(statements.filter(isSecret).flatMap(({ names }) => names)),
  );

  const needed = new Set<string>();
  const isNeeded = ({ builds }: (typeof statements)[number]): boolean =>
    builds.some((name) => needed.has(name));
  grow(needed, await namedBy([...rows.visible, rows.call]), () =>
    statements.filter(isNeeded).flatMap(({ names }) => names),
  );

  return statements.map((one) => ({
    start: one.node.span.start,
    end: one.node.span.end,
    isSecret: isSecret(one),
    isHiddenOnly: isSecret(one) && !isNeeded(one),
  }));
}

/** The set-up with each statement replaced by what `edit` gives. */
export function edited(
  setup: string,
  statements: Statement[],
  edit: (text: string, statement: Statement) => string,
): string {
  return statements.reduceRight(
    (text, one) =>
      text.slice(0, one.start) + edit(text.slice(one.start, one.end), one) + text.slice(one.end),
    setup,
  );
}

/** Adds `first`, and then what `more` gives until that adds nothing. */
function grow(names: Set<string>, first: string[], more: () => string[]): void {
  for (let added = first; added.some((name) => !names.has(name)); added = more())
    for (const name of added) names.add(name);
}

function declaredBy(statement: SyntaxNode): string[] {
  if (!statement.type.endsWith('_declaration')) return [];
  const name = statement.field('name');
  return name
    ? [name.text]
    : statement.ofType('variable_declarator').flatMap((one) => namesIn(one.field('name')));
}

/** In the order in which they are written. */
function namesIn(node?: SyntaxNode): string[] {
  return (node?.descendants ?? [])
    .filter(({ type }) => NAME.test(type))
    .sort((a, b) => a.span.start - b.span.start)
    .map(({ text }) => text);
}
