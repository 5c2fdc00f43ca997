import { append } from './lists';
import type { Routine } from './scope';
import type { Reference, Survey } from './survey';

interface Edge {
  from: Routine;
  to: Routine;
  /** Absent for the step from a routine into its own callback. */
  call?: Reference;
  doubtful: boolean;
}

// A call that could mean more routines than this says nothing, and would make the graph quadratic.
const MAX_NAMESAKES = 32;

/** The calls that lead back to their own routine, directly or through others in the file. */
export function recursiveCalls(survey: Survey): { call: Reference; doubtful: boolean }[] {
  const edges = callGraph(survey);
  const sure = new Set(edgesOnCycles(edges.filter(({ doubtful }) => !doubtful)));
  return edgesOnCycles(edges).flatMap((edge) =>
    edge.call ? { call: edge.call, doubtful: !sure.has(edge) } : [],
  );
}

function callGraph(survey: Survey): Edge[] {
  const edges: Edge[] = [];
  const methods = new Map<string, Routine[]>();
  for (const routine of survey.routines) {
    const { name, owner, runsWith } = routine;
    if (name !== undefined && (owner || survey.dialect.bareMethods)) append(methods, name, routine);
    if (runsWith) edges.push({ from: runsWith, to: routine, doubtful: false });
  }
  for (const call of survey.references) {
    const from = call.place.routine;
    if (!from || (call.how !== 'call' && call.how !== 'read')) continue;
    const { targets, doubtful } = targetsOf(call, survey, methods);
    for (const to of targets) edges.push({ from, to, call, doubtful });
  }
  return edges;
}

function targetsOf(
  call: Reference,
  { dialect }: Survey,
  methods: Map<string, Routine[]>,
): { targets: Routine[]; doubtful: boolean } {
  const { root, members, place, args } = call;
  const none = { targets: [], doubtful: false };
  const binding = root === undefined ? undefined : place.scope.find(root);
  if (members.length === 0 && !dialect.bareMethods) {
    // A function that is only named may be handed to something like `map`.
    return binding?.routine ? { targets: [binding.routine], doubtful: call.how !== 'call' } : none;
  }
  const namesakes = methods.get(members.at(-1) ?? root ?? '') ?? [];
  if (call.how !== 'call' || root === 'super' || namesakes.length > MAX_NAMESAKES) return none;
  const fitting = namesakes.filter(({ arity }) => (arity ?? args) === (args ?? arity));

  const onSelf = members.length === 0 || (members.length === 1 && dialect.selves.includes(root!));
  const named = binding?.kind === 'variable' ? binding.type?.at(-1) : root;
  const isClass = named !== undefined && members.length === 1 && /^\p{Lu}/u.test(named);
  if (!onSelf && !isClass) return { targets: fitting, doubtful: true };
  const className = onSelf ? place.owner?.name : named;
  const exact = fitting.filter(({ owner }) => owner?.name === className);
  if (exact.length > 0) return { targets: exact, doubtful: exact.length > 1 };
  // It may be inherited, or reach a subclass through an interface. A library's class does neither.
  const isOurs =
    place.scope.find(named ?? '')?.kind === 'class' || place.owner?.parents.includes(named ?? '');
  const own = onSelf || (binding?.kind === 'variable' && isOurs);
  return own ? { targets: fitting, doubtful: true } : none;
}

/** The edges inside strongly connected components, by Kosaraju's two passes. */
function edgesOnCycles(edges: Edge[]): Edge[] {
  const forward = new Map<Routine, Routine[]>();
  const backward = new Map<Routine, Routine[]>();
  for (const { from, to } of edges) {
    append(forward, from, to);
    append(backward, to, from);
  }
  const seen = new Set<Routine>();
  const finished = [...forward.keys()].flatMap((start) => postOrder(start, forward, seen));
  const component = new Map<Routine, Routine>();
  seen.clear();
  for (const start of finished.reverse()) {
    for (const routine of postOrder(start, backward, seen)) component.set(routine, start);
  }
  return edges.filter(({ from, to }) => component.get(from) === component.get(to));
}

function postOrder(start: Routine, graph: Map<Routine, Routine[]>, seen: Set<Routine>): Routine[] {
  if (seen.has(start)) return [];
  seen.add(start);
  const order: Routine[] = [];
  const stack = [{ routine: start, next: 0 }];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const routine = graph.get(top.routine)?.[top.next++];
    if (!routine) {
      order.push(stack.pop()!.routine);
    } else if (!seen.has(routine)) {
      seen.add(routine);
      stack.push({ routine, next: 0 });
    }
  }
  return order;
}
