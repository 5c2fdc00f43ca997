import { type ChainSyntax, dottedName, readChain, referToChain } from '../../../analysis/chains';
import type { Outline } from '../../../analysis/outline';
import { parse } from '../../../analysis/parser';
import {
  type Dialect,
  forTypes,
  type Handler,
  ignore,
  memberNamed,
  openBlock,
  type Origin,
  type Place,
  type Reference,
  referToKeyword,
  type Survey,
} from '../../../analysis/survey';
import type { SyntaxNode } from '../../../analysis/tree';
import { outlineOf } from '../../../analysis/uses';
import { readCompact } from '../build/source/compact';
import { applyEdits } from '../build/source/edits';
import { JAVA_BASE, KNOWN_PACKAGES } from './outline-packages';

export async function outline(path: string, text: string): Promise<Outline> {
  const declared = applyEdits(text, readCompact({ path, text })?.edits ?? []).text;
  return outlineOf(path, await parse('java', declared, disguise(declared)), JAVA);
}

/** The grammar predates `import module java.base;`, so it reads `import module.*;` instead. */
function disguise(text: string): string {
  return text.replace(/\b(import +module) +[\w.]+ *;/gm, (line, start: string) =>
    `${start}.*;`.padEnd(line.length),
  );
}

const CHAINS: ChainSyntax = {
  names: ['identifier', 'type_identifier', 'this', 'super'],
  members: ['field_access', 'scoped_type_identifier', 'scoped_identifier'],
  indexes: ['array_access'],
  wrappers: ['parenthesized_expression', 'generic_type'],
};

const importDeclaration: Handler = (node, at, survey) => {
  const target = dottedName(node.children[0], CHAINS);
  if (!target) return;
  const className = target.find(isCapitalised);
  const module = /^javax?$/.test(target[0]!) ? undefined : className;
  if (node.ofType('asterisk').length === 0) {
    survey.bind(node, at, { name: target.at(-1)!, kind: 'import', target, module });
  } else if (target[0] === 'module') {
    survey.wildcards.push(...JAVA_BASE.filter((name) => !survey.wildcards.includes(name)));
  } else {
    survey.wildcards.push(target.join('.'));
    if (module !== undefined) survey.imports.add(module);
  }
};

const classDeclaration: Handler = (node, at, survey) => {
  const name = node.field('name');
  if (!name) return survey.visit(node.children, at);
  survey.bind(name, at, { kind: 'class' });
  const parents = node
    .ofType('superclass', 'super_interfaces', 'extends_interfaces')
    .flatMap((clause) => clause.ofType('type_list')[0]?.children ?? clause.children)
    .map((type) => dottedName(type, CHAINS));
  const body = {
    ...survey.enterClass(name.text, name, at, parents),
    scope: at.scope.open('block'),
  };
  for (const component of node.field('parameters')?.children ?? []) {
    const field = component.field('name');
    if (field) body.owner?.fields.push(memberNamed(field));
  }
  survey.visit(node.without('name'), body);
};

const routineDeclaration: Handler = (node, at, survey) => {
  const name = node.field('name');
  if (!name) return survey.visit(node.children, at);
  const isMethod = node.type === 'method_declaration';
  const list = isMethod ? (at.owner?.methods ?? survey.functions) : at.owner?.constructors;
  list?.push(memberNamed(name));
  const parameters = node.field('parameters');
  const variadic = parameters?.ofType('spread_parameter').length !== 0;
  const arity = variadic ? undefined : parameters.ofType('formal_parameter').length;
  const body = survey.enterRoutine({ name: name.text, owner: at.owner, arity }, at);
  survey.visit(node.without('name'), body);
};

const lambda: Handler = (node, at, survey) => {
  const body = survey.enterRoutine({ runsWith: at.routine }, at);
  const parameters = node.field('parameters');
  if (parameters?.type === 'formal_parameters') survey.visit(parameters, body);
  else if (parameters?.type === 'identifier') survey.bind(parameters, body);
  else for (const name of parameters?.children ?? []) survey.bind(name, body);
  survey.visit(node.field('body'), body);
};

/** Any node that may declare a variable in its `name`. */
const variable: Handler = (node, at, survey) => {
  const name = node.field('name');
  const declaration = node.type === 'variable_declarator' ? node.parent! : node;
  if (name) {
    const written = declaration.field('type') ?? declaration.field('right');
    const created = node.field('value')?.field('type');
    const type = dottedName(written?.text === 'var' ? created : written, CHAINS);
    survey.bind(name, at, { type: node.field('dimensions') ? undefined : type });
    if (/^(field_|constant_|enum_)/.test(declaration.type))
      at.owner?.fields.push(memberNamed(name));
  }
  survey.visit(node.without('name'), at);
};

const patternVariable: Handler = (node, at, survey) => {
  const name = node.children.at(-1);
  if (name?.type !== 'identifier') return survey.visit(node.children, at);
  survey.bind(name, at, { type: dottedName(node.children[0], CHAINS) });
  survey.visit(node.children.slice(0, -1), at);
};

/** A call, or a reference such as `Math::max`. */
function referToMethod(
  object: SyntaxNode | undefined,
  name: SyntaxNode,
  args: number | undefined,
  at: Place,
  survey: Survey,
): void {
  const call = { how: 'call', node: name, args } as const;
  if (!object) return survey.refer({ ...call, root: name.text, members: [], place: at });
  const chain = readChain(object, CHAINS);
  chain.members.push(name.text);
  const [root, ...members] = classOfExpression(chain.head) ?? [];
  if (root !== undefined && chain.members.length === 1) {
    Object.assign(chain, { root, members: [...members, name.text] });
  }
  referToChain(chain, call, at, survey);
}

function classOfExpression(node: SyntaxNode): string[] | undefined {
  if (node.type === 'string_literal') return ['String'];
  const typed = node.type === 'object_creation_expression' || node.type === 'cast_expression';
  return typed ? dottedName(node.field('type'), CHAINS) : undefined;
}

function chainUsedAs(how: Reference['how']): Handler {
  return (node, at, survey) => {
    if (node.text === 'var' || (node.children.length === 0 && !CHAINS.names.includes(node.type)))
      return;
    referToChain(readChain(node, CHAINS), { how, node }, at, survey);
  };
}

function packagesOf(
  { root, members, how }: Reference & { root: string },
  wildcards: string[],
): Origin {
  const onClasses = wildcards.filter((name) => name.split('.').some(isCapitalised));
  if (!isCapitalised(root)) {
    if (members.length === 0) return how === 'type' || how === 'new' ? [] : onClasses;
    // It is a package's name if a class follows; otherwise, most likely an inherited field.
    if (members.some(isCapitalised)) return [];
    return root === 'out' && onClasses.includes('java.lang.System')
      ? ['java.lang.System']
      : 'variable';
  }
  const known = [...wildcards, 'java.lang'].find((name) => KNOWN_PACKAGES.get(name)?.has(root));
  return known ? [known] : wildcards.filter((name) => !KNOWN_PACKAGES.has(name));
}

function isCapitalised(name: string): boolean {
  return /^\p{Lu}/u.test(name);
}

const JAVA: Dialect = {
  handlers: {
    ...forTypes(['package_declaration', 'break_statement', 'continue_statement'], ignore),
    ...forTypes(['block', 'for_statement', 'catch_clause', 'switch_rule'], openBlock),
    ...forTypes(
      ['class', 'interface', 'enum', 'record', 'annotation_type'].map(
        (kind) => `${kind}_declaration`,
      ),
      classDeclaration,
    ),
    ...forTypes(
      ['method_declaration', 'constructor_declaration', 'compact_constructor_declaration'],
      routineDeclaration,
    ),
    ...forTypes(['variable_declarator', 'formal_parameter', 'catch_formal_parameter'], variable),
    ...forTypes(['resource', 'instanceof_expression', 'enum_constant'], variable),
    ...forTypes(['type_pattern', 'record_pattern_component'], patternVariable),
    ...forTypes(['identifier', 'field_access', 'scoped_identifier'], chainUsedAs('read')),
    ...forTypes(['type_identifier', 'scoped_type_identifier'], chainUsedAs('type')),
    ...forTypes(['labeled_statement', 'element_value_pair'], (node, at, survey) =>
      survey.visit(node.children.slice(1), at),
    ),
    assert_statement: referToKeyword('assert'),
    import_declaration: importDeclaration,
    lambda_expression: lambda,
    enhanced_for_statement: (node, at, survey) =>
      variable(node, { ...at, scope: at.scope.open('block') }, survey),
    type_parameter(node, at, survey) {
      for (const name of node.ofType('type_identifier')) survey.bind(name, at, { kind: 'class' });
      survey.visit(node.ofType('type_bound'), at);
    },
    class_body(node, at, survey) {
      const named = node.parent?.type.endsWith('_declaration');
      const inside = named ? at : survey.enterClass('', node, at, []);
      survey.visit(node.children, { ...inside, scope: at.scope.open('block') });
    },
    method_invocation(node, at, survey) {
      const name = node.field('name');
      const args = node.field('arguments')?.children.length;
      if (name) referToMethod(node.field('object'), name, args, at, survey);
      survey.visit(node.without('object', 'name'), at);
    },
    method_reference(node, at, survey) {
      const [object, ...rest] = node.children;
      const name = rest.findLast(({ type }) => type === 'identifier');
      if (name) referToMethod(object, name, undefined, at, survey);
      else survey.visit(node.children, at);
    },
  },
  constructs: {
    for_statement: ['for', 'loop'],
    enhanced_for_statement: ['for', 'loop'],
    while_statement: ['while', 'loop'],
    do_statement: ['while', 'loop'],
    break_statement: ['break'],
    continue_statement: ['continue'],
    if_statement: ['if'],
    ternary_expression: ['ternary'],
    switch_expression: ['switch'],
    lambda_expression: ['lambda'],
    method_reference: ['lambda'],
    try_statement: ['try'],
    try_with_resources_statement: ['try'],
    throw_statement: ['throw'],
  },
  selves: ['this'],
  bareMethods: true,
  compilerChecksOnlySyntax: false,
  packagesOf,
};
