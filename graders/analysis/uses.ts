import { INDEX } from './chains';
import { indexStacks } from './index-stacks';
import type { Outline, Use } from './outline';
import { recursiveCalls } from './recursion';
import type { Binding } from './scope';
import { type Dialect, type Place, type Reference, Survey } from './survey';
import type { SyntaxNode, SyntaxTree } from './tree';

type Meaning = Pick<Use, 'name' | 'kind' | 'packages' | 'builtIn' | 'module' | 'doubtful'>;

export function outlineOf(path: string, tree: SyntaxTree | undefined, dialect: Dialect): Outline {
  const { compilerChecksOnlySyntax } = dialect;
  if (!tree) {
    const nothing = { classes: [], functions: [], variables: [], imports: [], uses: [] };
    return {
      path,
      errorLine: 1,
      unread: [],
      tooComplex: true,
      compilerChecksOnlySyntax,
      ...nothing,
    };
  }
  const survey = new Survey(tree, dialect);
  for (const { child, parent, scope } of survey.heritage) {
    const imported = parent.length === 1 ? scope.find(parent[0]!)?.target : undefined;
    // A default export goes by its file's name or by the importer's, and either may be its own.
    const names =
      imported?.length === 1 ? [imported[0]!, parent[0]!] : [(imported ?? parent).at(-1)!];
    child.parents.push(...new Set(names));
  }
  return {
    path,
    ...(tree.errors[0] && { errorLine: tree.errors[0].line }),
    unread: tree.errors.map(({ line, endLine }) => ({ line, endLine })),
    compilerChecksOnlySyntax,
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
  const add = (meaning: Meaning | undefined, node: SyntaxNode, place: Place): void => {
    const { inClass, inMethod } = place;
    if (meaning) uses.push({ ...meaning, line: node.span.line, inClass, inMethod });
  };
  for (const { name, node, place } of [...survey.constructs, ...indexStacks(survey)]) {
    add({ name, kind: 'construct' }, node, place);
  }
  const methods = new Set(survey.routines.flatMap(({ name }) => name ?? []));
  for (const reference of survey.references) {
    add(meaningOf(reference, survey, methods), reference.node, reference.place);
  }
  for (const { call, doubtful } of recursiveCalls(survey)) {
    add(
      { name: 'recursion', kind: 'construct', ...(doubtful && { doubtful }) },
      call.node,
      call.place,
    );
  }
  return uses.sort((a, b) => a.line - b.line);
}

function meaningOf(
  reference: Reference,
  survey: Survey,
  methods: Set<string>,
): Meaning | undefined {
  const { root, members, how, place } = reference;
  if (how === 'assign' && members.length === 0) return undefined;
  if (root === undefined) return memberOfUnknown(reference);
  if (survey.dialect.selves.includes(root) && members.length === 1 && members[0] !== INDEX) {
    return { name: [place.owner?.name || [], members].flat().join('.'), kind: 'declared' };
  }
  const bareMethod = survey.dialect.bareMethods && how === 'call' && members.length === 0;
  if (bareMethod && methods.has(root)) {
    return { name: [place.owner?.name || [], root].flat().join('.'), kind: 'declared' };
  }

  const namesNoVariable =
    survey.dialect.bareMethods && (bareMethod || how === 'type' || how === 'new');
  const binding = place.scope.find(root, namesNoVariable ? isNoVariable : undefined);
  if (binding?.kind === 'variable' || survey.dialect.selves.includes(root)) {
    const field = binding ? undefined : place.scope.find(members[0] ?? '', isVariable);
    const { type } = binding ?? field ?? {};
    const rest = binding ? members : members.slice(1);
    if (type && rest.length === 1 && rest[0] !== INDEX && (binding || survey.dialect.bareMethods)) {
      const [typeRoot, ...typeMembers] = [...type, ...rest];
      return meaningOfName(
        { ...reference, root: typeRoot!, members: typeMembers, how: 'type' },
        survey,
      );
    }
    if (members.length === 0 && binding?.scope.kind === 'file')
      return { name: root, kind: 'declared' };
    return memberOfUnknown(reference);
  }
  return meaningOfName({ ...reference, root }, survey);
}

function meaningOfName(
  reference: Reference & { root: string },
  survey: Survey,
): Meaning | undefined {
  const { root, members, place } = reference;
  const binding = place.scope.find(root, isNoVariable);
  const rest = members.filter((member) => member !== INDEX);
  if (binding?.target) {
    const name = [...binding.target, ...rest].join('.');
    return { name, kind: 'imported', ...(binding.module && { module: binding.module }) };
  }
  const name = [root, ...rest].join('.');
  if (binding) return { name, kind: 'declared' };
  const packages = survey.dialect.packagesOf(reference, survey.wildcards);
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

function isVariable({ kind }: Binding): boolean {
  return kind === 'variable';
}

function isNoVariable(binding: Binding): boolean {
  return !isVariable(binding);
}
