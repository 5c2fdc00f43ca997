import type { SyntaxNode } from '../../../analysis/tree';
import { effectPiece, variablePiece } from '../../../analysis/excerpt/effects';
import type { ExcerptDialect, KnownTest, Piece } from '../../../analysis/excerpt/piece';
import {
  classPiece,
  listOf,
  piece,
  testPiece,
  testsOfMethod,
} from '../../../analysis/excerpt/piece';

const TEST = /@([\w.]+\.)?(\w*Test|TestFactory|TestTemplate|Theory)\b/;
const HOOK = /@([\w.]+\.)?(Before|After)\w*/;
const CALLED_BY_NAME = /^(toString|equals|hashCode|setUp|tearDown|suite)$/;
const MARKED = /@(?!Override|SuppressWarnings|SafeVarargs|Deprecated)/;

const nameOf = (node: SyntaxNode | undefined): string => node?.field('name')?.text ?? '';
const modifiersOf = (node: SyntaxNode): string => node.ofType('modifiers')[0]?.text ?? '';
const variablesIn = (node: SyntaxNode): string[] =>
  node.descendants
    .filter(({ type }) =>
      /^(variable_declarator|formal_parameter|enhanced_for_statement)$/.test(type),
    )
    .map(nameOf);

export const excerpt: ExcerptDialect = {
  grammar: 'java',
  comments: /\/\/.*|\/\*[^]*?\*\//g,

  pathOfTest(id) {
    const [, root = '', owner = '', method = ''] = id.split('\t');
    return [...root.split(/[$.]/), ...owner.split(/[$.]/), method];
  },

  pieces(root, tests) {
    const variables = new Set(variablesIn(root));
    return root.children.map((node) => pieceOf(node, tests, variables));
  },

  receiverOf: ({ role, parent }) =>
    role === 'name' || role === 'field' ? parent?.field('object') : undefined,
  localsOf: (node) => (node.type === 'method_declaration' ? variablesIn(node) : []),
};

function pieceOf(node: SyntaxNode, tests: KnownTest[], variables: Set<string>): Piece {
  const inside = (body: SyntaxNode | undefined): Piece[] =>
    (body?.children ?? []).map((child) => pieceOf(child, tests, variables));
  const name = nameOf(node);

  switch (node.type) {
    case 'import_declaration': {
      const imported = /([^.\s]+)\s*;$/.exec(node.text)?.[1] ?? '*';
      return imported === '*' ? piece(node, 'always') : piece(node, 'named', [imported]);
    }
    case 'class_declaration':
      return classPiece(node, name, inside(node.field('body')), tests);
    case 'interface_declaration':
    case 'enum_declaration':
    case 'record_declaration':
    case 'annotation_type_declaration': {
      const members = (node.field('body')?.children ?? []).filter((child) => isTest(child, tests));
      const inner = members.map((child) => pieceOf(child, tests, variables));
      return piece(node, 'named', [name], inner);
    }
    case 'field_declaration':
    case 'local_variable_declaration': {
      if (MARKED.test(modifiersOf(node))) return piece(node, 'always');
      const items = node.fields('declarator');
      return listOf(
        node,
        items.map((item) => variablePiece(item, namesOfMember(node, nameOf(item), tests))),
      );
    }
    case 'static_initializer':
      return piece(node, 'always', [], inside(node.children[0]));
    case 'method_declaration':
      if (isTest(node, tests))
        return testPiece(node, testsOfMethod(tests, nameOf(node.parent?.parent), name));
      if (HOOK.test(modifiersOf(node)) || name === 'setUp')
        return piece(node, 'always', [], inside(node.field('body')));
      return piece(node, keptAsMethod(node, tests), namesOfMember(node, name, tests));
    case 'package_declaration':
    case 'constructor_declaration':
      return piece(node, 'always');
    default:
      return effectPiece(node, variables);
  }
}

function isTest(node: SyntaxNode, tests: KnownTest[]): boolean {
  if (node.type !== 'method_declaration') return false;
  const [owner, name] = [nameOf(node.parent?.parent), nameOf(node)];
  const mayBeInherited = MARKED.test(modifiersOf(node)) || name.startsWith('test');
  const isListed = tests.some(
    ({ path }) => path.at(-1) === name && (mayBeInherited || path.at(-2) === owner),
  );
  // A method that gives a parameterized test its arguments may have the test's own name.
  return TEST.test(modifiersOf(node)) || (isListed && !/\bstatic\b/.test(modifiersOf(node)));
}

function isInTestClass(member: SyntaxNode, tests: KnownTest[]): boolean {
  return member.parent?.children.some((child) => isTest(child, tests)) ?? false;
}

function namesOfMember(member: SyntaxNode, name: string, tests: KnownTest[]): string[] {
  return isInTestClass(member, tests) ? [name] : [name, `.${name}`];
}

function keptAsMethod(node: SyntaxNode, tests: KnownTest[]): Piece['kept'] {
  const modifiers = modifiersOf(node);
  const owner = node.parent?.parent;
  if (modifiers.includes('@Override') || MARKED.test(modifiers)) return 'always';
  if (CALLED_BY_NAME.test(nameOf(node))) return 'always';
  if (/\b(static|private)\b/.test(modifiers) || isInTestClass(node, tests)) return 'named';
  return owner?.field('superclass') || owner?.field('interfaces') ? 'always' : 'unless-secret';
}
