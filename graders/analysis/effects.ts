import { append } from './lists';
import type { Binding, Routine } from './scope';
import type { Reference } from './survey';
import type { Target, Targets } from './targets';
import type { SyntaxNode } from './tree';

/** `outside` is any other reach beyond the module: files, arguments, timers, exits, assertions. */
export type LibraryEffect = 'input' | 'output' | 'outside' | 'setup';
export type Effect = LibraryEffect | 'constructs' | 'initialises';

/** What runs as one piece: a routine, or a top-level statement. */
export type Unit = Routine | SyntaxNode;

export interface Mention extends Reference {
  target: Target;
  /** What a library name does. */
  effect?: LibraryEffect;
  /** The call's result is thrown away, so it is made for what it changes. */
  discarded: boolean;
  /** It is a name in an import, which neither changes nor runs what it names. */
  importing: boolean;
}

const MUTATORS = new Set(
  `add append appendleft clear delete discard extend extendleft fill insert pop popitem popleft push
  put remove reverse set setdefault shift sort splice unshift update`.split(/\s+/),
);
const PROGRAM_NAME =
  /^_*(main|demo|tests?|examples?|driver|run_?(all_?)?(demo|tests?|examples?))(?![a-z])/i;
const INITIALISER_NAME = /^_*(init|set_?up|build|load|fill|populate|prepare|precompute)/i;

export function isProgramName(name: string | undefined): boolean {
  return PROGRAM_NAME.test(name?.replace(/([a-z])([A-Z])/g, '$1_$2') ?? '');
}

/** The unit that a place is part of. A callback is part of the code that passes it. */
export function unitOf({ place }: Reference, known: Map<Routine, Unit>): Unit {
  const { routine, statement } = place;
  return routine ? (known.get(routine) ?? routine) : statement;
}

export function isRoutine(unit: Unit): unit is Routine {
  return !('span' in unit);
}

/** Whether it plainly gives its target, or something inside that, a new value. */
export function isChange({ how, target, importing }: Mention): boolean {
  if (how !== 'call') return how === 'assign' && !importing;
  const ownMethod = target.binding?.kind === 'class' && target.members.length === 1;
  return !ownMethod && MUTATORS.has(target.members.at(-1) ?? '');
}

/** The binding, and the containers that a change to its contents also changes. */
export function changedBy({ how, target }: Mention): Binding[] {
  const changed = target.binding ? [target.binding] : [];
  if (how === 'assign' && target.members.length === 0) return changed;
  for (
    let part = changed[0];
    part?.partOf !== undefined && changed.length < 8;
    part = changed.at(-1)
  ) {
    const whole = part.scope.find(part.partOf);
    if (!whole || changed.includes(whole)) break;
    changed.push(whole);
  }
  return changed;
}

/** What each unit does, by itself or through the student's routines that it calls. */
export class Effects {
  private readonly effects = new Map<Unit, Set<Effect>>();
  private readonly consoles: Map<Binding | undefined, Effect>;
  private readonly callers = new Map<Unit, { caller: Unit; call: Mention }[]>();

  constructor(
    private readonly mentions: Map<Unit, Mention[]>,
    private readonly targets: Targets,
  ) {
    this.consoles = this.consoleVariables();
    const found: [Unit, Effect][] = [];
    for (const [unit, list] of mentions) {
      for (const mention of list) {
        const { how, target } = mention;
        const effect =
          mention.effect ?? (how === 'call' ? this.consoles.get(target.binding) : undefined);
        if (effect) found.push([unit, effect]);
        if (constructs(mention)) found.push([unit, 'constructs']);
        if (isRoutine(unit) && !effect && changesSharedState(mention))
          found.push([unit, 'initialises']);
        for (const callee of this.calledBy(mention))
          append(this.callers, callee, { caller: unit, call: mention });
      }
    }
    // Whether a call initialises depends on all else that it does, so that spreads last.
    this.spread(found.filter(([, effect]) => effect !== 'initialises'));
    this.spread(found.filter(([, effect]) => effect === 'initialises'));
  }

  has(unit: Unit, ...effects: Effect[]): boolean {
    return effects.some((effect) => this.effects.get(unit)?.has(effect));
  }

  /** Whether it takes one of the student's methods as a value, as in `encode = coder.encode`. */
  takesMethod({ how, node, target }: Mention): boolean {
    const isValue = how === 'read' && (node.role === 'right' || node.role === 'value');
    return isValue && target.members.length > 0 && this.targets.routinesOf(target).length > 0;
  }

  isConsole(variable: Binding | undefined): boolean {
    return this.consoles.has(variable);
  }

  /** A function that is handed to another, as in `run(main)`, counts as called. */
  calledBy({ how, node, root, target }: Mention): Routine[] {
    if (root === undefined) return [];
    const passed =
      how === 'read' && target.members.length === 0 && /argument/.test(node.parent?.type ?? '');
    return how === 'call' || passed ? this.targets.routinesOf(target) : [];
  }

  /** Variables such as `rl = createInterface(...)` and `log = console.log`. */
  private consoleVariables(): Map<Binding, Effect> {
    const consoles = new Map<Binding, Effect>();
    for (const [unit, list] of this.mentions) {
      const effect = list.find((one) => one.effect === 'input' || one.effect === 'output')?.effect;
      const bound = list.filter(
        ({ how, target }) => how === 'assign' && target.members.length === 0,
      );
      const binding = bound.length === 1 ? bound[0]!.target.binding : undefined;
      if (effect && binding?.kind === 'variable' && !isRoutine(unit)) consoles.set(binding, effect);
    }
    return consoles;
  }

  private spread(pending: [Unit, Effect][]): void {
    for (let next = pending.pop(); next; next = pending.pop()) {
      const [unit, effect] = next;
      const effects = this.effects.get(unit) ?? new Set();
      if (effects.has(effect)) continue;
      this.effects.set(unit, effects.add(effect));
      for (const { caller, call } of this.callers.get(unit) ?? []) {
        const passes = effect === 'initialises' ? this.initialises(call, unit as Routine) : true;
        if (passes) pending.push([caller, effect]);
      }
    }
  }

  /** Whether a call of a routine that changes shared state is made to set that state up. */
  private initialises(call: Mention, callee: Routine): boolean {
    if (isProgramName(callee.name)) {
      // Some students fill a table in `main`. Running it is harmless unless it makes objects.
      const setsUp = (this.mentions.get(callee) ?? []).some((inner) =>
        this.calledBy(inner).some(({ name }) => INITIALISER_NAME.test(name ?? '')),
      );
      return setsUp && !this.has(callee, 'constructs');
    }
    // A method of an object of unknown class is only a guess.
    if (callee.owner && call.target.binding?.kind !== 'class' && !call.place.owner) return false;
    if (INITIALISER_NAME.test(callee.name ?? '')) return true;
    if (this.has(callee, 'input')) return false;
    return call.discarded || (call.args === 0 && this.callers.get(callee)?.length === 1);
  }
}

function constructs({ how, target: { binding, members, library }, place, root }: Mention): boolean {
  if (how === 'new' && library !== undefined) return place.scope.find(root!)?.module !== undefined;
  if (how === 'new') return binding?.kind !== 'variable' && members.length === 0;
  return how === 'call' && members.length === 0 && (binding?.kind === 'class' || root === 'cls');
}

function changesSharedState(mention: Mention): boolean {
  const { target, root, place } = mention;
  const onVariable =
    mention.discarded && target.binding?.kind === 'variable' && target.members.length > 0;
  if (!isChange(mention) && !(onVariable && !isIteration(mention))) return false;
  // In a static method these mean the class. Other methods are not followed from the top level.
  if (root === 'cls' || (root === 'this' && place.owner)) return true;
  return changedBy(mention).some(({ scope }) => scope.kind === 'file');
}

export function isIteration({ target }: Mention): boolean {
  return /^(forEach|map)$/.test(target.members.at(-1) ?? '');
}
