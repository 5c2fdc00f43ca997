import type { SyntaxNode } from '../../../analysis/tree';
import { effectPiece, variablePiece } from '../../../analysis/excerpt/effects';
import { isImplicit } from '../program';
import { isBlock, isHook, makersIn, makesTests, shareOut } from './mocha';
import type { ExcerptDialect, KnownTest, Piece } from '../../../analysis/excerpt/piece';
import { listOf, piece, testPiece } from '../../../analysis/excerpt/piece';

const CALLED_BY_NAME = /^(constructor|toString|toJSON|valueOf|then|next|return|\[.*)$/s;
const DECLARES = /^(import_statement|export_statement|\w+_declaration)$/;

interface Setting {
  variables: Set<string>;
  makers: Set<string>;
}

export const excerpt: ExcerptDialect = {
  grammar: 'typescript',
  comments: /\/\/.*|\/\*[^]*?\*\//g,

  isWhole: isImplicit,
  pathOfTest: (id) => (JSON.parse(id) as [titles: string[]])[0],

  pieces(root, tests) {
    const variables = new Set(root.descendants.flatMap(boundBy));
    return piecesOf(root, tests, 0, { variables, makers: makersIn(root) });
  },

  receiverOf: ({ role, parent }) => (role === 'property' ? parent?.field('object') : undefined),
  localsOf: (node) =>
    node.type === 'statement_block'
      ? node.children.flatMap(({ children }) => children.flatMap(boundBy))
      : [],
};

function boundBy(node: SyntaxNode): string[] {
  const target = node.type === 'variable_declarator' ? node.field('name') : undefined;
  return (target?.descendants ?? [])
    .filter(({ type }) => type === 'identifier' || type === 'shorthand_property_identifier_pattern')
    .map(({ text }) => text);
}

/** `const test = it(...)` makes a test as it is declared, and a function makes none until it is called. */
function onlyDeclares(node: SyntaxNode): boolean {
  const { children } = node.field('declaration') ?? node;
  const calls = children.some((child) => child.field('value')?.type === 'call_expression');
  return DECLARES.test(node.type) && !calls;
}

function piecesOf(block: SyntaxNode, tests: KnownTest[], depth: number, setting: Setting): Piece[] {
  const isMaker = (node: SyntaxNode): boolean =>
    tests.length > 0 && !onlyDeclares(node) && !isHook(node) && makesTests(node, setting.makers);
  const shares = shareOut(block.children.filter(isMaker), tests, depth);
  return block.children.map((node) => {
    const made = shares.get(node);
    const body = node.descendants.find(({ type }) => type === 'statement_block');
    if (!made) {
      if (!isHook(node) || !body) return declarationPiece(node, setting);
      return piece(node, 'always', [], piecesOf(body, [], depth, setting));
    }
    const isMixed = made.some(({ hidden }) => hidden) && made.some(({ hidden }) => !hidden);
    if (!isMixed || !body || !makesTests(body, setting.makers)) return testPiece(node, made);
    return piece(node, 'always', [], piecesOf(body, made, depth + Number(isBlock(node)), setting));
  });
}

function declarationPiece(node: SyntaxNode, { variables }: Setting): Piece {
  const declaration = node.field('declaration') ?? node;
  const name = declaration.field('name')?.text ?? '';
  if (node.tokens.includes('default')) return piece(node, 'always');

  if (node.type === 'import_statement') {
    const [clause] = node.ofType('import_clause');
    const [first, second] = clause?.children ?? [];
    if (!first || second || first.children.length + Number(first.type === 'identifier') === 0)
      return piece(node, 'always');
    const bound = (item: SyntaxNode): string[] => [item.descendants.at(-1)?.text ?? ''];
    if (first.type !== 'named_imports') return piece(node, 'named', bound(first));
    return listOf(
      node,
      first.children.map((item) => piece(item, 'named', bound(item))),
    );
  }
  if (/^(lexical|variable)_declaration$/.test(declaration.type)) {
    const itemOf = (item: SyntaxNode): Piece => {
      const value = item.field('value');
      if (value?.type === 'class') return piece(item, 'named', boundBy(item), membersOf(value));
      if (/function/.test(value?.type ?? '')) return piece(item, 'named', boundBy(item));
      return variablePiece(item, boundBy(item));
    };
    return listOf(node, declaration.children.map(itemOf));
  }
  if (declaration.type.endsWith('_declaration'))
    return piece(node, 'named', [name], membersOf(declaration));
  return effectPiece(node, variables);
}

function membersOf(declaration: SyntaxNode): Piece[] {
  const body = declaration.field('body');
  if (body?.type !== 'class_body') return [];
  const hasParent = declaration.ofType('class_heritage').length > 0;
  return body.children.map((member) => {
    const name = member.field('name')?.text ?? 'constructor';
    const mayOverride = hasParent && !member.tokens.includes('static');
    const kept = mayOverride || CALLED_BY_NAME.test(name) ? 'always' : 'unless-secret';
    return piece(member, kept, [`.${name}`]);
  });
}
