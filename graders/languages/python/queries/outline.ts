import { dottedName, readChain } from '../../../analysis/chains';
import { COMPREHENSIONS } from '../../../analysis/constructs';
import type { Outline } from '../../../analysis/outline';
import type { Routine } from '../../../analysis/scope';
import {
  assertStatement,
  forTypes,
  ignore,
  memberNamed,
  skipLabel,
} from '../../../analysis/survey';
import type { Dialect, Handler, Place } from '../../../analysis/survey';
import type { SyntaxNode } from '../../../analysis/tree';
import { outlineOf } from '../../../analysis/uses';
import { parsePython } from './parse';

export async function outline(path: string, text: string): Promise<Outline> {
  return outlineOf(path, await parsePython(text), PYTHON);
}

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

const importStatement: Handler = (node, at) => {
  const from = node.field('module_name')?.text.match(/[^.\s]+/g) ?? [];
  if (node.ofType('wildcard_import').length > 0) {
    at.survey.wildcards.push(from.join('.'));
    at.survey.imports.add(from.at(-1) ?? '');
  }
  for (const item of node.fields('name')) {
    const path = (item.field('name') ?? item).children.map(({ text }) => text);
    const alias = item.field('alias')?.text;
    const full = [...from, ...path];
    for (const part of full) at.survey.imports.add(part);
    const target = alias === undefined && from.length === 0 ? path.slice(0, 1) : full;
    const module = from.at(-1) ?? target.at(-1);
    at.bind(item, { name: alias ?? path[0] ?? '', kind: 'import', target, module });
  }
};

const classDefinition: Handler = (node, at) => {
  const name = node.field('name');
  if (!name) return at.visit(node.children);
  at.bind(name, { kind: 'class' });
  const bases = node.field('superclasses');
  const parents = (bases?.children ?? []).map((base) => dottedName(base));
  const inside = at.enterClass(name.text, name, parents);
  inside.visit(bases);
  inside.open('sealed').visit(node.field('body'));
};

function defineRoutine(name: SyntaxNode, node: SyntaxNode, at: Place): void {
  const owner = at.scope.kind === 'sealed' ? at.owner : undefined;
  const routine = { name: name.text, owner };
  const alias = ALIASES.get(name.text);
  const member = { ...memberNamed(name), ...(alias && { alias }) };
  const isConstructor = /^__(init|new|post_init)__$/.test(name.text);
  if (owner) (isConstructor ? owner.constructors : owner.methods).push(member);
  else if (at.scope.kind === 'file') at.survey.functions.push(member);
  at.bind(name, { kind: 'function', routine });
  readRoutine(routine, node, at);
}

function readRoutine(routine: Routine, node: SyntaxNode, at: Place): void {
  const inside = at.enterRoutine(routine);
  // Defaults and annotations are evaluated in the scope around the function.
  const around = inside.with({ scope: at.scope });
  for (const parameter of node.field('parameters')?.children ?? []) {
    const plain = parameter.type === 'identifier' || parameter.type.endsWith('_pattern');
    assignTo(plain ? parameter : parameter.children[0], inside);
    if (!plain) around.visit(parameter.children.slice(1));
  }
  around.visit(node.field('return_type'));
  inside.visit(node.field('body'));
}

function assignTo(target: SyntaxNode | undefined, at: Place, type?: string[]): void {
  const pending = target ? [target] : [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.type === 'identifier') {
      at.bind(node, node === target ? { type } : {});
      if (at.scope.kind === 'sealed') at.owner?.fields.push(memberNamed(node));
    } else if (node.type === 'attribute' || node.type === 'subscript') {
      const chain = readChain(node);
      const isOnSelf = SELVES.includes(chain.root ?? '') && chain.members.length === 1;
      if (isOnSelf && node.type === 'attribute')
        at.owner?.fields.push(memberNamed(node.children.at(-1)!));
      at.refer('assign', node, chain);
    } else {
      for (const child of node.children) pending.push(child);
    }
  }
}

const assignment: Handler = (node, at) => {
  const left = node.field('left');
  const right = node.field('right');
  if (left?.type === 'identifier' && right?.type === 'lambda') {
    at.survey.constructs.push({ name: 'lambda', node: right, place: at });
    return defineRoutine(left, right, at);
  }
  const callee = right?.type === 'call' ? dottedName(right.field('function')) : undefined;
  const type = /^\p{Lu}/u.test(callee?.at(-1) ?? '') ? callee : undefined;
  assignTo(left, at, type);
  at.visit(node.without('left'));
};

const loopHead: Handler = (node, at) => {
  assignTo(node.field('left'), at);
  at.visit(node.without('left'));
};

const comprehension: Handler = (node, at) => {
  const inside = at.open('block');
  const [first] = node.ofType('for_in_clause');
  // Only the first iterable is evaluated outside, where a class's names are still visible.
  assignTo(first?.field('left'), inside);
  at.visit(first?.without('left'));
  inside.visit(node.children.filter((child) => child !== first));
};

const outerNames: Handler = (node, at) => {
  const outer = node.type === 'global_statement' ? at.survey.scope : at.scope.parent;
  if (!outer || outer === at.scope) return;
  for (const { text } of node.children) {
    if (node.type === 'global_statement') at.scope.delegated.set(text, outer);
    else at.scope.delegated.set(text, outer.find(text)?.scope ?? outer);
  }
};

const PYTHON: Dialect = {
  handlers: {
    ...forTypes(['import_statement', 'import_from_statement'], importStatement),
    ...forTypes(['global_statement', 'nonlocal_statement'], outerNames),
    ...forTypes(['for_statement', 'for_in_clause'], loopHead),
    ...forTypes(COMPREHENSIONS, comprehension),
    ...forTypes(['identifier', 'attribute'], (node, at) => at.refer('read', node)),
    ...forTypes(['as_pattern_target', 'splat_pattern', 'delete_statement'], assignTo),
    ...forTypes(['keyword_argument', 'keyword_pattern'], skipLabel),
    future_import_statement: ignore,
    assert_statement: assertStatement,
    class_definition: classDefinition,
    assignment,
    augmented_assignment(node, at) {
      assignTo(node.field('left'), at);
      at.visit(node.children);
    },
    function_definition(node, at) {
      const name = node.field('name');
      if (name) defineRoutine(name, node, at);
    },
    lambda(node, at) {
      readRoutine({ runsWith: node.parent?.type === 'pair' ? undefined : at.routine }, node, at);
    },
    named_expression(node, at) {
      assignTo(node.field('name'), at.with({ scope: at.scope.hoisted }));
      at.visit(node.field('value'));
    },
    // Outside imports, this stands only in a `case`, where a lone name captures the value.
    dotted_name(node, at) {
      const [root, ...members] = node.children.map(({ text }) => text);
      if (members.length === 0 && node.parent?.type !== 'class_pattern') assignTo(node, at);
      else at.refer('read', node, { root, members });
    },
    call(node, at) {
      const callee = node.field('function');
      const args = node.field('arguments');
      if (callee) {
        const chain = readChain(callee);
        if (chain.head.field('function')?.text === 'super') chain.root = 'super';
        at.refer('call', node, chain, args?.children.length);
      }
      at.visit(args);
    },
  },
  selves: SELVES,
  bareMethods: false,
  compilerChecksOnlySyntax: true,
  packagesOf: ({ root }, wildcards) =>
    BUILTINS.has(root) || /^__|Error$/.test(root) ? 'built-in' : wildcards,
};
