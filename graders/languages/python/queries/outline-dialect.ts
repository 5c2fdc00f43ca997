import { type ChainSyntax, dottedName, readChain, referToChain } from '../../../analysis/chains';
import { parse } from '../../../analysis/parser';
import type { Binding, Routine } from '../../../analysis/scope';
import {
  type Dialect,
  forTypes,
  type Handler,
  ignore,
  memberNamed,
  type Place,
  referToKeyword,
  type Survey,
} from '../../../analysis/survey';
import type { SyntaxNode, SyntaxTree } from '../../../analysis/tree';

export async function parsePython(text: string): Promise<SyntaxTree | undefined> {
  // The grammar's lexer looks past a whole run of comment lines at each one of them, which is
  // quadratic where a student has commented out a long block.
  const tree = await parse('python', text, text.replace(TOKENS, blankComment));
  if (!tree || tree.errors.length === 0) return tree;
  // Nested quotes in an f-string can mislead both disguises, so the text as it is comes last.
  for (const other of [joinBracketedLines(text), text]) {
    const retried = await parse('python', text, other);
    if (retried?.errors.length === 0) return retried;
  }
  return tree;
}

const TOKENS =
  /#[^\r\n]*|("""|''')(?:\\[^]|[^\\])*?(?:\1|$)|(["'])(?:\\\r?[^]|[^\\\r\n])*?(?:\2|(?=[\r\n])|$)|\\?\r?\n|[()[\]{}]/g;

function blankComment(token: string): string {
  return token.startsWith('#') ? ' '.repeat(token.length) : token;
}

/** Inside brackets Python ignores indentation, but the grammar takes a dedent for a block's end. */
function joinBracketedLines(text: string): string {
  let depth = 0;
  return text.replace(TOKENS, (token) => {
    if ('([{'.includes(token)) depth++;
    else if (')]}'.includes(token)) depth--;
    else if (depth > 0 && !/^["']/.test(token)) return ' '.repeat(token.length);
    return blankComment(token);
  });
}

const CHAINS: ChainSyntax = {
  names: ['identifier'],
  members: ['attribute'],
  indexes: ['subscript'],
  wrappers: ['parenthesized_expression'],
};

const SELVES = ['self', 'cls'];
const ALIASES = new Map([
  ['__str__', 'toString'],
  ['__eq__', 'equals'],
  ['__hash__', 'hashCode'],
]);

// A star import is not taken to replace these.
const BUILTINS = new Set(
  `abs all any ascii assert bin bool bytearray bytes callable chr classmethod complex dict dir divmod
  enumerate eval exec exit filter float format frozenset getattr globals hasattr hash hex id input
  int isinstance issubclass iter len list locals map max min next object oct open ord pow print
  property quit range repr reversed round set setattr slice sorted staticmethod str sum super tuple
  type vars zip Exception NotImplemented StopIteration SystemExit`.split(/\s+/),
);

const importStatement: Handler = (node, at, survey) => {
  const from = node.field('module_name')?.text.match(/[^.\s]+/g) ?? [];
  if (node.ofType('wildcard_import').length > 0) {
    survey.wildcards.push(from.join('.'));
    survey.imports.add(from.at(-1) ?? '');
  }
  for (const item of node.fields('name')) {
    const path = (item.field('name') ?? item).children.map(({ text }) => text);
    const alias = item.field('alias')?.text;
    const full = [...from, ...path];
    for (const part of full) survey.imports.add(part);
    const target = alias === undefined && from.length === 0 ? path.slice(0, 1) : full;
    const module = from.at(-1) ?? target.at(-1);
    survey.bind(item, at, { name: alias ?? path[0] ?? '', kind: 'import', target, module });
  }
};

const classDefinition: Handler = (node, at, survey) => {
  const name = node.field('name');
  if (!name) return survey.visit(node.children, at);
  survey.bind(name, at, { kind: 'class' });
  const bases = node.field('superclasses');
  const parents = (bases?.children ?? []).map((base) => dottedName(base, CHAINS));
  const inside = survey.enterClass(name.text, name, at, parents);
  survey.visit(bases, inside);
  survey.visit(node.field('body'), { ...inside, scope: at.scope.open('sealed') });
};

function defineRoutine(name: SyntaxNode, node: SyntaxNode, at: Place, survey: Survey): void {
  const owner = at.scope.kind === 'sealed' ? at.owner : undefined;
  const routine = { name: name.text, owner };
  const alias = ALIASES.get(name.text);
  const member = { ...memberNamed(name), ...(alias && { alias }) };
  if (owner)
    (/^__(init|new|post_init)__$/.test(name.text) ? owner.constructors : owner.methods).push(
      member,
    );
  else if (at.scope.kind === 'file') survey.functions.push(member);
  survey.bind(name, at, { kind: 'function', routine });
  readRoutine(routine, node, at, survey);
}

function readRoutine(routine: Routine, node: SyntaxNode, at: Place, survey: Survey): void {
  const inside = survey.enterRoutine(routine, at);
  // Defaults and annotations are evaluated in the scope around the function.
  const around = { ...inside, scope: at.scope };
  for (const parameter of node.field('parameters')?.children ?? []) {
    const plain = parameter.type === 'identifier' || parameter.type.endsWith('_pattern');
    assignTo(plain ? parameter : parameter.children[0], inside, survey);
    if (!plain) survey.visit(parameter.children.slice(1), around);
  }
  survey.visit(node.field('return_type'), around);
  survey.visit(node.field('body'), inside);
}

function assignTo(
  target: SyntaxNode | undefined,
  at: Place,
  survey: Survey,
  details: Pick<Binding, 'type'> = {},
): void {
  const pending = target ? [target] : [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.type === 'identifier') {
      survey.bind(node, at, node === target ? details : {});
      if (at.scope.kind === 'sealed') at.owner?.fields.push(memberNamed(node));
    } else if (node.type === 'attribute' || node.type === 'subscript') {
      const chain = readChain(node, CHAINS);
      if (
        SELVES.includes(chain.root ?? '') &&
        chain.members.length === 1 &&
        node.type === 'attribute'
      ) {
        at.owner?.fields.push(memberNamed(node.children.at(-1)!));
      }
      referToChain(chain, { how: 'assign', node }, at, survey);
    } else {
      for (const child of node.children) pending.push(child);
    }
  }
}

const assignment: Handler = (node, at, survey) => {
  const left = node.field('left');
  const right = node.field('right');
  if (left?.type === 'identifier' && right?.type === 'lambda') {
    survey.constructs.push({ name: 'lambda', node: right, place: at });
    return defineRoutine(left, right, at, survey);
  }
  const callee = right?.type === 'call' ? dottedName(right.field('function'), CHAINS) : undefined;
  const type = /^\p{Lu}/u.test(callee?.at(-1) ?? '') ? callee : undefined;
  assignTo(left, at, survey, { type });
  survey.visit(node.without('left'), at);
};

const loopHead: Handler = (node, at, survey) => {
  assignTo(node.field('left'), at, survey);
  survey.visit(node.without('left'), at);
};

const comprehension: Handler = (node, at, survey) => {
  const inside = { ...at, scope: at.scope.open('block') };
  const [first] = node.ofType('for_in_clause');
  // Only the first iterable is evaluated outside, where a class's names are still visible.
  assignTo(first?.field('left'), inside, survey);
  survey.visit(first?.without('left'), at);
  survey.visit(
    node.children.filter((child) => child !== first),
    inside,
  );
};

const outerNames: Handler = (node, at, survey) => {
  const outer = node.type === 'global_statement' ? survey.scope : at.scope.parent;
  if (!outer || outer === at.scope) return;
  for (const { text } of node.children) {
    if (node.type === 'global_statement') at.scope.delegated.set(text, outer);
    else at.scope.delegated.set(text, outer.find(text)?.scope ?? outer);
  }
};

const COMPREHENSIONS = [
  'list_comprehension',
  'set_comprehension',
  'dictionary_comprehension',
  'generator_expression',
];

export const PYTHON: Dialect = {
  handlers: {
    ...forTypes(['import_statement', 'import_from_statement'], importStatement),
    ...forTypes(['global_statement', 'nonlocal_statement'], outerNames),
    ...forTypes(['for_statement', 'for_in_clause'], loopHead),
    ...forTypes(COMPREHENSIONS, comprehension),
    ...forTypes(['identifier', 'attribute'], (node, at, survey) =>
      referToChain(readChain(node, CHAINS), { how: 'read', node }, at, survey),
    ),
    ...forTypes(['as_pattern_target', 'splat_pattern', 'delete_statement'], (node, at, survey) =>
      assignTo(node, at, survey),
    ),
    ...forTypes(['keyword_argument', 'keyword_pattern'], (node, at, survey) =>
      survey.visit(node.children.slice(1), at),
    ),
    future_import_statement: ignore,
    assert_statement: referToKeyword('assert'),
    class_definition: classDefinition,
    assignment,
    augmented_assignment(node, at, survey) {
      assignTo(node.field('left'), at, survey);
      survey.visit(node.children, at);
    },
    function_definition(node, at, survey) {
      const name = node.field('name');
      if (name) defineRoutine(name, node, at, survey);
    },
    lambda(node, at, survey) {
      readRoutine(
        { runsWith: node.parent?.type === 'pair' ? undefined : at.routine },
        node,
        at,
        survey,
      );
    },
    named_expression(node, at, survey) {
      assignTo(node.field('name'), { ...at, scope: at.scope.hoisted }, survey);
      survey.visit(node.field('value'), at);
    },
    // Outside imports, this stands only in a `case`, where a lone name captures the value.
    dotted_name(node, at, survey) {
      const [root, ...members] = node.children.map(({ text }) => text);
      if (members.length === 0 && node.parent?.type !== 'class_pattern') assignTo(node, at, survey);
      else survey.refer({ root, members, how: 'read', node, place: at });
    },
    call(node, at, survey) {
      const callee = node.field('function');
      const args = node.field('arguments');
      if (callee) {
        const chain = readChain(callee, CHAINS);
        if (chain.head.field('function')?.text === 'super') chain.root = 'super';
        referToChain(chain, { how: 'call', node, args: args?.children.length }, at, survey);
      }
      survey.visit(args, at);
    },
  },
  constructs: {
    ...Object.fromEntries(COMPREHENSIONS.map((type) => [type, ['comprehension', 'for', 'loop']])),
    for_statement: ['for', 'loop'],
    while_statement: ['while', 'loop'],
    break_statement: ['break'],
    continue_statement: ['continue'],
    if_statement: ['if'],
    conditional_expression: ['ternary'],
    match_statement: ['switch'],
    lambda: ['lambda'],
    try_statement: ['try'],
    raise_statement: ['throw'],
  },
  selves: SELVES,
  bareMethods: false,
  compilerChecksOnlySyntax: true,
  packagesOf: ({ root }, wildcards) =>
    BUILTINS.has(root) || /^__|Error$/.test(root) ? 'built-in' : wildcards,
};
