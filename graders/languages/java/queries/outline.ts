import { dottedName, readChain } from '../../../analysis/chains';
import type { Outline } from '../../../analysis/outline';
import { parse } from '../../../analysis/parser';
import {
  assertStatement,
  forTypes,
  ignore,
  memberNamed,
  openBlock,
  skipLabel,
} from '../../../analysis/survey';
import type { Dialect, Handler, Origin, Place, Reference } from '../../../analysis/survey';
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

const importDeclaration: Handler = (node, at) => {
  const target = dottedName(node.children[0]);
  if (!target) return;
  const className = target.find(isCapitalised);
  const module = /^javax?$/.test(target[0]!) ? undefined : className;
  if (node.ofType('asterisk').length === 0) {
    at.bind(node, { name: target.at(-1)!, kind: 'import', target, module });
  } else if (target[0] === 'module') {
    at.survey.wildcards.push(...JAVA_BASE.filter((name) => !at.survey.wildcards.includes(name)));
  } else {
    at.survey.wildcards.push(target.join('.'));
    if (module !== undefined) at.survey.imports.add(module);
  }
};

const classDeclaration: Handler = (node, at) => {
  const name = node.field('name');
  if (!name) return at.visit(node.children);
  at.bind(name, { kind: 'class' });
  const parents = node
    .ofType('superclass', 'super_interfaces', 'extends_interfaces')
    .flatMap((clause) => clause.ofType('type_list')[0]?.children ?? clause.children)
    .map((type) => dottedName(type));
  const body = at.enterClass(name.text, name, parents).open('block');
  for (const component of node.field('parameters')?.children ?? []) {
    const field = component.field('name');
    if (field) body.owner?.fields.push(memberNamed(field));
  }
  body.visit(node.without('name'));
};

const routineDeclaration: Handler = (node, at) => {
  const name = node.field('name');
  if (!name) return at.visit(node.children);
  const isMethod = node.type === 'method_declaration';
  const list = isMethod ? (at.owner?.methods ?? at.survey.functions) : at.owner?.constructors;
  const parameters = node.field('parameters');
  list?.push({
    ...memberNamed(name),
    parameters: parameters?.ofType('formal_parameter', 'spread_parameter').map(typeOf),
    ...(isMethod && { returns: typeOf(node) }),
  });
  const variadic = parameters?.ofType('spread_parameter').length !== 0;
  const arity = variadic ? undefined : parameters.ofType('formal_parameter').length;
  const body = at.enterRoutine({ name: name.text, owner: at.owner, arity });
  body.visit(node.without('name'));
};

/** As `int[]` for `int items[]`, and `int...` for any number. */
function typeOf(node: SyntaxNode): string {
  const isSpread = node.type === 'spread_parameter';
  const type = isSpread
    ? node.children.find(({ type }) => type !== 'modifiers')
    : node.field('type');
  const suffix = isSpread ? '...' : (node.field('dimensions')?.text ?? '');
  return `${type?.text ?? ''}${suffix}`.replace(/\s+(?=[[\]<])/g, '');
}

const lambda: Handler = (node, at) => {
  const body = at.enterRoutine({ runsWith: at.routine });
  const parameters = node.field('parameters');
  if (parameters?.type === 'formal_parameters') body.visit(parameters);
  else if (parameters?.type === 'identifier') body.bind(parameters);
  else for (const name of parameters?.children ?? []) body.bind(name);
  body.visit(node.field('body'));
};

/** Any node that may declare a variable in its `name`. */
const variable: Handler = (node, at) => {
  const name = node.field('name');
  const declaration = node.type === 'variable_declarator' ? node.parent! : node;
  if (name) {
    const written = declaration.field('type') ?? declaration.field('right');
    const created = node.field('value')?.field('type');
    const type = dottedName(written?.text === 'var' ? created : written);
    at.bind(name, { type: node.field('dimensions') ? undefined : type });
    if (/^(field_|constant_|enum_)/.test(declaration.type))
      at.owner?.fields.push(memberNamed(name));
  }
  at.visit(node.without('name'));
};

const patternVariable: Handler = (node, at) => {
  const name = node.children.at(-1);
  if (name?.type !== 'identifier') return at.visit(node.children);
  at.bind(name, { type: dottedName(node.children[0]) });
  at.visit(node.children.slice(0, -1));
};

/** A call, or a reference such as `Math::max`. */
function referToMethod(name: SyntaxNode, at: Place, object?: SyntaxNode, args?: number): void {
  if (!object) return at.refer('call', name, { root: name.text, members: [] }, args);
  const chain = readChain(object);
  const type = chain.members.length === 0 ? classOfExpression(chain.head) : undefined;
  const members = [...(type?.slice(1) ?? chain.members), name.text];
  at.refer('call', name, { ...chain, root: type?.[0] ?? chain.root, members }, args);
}

function classOfExpression(node: SyntaxNode): string[] | undefined {
  if (node.type === 'string_literal') return ['String'];
  const typed = node.type === 'object_creation_expression' || node.type === 'cast_expression';
  return typed ? dottedName(node.field('type')) : undefined;
}

function chainUsedAs(how: Reference['how']): Handler {
  return (node, at) => node.text !== 'var' && at.refer(how, node);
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
    ...forTypes(['labeled_statement', 'element_value_pair'], skipLabel),
    assert_statement: assertStatement,
    import_declaration: importDeclaration,
    lambda_expression: lambda,
    enhanced_for_statement: (node, at) => variable(node, at.open('block')),
    type_parameter(node, at) {
      for (const name of node.ofType('type_identifier')) at.bind(name, { kind: 'class' });
      at.visit(node.ofType('type_bound'));
    },
    class_body(node, at) {
      const named = node.parent?.type.endsWith('_declaration');
      (named ? at : at.enterClass('', node, [])).open('block').visit(node.children);
    },
    method_invocation(node, at) {
      const name = node.field('name');
      const args = node.field('arguments')?.children.length;
      if (name) referToMethod(name, at, node.field('object'), args);
      at.visit(node.without('object', 'name'));
    },
    method_reference(node, at) {
      const [object, ...rest] = node.children;
      const name = rest.findLast(({ type }) => type === 'identifier');
      if (name) referToMethod(name, at, object);
      else at.visit(node.children);
    },
  },
  selves: ['this'],
  bareMethods: true,
  compilerChecksOnlySyntax: false,
  packagesOf,
};
