import { indexBy } from '../system/group-by';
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
export function recursiveCalls(survey: Survey): Survey['constructs'] {
  const edges = callGraph(survey);
  const sure = new Set(edgesOnCycles(edges.filter(({ doubtful }) => !doubtful)));
  return edgesOnCycles(edges).flatMap((edge) =>
    edge.call ? { ...edge.call, name: 'recursion', doubtful: !sure.has(edge) || undefined } : [],
  );
}

function callGraph(survey: Survey): Edge[] {
  const methods = indexBy(survey.routines, ({ name, owner }) =>
    name !== undefined && (owner || survey.dialect.bareMethods) ? [name] : [],
  );
  const edges = survey.routines.flatMap((to): Edge[] =>
    to.runsWith ? [{ from: to.runsWith, to, doubtful: false }] : [],
  );
  for (const call of survey.references) {
    const from = call.place.routine;
    if (!from || (call.how !== 'call' && call.how !== 'read')) continue;
    const { targets, doubtful } = targetsOf(call, methods);
    for (const to of targets) edges.push({ from, to, call, doubtful });
  }
  return edges;
}

function targetsOf(
  call: Reference,
  methods: Map<string, Routine[]>,
): { targets: Routine[]; doubtful: boolean } {
  const { root, members, place, args } = call;
  const { dialect } = place.survey;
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
  const forward = indexBy(edges, ({ from }) => [from]);
  const seen = new Set<Routine>();
  const finished: Routine[] = [];
  // Depth first, without recursion. A routine comes off the stack again after all that it reaches.
  const stack = [...forward.keys()].map((routine) => ({ routine, isDone: false }));
  for (let top = stack.pop(); top; top = stack.pop()) {
    const { routine, isDone } = top;
    if (isDone) finished.push(routine);
    if (seen.has(routine)) continue;
    seen.add(routine);
    stack.push({ routine, isDone: true });
    for (const { to } of forward.get(routine) ?? []) stack.push({ routine: to, isDone: false });
  }

  const backward = indexBy(edges, ({ to }) => [to]);
  const component = new Map<Routine, Routine>();
  for (const start of finished.reverse()) {
    const reached = [start];
    for (const routine of reached) {
      if (component.has(routine)) continue;
      component.set(routine, start);
      for (const { from } of backward.get(routine) ?? []) reached.push(from);
    }
  }
  return edges.filter(({ from, to }) => component.get(from) === component.get(to));
}
