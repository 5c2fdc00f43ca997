import { dottedName, readChain } from '../../../analysis/chains';
import type { Routine, Scope } from '../../../analysis/scope';
import {
  type Dialect,
  forTypes,
  type Handler,
  ignore,
  memberNamed,
  openBlock,
  type Place,
  type Survey,
} from '../../../analysis/survey';
import type { SyntaxNode } from '../../../analysis/tree';
import {
  assignTo,
  CHAINS,
  exportStatement,
  importStatement,
  referTo,
  required,
} from './outline-names';

/** Stands for the name of a class that is exported without one. */
export const DEFAULT_EXPORT = 'default';

const FUNCTIONS = ['arrow_function', 'function_expression', 'generator_function'];

function readRoutine(routine: Routine, node: SyntaxNode, at: Place, survey: Survey): void {
  const inside = survey.enterRoutine(routine, at);
  const ownName = FUNCTIONS.includes(node.type) ? node.field('name') : undefined;
  if (ownName) survey.bind(ownName, inside, { kind: 'function', routine });
  assignTo(node.field('parameter'), inside, survey, inside.scope);
  for (const parameter of node.field('parameters')?.children ?? []) {
    const pattern = parameter.field('pattern');
    const type = dottedName(parameter.field('type')?.children[0], CHAINS);
    assignTo(pattern, inside, survey, inside.scope, { type });
    survey.visit(parameter.without('pattern'), inside);
    const isField =
      parameter.ofType('accessibility_modifier').length > 0 ||
      parameter.tokens.includes('readonly');
    if (pattern && isField) at.owner?.fields.push(memberNamed(pattern));
  }
  survey.visit(node.without('name', 'parameter', 'parameters'), inside);
}

function defineFunction(
  name: SyntaxNode,
  node: SyntaxNode,
  at: Place,
  survey: Survey,
  scope: Scope,
): void {
  const routine = { name: name.text };
  if (!at.routine && !at.owner) survey.functions.push(memberNamed(name));
  survey.bind(name, at, { kind: 'function', routine }, scope);
  readRoutine(routine, node, at, survey);
}

/** A function without a declaration: a callback, a value in an object, or an export. */
const functionValue: Handler = (node, at, survey) => {
  const holder = node.parent!;
  const key =
    holder.type === 'pair' ? holder.field('key') : holder.field('left')?.field('property');
  const name = key ?? node.field('name');
  const runs = holder.type === 'arguments' || holder.type === 'parenthesized_expression';
  if (name && !runs && !at.routine && !at.owner) survey.functions.push(memberNamed(name));
  const runsWith = runs ? at.routine : undefined;
  readRoutine({ name: runs ? undefined : name?.text, runsWith }, node, at, survey);
};

function defineClass(
  name: SyntaxNode | undefined,
  node: SyntaxNode,
  at: Place,
  survey: Survey,
): void {
  const clauses = [
    ...node.ofType('extends_type_clause'),
    ...(node.ofType('class_heritage')[0]?.children ?? []),
  ];
  const parents = clauses
    .flatMap((clause) => clause.children)
    .flatMap((parent) => {
      // A mixin, as in `extends Named(Person)`, extends its argument.
      const bases = required(parent) ? [parent] : (parent.field('arguments')?.children ?? [parent]);
      return bases.map((base) => required(base)?.target ?? dottedName(base, CHAINS));
    });
  const exported =
    node.parent?.type === 'export_statement' ||
    node.parent?.field('left')?.text === 'module.exports';
  const inside = survey.enterClass(
    name?.text ?? (exported ? DEFAULT_EXPORT : ''),
    name ?? node,
    at,
    parents,
  );
  survey.visit(node.without('name'), { ...inside, scope: at.scope.open('block') });
}

const classDeclaration: Handler = (node, at, survey) => {
  const name = node.field('name');
  if (name) survey.bind(name, at, { kind: 'class' });
  defineClass(name, node, at, survey);
};

const member: Handler = (node, at, survey) => {
  const name = node.field('name');
  const value = node.field('value');
  const inClass = /^(class|interface)_body$/.test(node.parent!.type);
  const owner = inClass ? at.owner : undefined;
  const routine = node.type.includes('method')
    ? node
    : FUNCTIONS.includes(value?.type ?? '') && value;
  if (!name) return survey.visit(node.children, at);
  survey.visit(name, at);
  if (!routine) {
    owner?.fields.push(memberNamed(name));
    return survey.visit(node.without('name'), at);
  }
  if (owner)
    (name.text === 'constructor' ? owner.constructors : owner.methods).push(memberNamed(name));
  else if (node.parent!.type === 'object' && !at.routine && !at.owner)
    survey.functions.push(memberNamed(name));
  readRoutine({ name: name.text, owner }, routine, at, survey);
};

const declarator: Handler = (node, at, survey) => {
  const name = node.field('name');
  const value = node.field('value');
  const scope = node.parent?.type === 'variable_declaration' ? at.scope.hoisted : at.scope;
  const bare = value && readChain(value, CHAINS);
  const core = bare?.members.length === 0 ? bare.head : undefined;
  const imported = required(value);
  if (imported) return assignTo(name, at, survey, scope, { kind: 'import', ...imported });
  if (name?.type === 'identifier' && core && FUNCTIONS.includes(core.type)) {
    if (core.type === 'arrow_function')
      survey.constructs.push({ name: 'lambda', node: core, place: at });
    defineFunction(name, core, at, survey, scope);
  } else if (name?.type === 'identifier' && core?.type === 'class') {
    survey.bind(name, at, { kind: 'class' }, scope);
    defineClass(name, core, at, survey);
  } else {
    const type = dottedName(core?.field('constructor') ?? node.field('type')?.children[0], CHAINS);
    assignTo(name, at, survey, scope, { type });
    survey.visit(value, at);
  }
  survey.visit(node.field('type'), at);
};

const assignment: Handler = (node, at, survey) => {
  const left = node.field('left') ?? node.field('argument');
  const field = left?.field('object')?.type === 'this' ? left.field('property') : undefined;
  if (field) at.owner?.fields.push(memberNamed(field));
  assignTo(left, at, survey);
  survey.visit(node.field('right'), at);
};

const call: Handler = (node, at, survey) => {
  const callee = node.field('function') ?? node.field('constructor');
  const how = node.type === 'new_expression' ? 'new' : 'call';
  const module = required(node)?.module;
  if (module !== undefined) survey.imports.add(module);
  if (callee)
    referTo(callee, { how, node, args: node.field('arguments')?.children.length }, at, survey);
  survey.visit(node.without('function', 'constructor'), at);
};

export const TYPESCRIPT: Dialect = {
  handlers: {
    ...forTypes(['statement_block', 'for_statement', 'switch_body'], openBlock),
    ...forTypes(['function_signature', 'index_signature', 'function_type'], ignore),
    ...forTypes(FUNCTIONS, functionValue),
    ...forTypes(['function_declaration', 'generator_function_declaration'], (node, at, survey) => {
      const name = node.field('name');
      if (name) defineFunction(name, node, at, survey, at.scope.hoisted);
    }),
    ...forTypes(
      ['class', 'abstract_class', 'interface', 'enum'].map((kind) => `${kind}_declaration`),
      classDeclaration,
    ),
    ...forTypes(['method_definition', 'method_signature', 'abstract_method_signature'], member),
    ...forTypes(['public_field_definition', 'property_signature'], member),
    ...forTypes(
      ['assignment_expression', 'augmented_assignment_expression', 'update_expression'],
      assignment,
    ),
    ...forTypes(['call_expression', 'new_expression'], call),
    ...forTypes(
      ['identifier', 'shorthand_property_identifier', 'member_expression'],
      (node, at, survey) => referTo(node, { how: 'read', node }, at, survey),
    ),
    ...forTypes(['type_identifier', 'nested_type_identifier'], (node, at, survey) =>
      referTo(node, { how: 'type', node }, at, survey),
    ),
    ...forTypes(
      ['type_alias_declaration', 'type_parameter', 'internal_module'],
      (node, at, survey) => {
        const name = node.field('name');
        if (name && !at.scope.bindings.has(name.text)) survey.bind(name, at);
        survey.visit(node.without('name'), at);
      },
    ),
    import_statement: importStatement,
    export_statement: exportStatement,
    export_specifier: (node, at, survey) => survey.visit(node.field('name'), at),
    variable_declarator: declarator,
    class(node, at, survey) {
      defineClass(node.field('name') ?? exportedAs(node), node, at, survey);
    },
    enum_body(node, at, survey) {
      for (const item of node.children)
        at.owner?.fields.push(memberNamed(item.field('name') ?? item));
      survey.visit(node.children, at);
    },
    for_in_statement(node, at, survey) {
      const inside = { ...at, scope: at.scope.open('block') };
      const declared = node.tokens.includes('const') || node.tokens.includes('let');
      const scope = node.tokens.includes('var')
        ? at.scope.hoisted
        : declared
          ? inside.scope
          : undefined;
      assignTo(node.field('left'), inside, survey, scope);
      survey.visit(node.without('left'), inside);
    },
    catch_clause(node, at, survey) {
      const inside = { ...at, scope: at.scope.open('block') };
      assignTo(node.field('parameter'), inside, survey, inside.scope);
      survey.visit(node.without('parameter'), inside);
    },
  },
  constructs: {
    for_statement: ['for', 'loop'],
    for_in_statement: ['for', 'loop'],
    while_statement: ['while', 'loop'],
    do_statement: ['while', 'loop'],
    break_statement: ['break'],
    continue_statement: ['continue'],
    if_statement: ['if'],
    ternary_expression: ['ternary'],
    switch_statement: ['switch'],
    arrow_function: ['lambda'],
    function_expression: ['lambda'],
    try_statement: ['try'],
    throw_statement: ['throw'],
  },
  selves: ['this'],
  bareMethods: false,
  compilerChecksOnlySyntax: false,
  packagesOf: () => [],
};

/** The name in `exports.Name = class {}`. */
function exportedAs(node: SyntaxNode): SyntaxNode | undefined {
  const name = node.parent?.field('left')?.field('property');
  return name?.text === 'exports' ? undefined : name;
}
