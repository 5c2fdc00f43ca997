import type { ClassOutline } from './outline';

/** A function, method, constructor or lambda. */
export interface Routine {
  name?: string;
  owner?: ClassOutline;
  /** How many arguments it takes, where that tells overloads apart. */
  arity?: number;
  /** Set when it runs as part of the routine around it, as a callback does. */
  runsWith?: Routine;
}

export interface Binding {
  name: string;
  kind: 'variable' | 'function' | 'class' | 'import';
  scope: Scope;
  line: number;
  /** An import's full name. */
  target?: string[];
  /** The file that an import may come from, without folders or extension. */
  module?: string;
  /** A variable's class, as written. */
  type?: string[];
  routine?: Routine;
}

// Deeper scopes are merged, which keeps each look-up short.
const MAX_DEPTH = 64;

export class Scope {
  readonly bindings = new Map<string, Binding>();
  /** Names that a statement such as `global` hands to another scope. */
  readonly delegated = new Map<string, Scope>();
  private readonly depth: number;

  /** The names of a `sealed` scope are not visible from the scopes inside it. */
  constructor(
    readonly kind: 'file' | 'function' | 'block' | 'sealed',
    readonly parent?: Scope,
  ) {
    this.depth = parent ? parent.depth + 1 : 0;
  }

  open(kind: Scope['kind']): Scope {
    return this.depth < MAX_DEPTH ? new Scope(kind, this) : this;
  }

  /** The nearest scope that is not a block. */
  get hoisted(): Scope {
    return this.kind === 'block' && this.parent ? this.parent.hoisted : this;
  }

  /** A name keeps its first meaning, but a definition or an import wins over a plain variable. */
  declare(binding: Omit<Binding, 'scope'>): void {
    const scope = this.delegated.get(binding.name) ?? this;
    const earlier = scope.bindings.get(binding.name);
    if (!earlier || (earlier.kind === 'variable' && binding.kind !== 'variable')) {
      scope.bindings.set(binding.name, { ...binding, scope });
    } else if (earlier.type?.join() !== binding.type?.join()) {
      earlier.type = undefined;
    }
  }

  find(name: string, accepts?: (binding: Binding) => boolean, inner = false): Binding | undefined {
    const visible = !(inner && this.kind === 'sealed');
    const binding = visible ? this.bindings.get(name) : undefined;
    if (binding && (!accepts || accepts(binding))) return binding;
    return (this.delegated.get(name) ?? this.parent)?.find(name, accepts, true);
  }
}
