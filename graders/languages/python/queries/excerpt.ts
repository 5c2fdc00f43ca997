import type { SyntaxNode } from '../../../analysis/tree';
import { effectPiece, variablePiece } from '../../../analysis/excerpt/effects';
import { wordsIn } from '../../../analysis/excerpt/mentions';
import type { ExcerptDialect, KnownTest, Piece } from '../../../analysis/excerpt/piece';
import {
  classPiece,
  listOf,
  piece,
  testPiece,
  testsOfMethod,
} from '../../../analysis/excerpt/piece';

const HOOK = /^(async)?(set_?up|tear_?down)|^pytest_/i;
const READ_BY_NAME = /^(pytest\w+|__\w+__|maxDiff)$/;
const BRANCHES = /^(if|try|with)_statement$/;
const ASSIGNED = /^(?:(?:self|cls)\.)?([\p{L}\p{N}_]+)$/u;

export const excerpt: ExcerptDialect = {
  grammar: 'python',
  comments: /#.*/g,
  emptyBlock: 'pass',
  implicitFiles: ['conftest.py', '__init__.py'],

  pathOfTest: (id) => (JSON.parse(id) as [name: string])[0].replace(/\[[^]*/, '').split('::'),

  pieces(root, tests) {
    const variables = new Set(root.descendants.flatMap(assignedBy));
    return root.children.map((node) => pieceOf(node, undefined, tests, variables));
  },

  receiverOf: ({ role, parent }) => (role === 'attribute' ? parent?.field('object') : undefined),
  // Parameters are not among them, since pytest fills those from the fixtures that they name.
  localsOf: (node) =>
    node.type === 'function_definition' && !/^\s*global\s/m.test(node.text)
      ? node.descendants
          .filter((each) => each.field('left')?.type === 'identifier')
          .flatMap(assignedBy)
      : [],
};

function assignedBy(node: SyntaxNode): string[] {
  const target = /^(assignment|for_statement)$/.test(node.type) ? node.field('left') : undefined;
  if (!target) return [];
  const targets = /pattern/.test(target.type) ? target.children : [target];
  return targets.flatMap(({ text }) => ASSIGNED.exec(text)?.[1] ?? []);
}

/** The arguments that `metafunc.parametrize` fills, if the node is such a call. */
function parametersFilledBy(node: SyntaxNode): string[] {
  if (node.type !== 'call' || !node.field('function')?.text.endsWith('.parametrize')) return [];
  const names = node.field('arguments')?.children[0];
  return (names?.descendants ?? [])
    .filter(({ type }) => type === 'string_content')
    .flatMap(({ text }) => wordsIn(text));
}

function holdsTestCode(node: SyntaxNode): boolean {
  return node.descendants.some(
    (each) => each.type.endsWith('_definition') || parametersFilledBy(each).length > 0,
  );
}

/** Those of every branch. */
function statementsOf(node: SyntaxNode): SyntaxNode[] {
  return node.children.flatMap((child) => {
    if (child.type === 'block') return child.children;
    return child.type.endsWith('_clause') ? statementsOf(child) : [];
  });
}

/** `owner` is the class whose body the statement stands in. */
function pieceOf(
  node: SyntaxNode,
  owner: SyntaxNode | undefined,
  tests: KnownTest[],
  variables: Set<string>,
): Piece {
  const definition = node.field('definition') ?? node;
  const name = definition.field('name')?.text ?? '';
  const ownerName = owner?.field('name')?.text ?? '';
  const inside = (inClass?: SyntaxNode): Piece[] =>
    (definition.field('body')?.children ?? []).map((child) =>
      pieceOf(child, inClass, tests, variables),
    );
  const isOfTests = tests.some(({ path }) => path.includes(ownerName));
  const spellings = (word: string): string[] => (owner && !isOfTests ? [word, `.${word}`] : [word]);

  switch (definition.type) {
    case 'import_statement':
    case 'import_from_statement': {
      const bound = (item: SyntaxNode): string =>
        (item.field('alias') ?? item.children[0] ?? item).text;
      const items = node.fields('name').map((item) => piece(item, 'named', [bound(item)]));
      return items.length > 0 ? listOf(node, items) : piece(node, 'always');
    }
    case 'class_definition':
      return classPiece(node, name, inside(definition), tests);
    case 'function_definition': {
      const decorators = node
        .ofType('decorator')
        .map(({ text }) => text)
        .join();
      const made = testsOfMethod(tests, ownerName, name);
      const isFixture = /\bfixture\b/.test(decorators);
      if (!isFixture && tests.length > 0 && (made.length > 0 || name.startsWith('test')))
        return testPiece(node, made);
      if (HOOK.test(name) || /autouse\s*=\s*True/.test(decorators))
        return piece(node, 'always', [], inside());
      const alias = /\bname\s*=\s*['"](\w+)/.exec(decorators)?.[1];
      if (!owner || isOfTests || isFixture) return piece(node, 'named', [name, alias ?? name]);
      const mayOverride = READ_BY_NAME.test(name) || owner.field('superclasses') !== undefined;
      return piece(node, mayOverride ? 'always' : 'unless-secret', spellings(name));
    }
    case 'expression_statement': {
      const [expression = node] = node.children;
      // A docstring may tell of anything in the file.
      if (expression.type === 'string') return piece(node, 'named');
      const assigned = assignedBy(expression);
      if (assigned.some((word) => READ_BY_NAME.test(word))) return piece(node, 'always');
      // As in `test_big = make_test(99)`.
      const made = tests.filter(({ path }) =>
        path.some(
          (word, index) => assigned.includes(word) && (path[index - 1] ?? '') === ownerName,
        ),
      );
      if (made.length > 0) return testPiece(node, made);
      const filled = parametersFilledBy(expression);
      if (filled.length > 0) return piece(node, 'unless-secret', filled);
      if (assigned.length === 0) return effectPiece(node, variables);
      return variablePiece(node, assigned.flatMap(spellings));
    }
    default: {
      const isForProgram = /^__name__\s*==/.test(node.field('condition')?.text ?? '');
      if (isForProgram && !node.field('alternative')) return piece(node, 'named');
      if (!BRANCHES.test(node.type) || !holdsTestCode(node)) return effectPiece(node, variables);
      const inner = statementsOf(node).map((child) => pieceOf(child, owner, tests, variables));
      return piece(node, 'always', [], inner);
    }
  }
}
