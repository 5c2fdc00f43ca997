import { INDEX } from './chains';
import { indexStacks } from './index-stacks';
import type { Outline, Use } from './outline';
import { recursiveCalls } from './recursion';
import type { Binding } from './scope';
import { type Dialect, type Found, type Reference, Survey } from './survey';
import type { SyntaxTree } from './tree';

type Meaning = Pick<Use, 'name' | 'kind' | 'packages' | 'builtIn' | 'module' | 'doubtful'>;

export function outlineOf(path: string, tree: SyntaxTree | undefined, dialect: Dialect): Outline {
  const survey = new Survey(path, dialect, tree?.root);
  for (const { child, parent, scope } of survey.heritage) {
    const imported = parent.length === 1 ? scope.find(parent[0]!)?.target : undefined;
    // A default export goes by its file's name or by the importer's, and either may be its own.
    const names =
      imported?.length === 1 ? [imported[0]!, parent[0]!] : [(imported ?? parent).at(-1)!];
    child.parents.push(...new Set(names));
  }
  return {
    path,
    ...(tree ? { errorLine: tree.errors[0]?.line } : { errorLine: 1, tooComplex: true }),
    unread: tree?.errors ?? [],
    compilerChecksOnlySyntax: dialect.compilerChecksOnlySyntax,
    classes: survey.classes,
    functions: survey.functions,
    variables: [...survey.scope.bindings.values()]
      .filter(({ kind }) => kind === 'variable')
      .map(({ name, line }) => ({ name, line })),
    imports: [...survey.imports],
    uses: usesIn(survey),
  };
}

function usesIn(survey: Survey): Use[] {
  const uses: Use[] = [];
  const add = (meaning: Meaning | undefined, { node, place }: Found): void => {
    const { inClass, inMethod } = place;
    if (meaning) uses.push({ ...meaning, line: node.span.line, inClass, inMethod });
  };
  for (const found of [...survey.constructs, ...indexStacks(survey), ...recursiveCalls(survey)])
    add({ name: found.name, kind: 'construct', doubtful: found.doubtful }, found);
  const methods = new Set(survey.routines.flatMap(({ name }) => name ?? []));
  for (const reference of survey.references) add(meaningOf(reference, methods), reference);
  return uses.sort((a, b) => a.line - b.line);
}

function meaningOf(reference: Reference, methods: Set<string>): Meaning | undefined {
  const { root, members, how, place } = reference;
  const { selves, bareMethods } = place.survey.dialect;
  if (how === 'assign' && members.length === 0) return undefined;
  if (root === undefined) return memberOfUnknown(reference);
  const bareMethod = bareMethods && how === 'call' && members.length === 0;
  const onSelf = selves.includes(root) && members.length === 1 && members[0] !== INDEX;
  if (onSelf || (bareMethod && methods.has(root)))
    return {
      name: [place.owner?.name || [], members[0] ?? root].flat().join('.'),
      kind: 'declared',
    };

  const namesNoVariable = bareMethods && (bareMethod || how === 'type' || how === 'new');
  const binding = place.scope.find(root, namesNoVariable ? isNoVariable : undefined);
  if (binding?.kind !== 'variable' && !selves.includes(root))
    return meaningOfName({ ...reference, root });

  const { type } = binding ?? place.scope.find(members[0] ?? '', isVariable) ?? {};
  const rest = binding ? members : members.slice(1);
  if (type && rest.length === 1 && rest[0] !== INDEX && (binding || bareMethods)) {
    const [typeRoot, ...typeMembers] = [...type, ...rest];
    return meaningOfName({ ...reference, root: typeRoot!, members: typeMembers, how: 'type' });
  }
  const isGlobal = members.length === 0 && binding?.scope.kind === 'file';
  return isGlobal ? { name: root, kind: 'declared' } : memberOfUnknown(reference);
}

function meaningOfName(reference: Reference & { root: string }): Meaning | undefined {
  const { root, members, place } = reference;
  const binding = place.scope.find(root, isNoVariable);
  const rest = members.filter((member) => member !== INDEX);
  const { target, module } = binding ?? {};
  if (target) return { name: [...target, ...rest].join('.'), kind: 'imported', module };
  const name = [root, ...rest].join('.');
  if (binding) return { name, kind: 'declared' };
  const packages = place.survey.dialect.packagesOf(reference, place.survey.wildcards);
  if (packages === 'built-in') return { name, kind: 'free', builtIn: true };
  return packages === 'variable' ? memberOfUnknown(reference) : { name, kind: 'free', packages };
}

/** A member that is only read may be a method kept for later, or just a field of that name. */
function memberOfUnknown({ members, how }: Reference): Meaning | undefined {
  const name = members.findLast((member) => member !== INDEX);
  if (name === undefined) return undefined;
  const called = how === 'call' && members.at(-1) === name;
  return { name, kind: 'member', ...(!called && { doubtful: true }) };
}

const isVariable = ({ kind }: Binding): boolean => kind === 'variable';
const isNoVariable = ({ kind }: Binding): boolean => kind !== 'variable';
