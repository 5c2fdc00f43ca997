import { posix } from 'node:path';
import { dottedName, readChain } from '../../../analysis/chains';
import type { Outline } from '../../../analysis/outline';
import { parse } from '../../../analysis/parser';
import type { Routine, Scope } from '../../../analysis/scope';
import { forTypes, ignore, memberNamed, openBlock } from '../../../analysis/survey';
import type { Dialect, Handler, Place } from '../../../analysis/survey';
import type { SyntaxNode } from '../../../analysis/tree';
import { outlineOf } from '../../../analysis/uses';
import { assignTo, chainOf, exportStatement, importStatement, required } from './outline-names';

export async function outline(path: string, text: string): Promise<Outline> {
  return outlineOf(path, await parse('typescript', text), TYPESCRIPT);
}

const FUNCTIONS = ['arrow_function', 'function_expression', 'generator_function'];

function readRoutine(routine: Routine, node: SyntaxNode, at: Place): void {
  const inside = at.enterRoutine(routine);
  const ownName = FUNCTIONS.includes(node.type) ? node.field('name') : undefined;
  if (ownName) inside.bind(ownName, { kind: 'function', routine });
  assignTo(node.field('parameter'), inside, { scope: inside.scope });
  for (const parameter of node.field('parameters')?.children ?? []) {
    const pattern = parameter.field('pattern');
    const type = dottedName(parameter.field('type')?.children[0]);
    assignTo(pattern, inside, { scope: inside.scope, type });
    inside.visit(parameter.without('pattern'));
    const isField =
      parameter.ofType('accessibility_modifier').length > 0 ||
      parameter.tokens.includes('readonly');
    if (pattern && isField) at.owner?.fields.push(memberNamed(pattern));
  }
  inside.visit(node.without('name', 'parameter', 'parameters'));
}

function defineFunction(name: SyntaxNode, node: SyntaxNode, at: Place, scope: Scope): void {
  const routine = { name: name.text };
  if (at.isTopLevel) at.survey.functions.push(memberNamed(name));
  at.bind(name, { kind: 'function', routine, scope });
  readRoutine(routine, node, at);
}

/** A function without a declaration: a callback, a value in an object, or an export. */
const functionValue: Handler = (node, at) => {
  const holder = node.parent!;
  const key =
    holder.type === 'pair' ? holder.field('key') : holder.field('left')?.field('property');
  const name = key ?? node.field('name');
  const runs = holder.type === 'arguments' || holder.type === 'parenthesized_expression';
  if (name && !runs && at.isTopLevel) at.survey.functions.push(memberNamed(name));
  const runsWith = runs ? at.routine : undefined;
  readRoutine({ name: runs ? undefined : name?.text, runsWith }, node, at);
};

function defineClass(name: SyntaxNode | undefined, node: SyntaxNode, at: Place): void {
  const clauses = [
    ...node.ofType('extends_type_clause'),
    ...(node.ofType('class_heritage')[0]?.children ?? []),
  ];
  const parents = clauses
    .flatMap((clause) => clause.children)
    .flatMap((parent) => {
      // A mixin, as in `extends Named(Person)`, extends its argument.
      const bases = required(parent) ? [parent] : (parent.field('arguments')?.children ?? [parent]);
      return bases.map((base) => required(base)?.target ?? dottedName(base));
    });
  const exported =
    node.parent?.type === 'export_statement' ||
    node.parent?.field('left')?.text === 'module.exports';
  // A class that is exported without a name goes by its file's.
  const called = name?.text ?? (exported ? posix.parse(at.survey.path).name : '');
  const inside = at.enterClass(called, name ?? node, parents).open('block');
  inside.visit(node.without('name'));
}

const classDeclaration: Handler = (node, at) => {
  const name = node.field('name');
  if (name) at.bind(name, { kind: 'class' });
  defineClass(name, node, at);
};

const member: Handler = (node, at) => {
  const name = node.field('name');
  const value = node.field('value');
  const inClass = /^(class|interface)_body$/.test(node.parent!.type);
  const owner = inClass ? at.owner : undefined;
  const routine = node.type.includes('method')
    ? node
    : FUNCTIONS.includes(value?.type ?? '') && value;
  if (!name) return at.visit(node.children);
  at.visit(name);
  if (!routine) {
    owner?.fields.push(memberNamed(name));
    return at.visit(node.without('name'));
  }
  if (owner)
    (name.text === 'constructor' ? owner.constructors : owner.methods).push(memberNamed(name));
  else if (node.parent!.type === 'object' && at.isTopLevel)
    at.survey.functions.push(memberNamed(name));
  readRoutine({ name: name.text, owner }, routine, at);
};

const declarator: Handler = (node, at) => {
  const name = node.field('name');
  const value = node.field('value');
  const scope = node.parent?.type === 'variable_declaration' ? at.scope.hoisted : at.scope;
  const bare = value && readChain(value);
  const core = bare?.members.length === 0 ? bare.head : undefined;
  const imported = required(value);
  if (imported) return assignTo(name, at, { scope, kind: 'import', ...imported });
  if (name?.type === 'identifier' && core && FUNCTIONS.includes(core.type)) {
    if (core.type === 'arrow_function')
      at.survey.constructs.push({ name: 'lambda', node: core, place: at });
    defineFunction(name, core, at, scope);
  } else if (name?.type === 'identifier' && core?.type === 'class') {
    at.bind(name, { kind: 'class', scope });
    defineClass(name, core, at);
  } else {
    const type = dottedName(core?.field('constructor') ?? node.field('type')?.children[0]);
    assignTo(name, at, { scope, type });
    at.visit(value);
  }
  at.visit(node.field('type'));
};

const assignment: Handler = (node, at) => {
  const left = node.field('left') ?? node.field('argument');
  const field = left?.field('object')?.type === 'this' ? left.field('property') : undefined;
  if (field) at.owner?.fields.push(memberNamed(field));
  assignTo(left, at);
  at.visit(node.field('right'));
};

const call: Handler = (node, at) => {
  const callee = node.field('function') ?? node.field('constructor');
  const how = node.type === 'new_expression' ? 'new' : 'call';
  const module = required(node)?.module;
  if (module !== undefined) at.survey.imports.add(module);
  if (callee) at.refer(how, node, chainOf(callee, at), node.field('arguments')?.children.length);
  at.visit(node.without('function', 'constructor'));
};

const TYPESCRIPT: Dialect = {
  handlers: {
    ...forTypes(['statement_block', 'for_statement', 'switch_body'], openBlock),
    ...forTypes(['function_signature', 'index_signature', 'function_type'], ignore),
    ...forTypes(FUNCTIONS, functionValue),
    ...forTypes(['function_declaration', 'generator_function_declaration'], (node, at) => {
      const name = node.field('name');
      if (name) defineFunction(name, node, at, at.scope.hoisted);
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
    ...forTypes(['identifier', 'shorthand_property_identifier', 'member_expression'], (node, at) =>
      at.refer('read', node, chainOf(node, at)),
    ),
    ...forTypes(['type_identifier', 'nested_type_identifier'], (node, at) =>
      at.refer('type', node, chainOf(node, at)),
    ),
    ...forTypes(['type_alias_declaration', 'type_parameter', 'internal_module'], (node, at) => {
      const name = node.field('name');
      if (name && !at.scope.bindings.has(name.text)) at.bind(name);
      at.visit(node.without('name'));
    }),
    import_statement: importStatement,
    export_statement: exportStatement,
    export_specifier: (node, at) => at.visit(node.field('name')),
    variable_declarator: declarator,
    class(node, at) {
      defineClass(node.field('name') ?? exportedAs(node), node, at);
    },
    enum_body(node, at) {
      for (const item of node.children)
        at.owner?.fields.push(memberNamed(item.field('name') ?? item));
      at.visit(node.children);
    },
    for_in_statement(node, at) {
      const inside = at.open('block');
      const declared = node.tokens.includes('const') || node.tokens.includes('let');
      const hoisted = node.tokens.includes('var') ? at.scope.hoisted : undefined;
      assignTo(node.field('left'), inside, { scope: declared ? inside.scope : hoisted });
      inside.visit(node.without('left'));
    },
    catch_clause(node, at) {
      const inside = at.open('block');
      assignTo(node.field('parameter'), inside, { scope: inside.scope });
      inside.visit(node.without('parameter'));
    },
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
