// C and C++, both read by the grammar of C++.

import { type Chain, INDEX } from '../../../analysis/chains';
import type { ClassOutline, Outline } from '../../../analysis/outline';
import { parse } from '../../../analysis/parser';
import { forTypes, ignore, memberNamed, openBlock } from '../../../analysis/survey';
import type { Dialect, Handler, Place, Reference } from '../../../analysis/survey';
import type { SyntaxNode } from '../../../analysis/tree';
import { outlineOf } from '../../../analysis/uses';
import { stemOf } from '../../../model/paths';

/** C may use these as names. */
const CPP_KEYWORDS =
  /\b(new|delete|class|this|template|typename|namespace|using|try|catch|throw|operator|friend|virtual|explicit|public|private|protected|mutable|concept|requires)\b/g;
const NAME = /^((field_|type_|namespace_)?identifier|this|destructor_name|operator_name)$/;
const TEMPLATE = /^template_(function|type|method)$/;
const LITERAL_OR_COMMENT = /"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\[^])*'|\/\/.*|\/\*[^]*?\*\//g;
/** The constructs that a word in a macro stands for. */
const MACRO_WORDS = new Map([
  ...['for', 'while'].map((word): [string, string[]] => [word, [word, 'loop']]),
  ...['if', 'switch', 'break', 'continue', 'try', 'throw'].map((word): [string, string[]] => [
    word,
    [word],
  ]),
]);

export async function outline(path: string, text: string, isCpp: boolean): Promise<Outline> {
  const disguised = isCpp ? text : text.replace(CPP_KEYWORDS, (word) => word.toUpperCase());
  const found = outlineOf(path, await parse('cpp', text, disguised), isCpp ? CPP : C);
  const isDeclaredHere = (name: string): boolean => found.classes.some((one) => one.name === name);
  const owners = new Set(found.uses.flatMap(({ inClass }) => inClass ?? []));
  return { ...found, continues: [...owners].filter((name) => !isDeclaredHere(name)) };
}

/** `a::b.c->d[i]` as a chain. */
function chainOf(start: SyntaxNode): Chain {
  const names: string[] = [];
  const inner: SyntaxNode[] = [];
  let hasRoot = true;
  for (const waiting = [start]; waiting.length > 0;) {
    const node = waiting.pop()!;
    const [first, ...rest] = node.children;
    if (NAME.test(node.type)) {
      names.push(node.text);
    } else if (node.type === 'qualified_identifier' || node.type === 'field_expression') {
      waiting.push(...node.children.toReversed());
    } else if (first && node.type === 'subscript_argument_list') {
      names.push(INDEX);
      inner.push(node);
    } else if (first && node.type === 'subscript_expression') {
      waiting.push(...node.children.toReversed());
    } else if (first && (TEMPLATE.test(node.type) || node.type === 'parenthesized_expression')) {
      waiting.push(first);
      inner.push(...rest);
    } else {
      hasRoot &&= names.length > 0;
      inner.push(node);
    }
  }
  return hasRoot ? { root: names[0], members: names.slice(1), inner } : { members: names, inner };
}

function namesOf(node: SyntaxNode | undefined): string[] | undefined {
  const chain =
    node &&
    chainOf(node.field('name') && node.type.endsWith('_specifier') ? node.field('name')! : node);
  return chain?.root === undefined ? undefined : [chain.root, ...chain.members];
}

/** The name inside a declarator, the function that it declares if any, and its sizes and initial value. */
function unwrap(declarator: SyntaxNode): {
  name?: SyntaxNode;
  parameters?: SyntaxNode;
  rest: SyntaxNode[];
} {
  const rest: SyntaxNode[] = [];
  let node: SyntaxNode | undefined = declarator;
  while (node?.type.endsWith('declarator')) {
    const inner: SyntaxNode | undefined =
      node.field('declarator') ?? node.children.find(({ role }) => !role);
    for (const role of ['value', 'size']) rest.push(...node.fields(role));
    node = inner;
  }
  // In `int (*f)(int)`, the name is a variable's.
  const holder = node?.parent?.type === 'function_declarator' ? node.parent : undefined;
  return { name: node, parameters: holder?.field('parameters'), rest };
}

function addMethod(owner: ClassOutline, name: SyntaxNode): void {
  const isConstructor = name.text.replace('~', '') === owner.name;
  (isConstructor ? owner.constructors : owner.methods).push(memberNamed(name));
}

const functionDefinition: Handler = (node, at) => {
  const { name: written, parameters } = unwrap(node.field('declarator') ?? node);
  const [name, className] = namesOf(written)?.toReversed() ?? [];
  if (!written || name === undefined) return at.visit(node.without('declarator'));
  let place = at;
  if (className !== undefined) {
    const members = { constructors: [], methods: [], fields: [] };
    const owner = {
      name: className,
      line: node.span.line,
      topLevel: true,
      parents: [],
      ...members,
    };
    place = at.with({ owner, inClass: className });
  } else if (at.owner && !at.routine) {
    addMethod(at.owner, written);
  } else {
    at.survey.functions.push({ name, line: written.span.line });
    at.bind(written, { name, kind: 'function', scope: at.survey.scope });
  }
  const declared = parameters?.children.filter(({ text }) => text !== 'void');
  const isFixed = declared?.every(({ type }) => type === 'parameter_declaration');
  const arity = isFixed && !parameters?.tokens.includes('...') ? declared?.length : undefined;
  const body = place.enterRoutine({ name, owner: place.owner, arity });
  body.visit([parameters ?? [], node.without('declarator')].flat());
};

/** A prototype binds nothing, or declaring `strlen` would make it the student's own. */
const declaration: Handler = (node, at) => {
  const type = namesOf(node.field('type'));
  const isMember = at.owner && !at.routine;
  for (const declarator of node.fields('declarator')) {
    const { name, parameters, rest } = unwrap(declarator);
    const isDefinedElsewhere = node.ofType('storage_class_specifier')[0]?.text === 'extern';
    // Inside a function, `Stack s(size)` reads as a prototype.
    if (name && parameters && !(at.routine && type)) {
      if (isMember) addMethod(at.owner, name);
    } else if (name?.parent?.type === 'structured_binding_declarator') {
      for (const one of name.parent.children) at.bind(one);
    } else if (name && NAME.test(name.type) && !isDefinedElsewhere) {
      at.bind(name, { type });
      if (isMember) at.owner.fields.push(memberNamed(name));
    }
    at.visit(rest);
    if (at.routine && type) at.visit(parameters?.children.flatMap((one) => one.fields('type')));
  }
  at.visit(node.without('declarator'));
};

const classSpecifier: Handler = (node, at) => {
  const [name, body] = [node.field('name'), node.field('body')];
  if (!body) return at.visit(name);
  const alias =
    node.parent?.type === 'type_definition' ? node.parent.field('declarator') : undefined;
  const title = namesOf(name ?? alias)?.at(-1) ?? '';
  if (name) at.bind(name, { name: title, kind: 'class' });
  const bases = node.ofType('base_class_clause').flatMap(({ children }) => children);
  at.visit(bases);
  const inside = at.enterClass(title, node, bases.map(namesOf));
  // `typedef struct node { ... } Node` gives it two names.
  if (name && alias?.type === 'type_identifier' && inside.owner && alias.text !== title)
    at.survey.classes.push({ ...inside.owner, name: alias.text });
  // Members are in scope before their declarations.
  const isData = (member: SyntaxNode): boolean => member.type === 'field_declaration';
  const members = body.children.toSorted((a, b) => Number(isData(b)) - Number(isData(a)));
  (node.type === 'enum_specifier' ? at : inside.open('block')).visit(members);
};

/** The body of a macro is plain text, so it is read as a function that uses each of its words. */
const macro: Handler = (node, at) => {
  const name = node.field('name');
  if (!name) return;
  at.bind(name, { scope: at.survey.scope });
  const place = at.enterRoutine({ name: name.text });
  const parameters = node.field('parameters')?.children.map(({ text }) => text) ?? [];
  const body = (node.field('value')?.text ?? '')
    .replace(LITERAL_OR_COMMENT, '')
    .replace(/\bwhile\s*\(\s*(0|false)\s*\)/g, '');
  for (const [written, bracket] of body.matchAll(/\b[A-Za-z_]\w*(?:::\w+)*(?=\s*(\()?)/g)) {
    const [root = '', ...members] = written.split('::');
    const constructs = MACRO_WORDS.get(written);
    for (const construct of constructs ?? [])
      at.survey.constructs.push({ name: construct, node, place });
    if (!constructs && !parameters.includes(root))
      place.refer(bracket ? 'call' : 'read', node, { root, members });
  }
};

const usedAs =
  (how: Reference['how']): Handler =>
  (node, at) =>
    at.refer(how, node, chainOf(node));

const keyword =
  (root: string): Handler =>
  (node, at) =>
    at.refer('call', node, { root, members: [], inner: node.children });

function call(node: SyntaxNode, at: Place): void {
  const [callee, args] = [node.field('function'), node.field('arguments')];
  if (callee) at.refer('call', callee, chainOf(callee), args?.children.length);
  at.visit(args);
}

const C: Dialect = {
  handlers: {
    ...forTypes(['compound_statement', 'for_statement', 'catch_clause'], openBlock),
    ...forTypes(['if_statement', 'while_statement', 'switch_statement'], openBlock),
    ...forTypes(['declaration', 'field_declaration'], declaration),
    ...forTypes(['parameter_declaration', 'optional_parameter_declaration'], declaration),
    ...forTypes(
      ['class', 'struct', 'union', 'enum'].map((kind) => `${kind}_specifier`),
      classSpecifier,
    ),
    ...forTypes(['preproc_def', 'preproc_function_def'], macro),
    ...forTypes(['identifier', 'field_expression', 'qualified_identifier'], usedAs('read')),
    ...forTypes(['type_identifier', 'template_type'], usedAs('type')),
    ...forTypes(['friend_declaration', 'preproc_call'], (node, at) =>
      at.visit(node.ofType('function_definition')),
    ),
    namespace_alias_definition: ignore,
    template_function: usedAs('read'),
    function_definition: functionDefinition,
    call_expression: call,
    goto_statement: keyword('goto'),
    new_expression: keyword('new'),
    delete_expression: keyword('delete'),
    primitive_type: (node, at) => at.refer('type', node, { root: node.text, members: [] }),
    for_range_loop: (node, at) => declaration(node, at.open('block')),
    lambda_expression(node, at) {
      const parameters = node.field('declarator')?.field('parameters') ?? [];
      at.enterRoutine({ runsWith: at.routine }).visit(
        [parameters, node.without('declarator')].flat(),
      );
    },
    enumerator(node, at) {
      at.bind(node.field('name') ?? node);
      at.visit(node.without('name'));
    },
    type_definition(node, at) {
      for (const { name } of node.fields('declarator').map(unwrap))
        if (name) at.bind(name, { kind: 'class' });
      at.visit(node.field('type'));
    },
    using_declaration(node, at) {
      const target = namesOf(node.children[0]);
      if (target && node.tokens.includes('namespace')) at.survey.wildcards.push(target.join('.'));
      else if (target) at.bind(node, { name: target.at(-1), kind: 'import', target });
    },
    preproc_include(node, at) {
      const path = node.field('path')?.text ?? '';
      at.survey.imports.add(stemOf(path.slice(1, -1)));
      at.refer('type', node, { root: `<${path.slice(1, -1)}>`, members: [] });
    },
    preproc_if: (node, at) =>
      at.visit(
        node.field('condition')?.text === '0'
          ? node.field('alternative')
          : node.without('condition'),
      ),
    preproc_ifdef: (node, at) => at.visit(node.without('name')),
  },
  selves: [],
  bareMethods: true,
  compilerChecksOnlySyntax: false,
  packagesOf: () => [],
};

const CPP: Dialect = {
  ...C,
  selves: ['this'],
  // A header's `using namespace std` holds here too, and a call finds `std` through its arguments.
  packagesOf: ({ root, node }) =>
    /^(std|new|delete|goto|<.*)$/.test(root) || node.type === 'primitive_type' ? [] : ['std'],
};
