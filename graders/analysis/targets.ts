import { posix } from 'node:path';
import { append } from './lists';
import type { Binding, Routine } from './scope';
import type { Reference, Survey } from './survey';

export interface SurveyedFile {
  path: string;
  survey: Survey;
}

/** What a reference starts from: one of the student's names, or else a library's. */
export interface Target {
  binding?: Binding;
  /** The members after the binding. */
  members: string[];
  /** The whole dotted name, when it starts in a library. */
  library?: string;
}

const MAX_HOPS = 8;

/** Follows names across the files of a submission. */
export class Targets {
  private readonly modules = new Map<string, Survey[]>();
  private readonly methods = new Map<string, Routine[]>();

  constructor(
    files: SurveyedFile[],
    /** Whether a file sees a module's names without importing each. */
    private readonly seesAllOf: (module: string, survey: Survey) => boolean,
  ) {
    for (const { path, survey } of files) {
      append(this.modules, posix.parse(path).name, survey);
      for (const routine of survey.routines) {
        if (routine.name !== undefined) append(this.methods, routine.name, routine);
      }
    }
  }

  of({ root, members, place }: Reference, survey: Survey): Target {
    if (root === undefined || root === 'super') return { members };
    let binding = place.scope.find(root) ?? this.inAnotherFile(root, survey);
    if (!binding) {
      const isSelf = survey.dialect.selves.includes(root);
      return isSelf ? { members } : { members, library: [root, ...members].join('.') };
    }
    for (let hop = 0; binding.target && hop < MAX_HOPS; hop++) {
      const path: string[] = [...binding.target, ...members];
      const exported: Target | undefined = binding.module
        ? this.exported(path, binding.name)
        : undefined;
      if (!exported?.binding) return { members, library: path.join('.') };
      ({ binding, members } = exported as Required<Target>);
    }
    return { binding, members };
  }

  /** The student's routines that a call may run. Without types, a method goes by its name alone. */
  routinesOf({ binding, members, library }: Target): Routine[] {
    if (library !== undefined) return [];
    const method = members.at(-1);
    if (method === undefined) return binding?.routine ? [binding.routine] : [];
    const namesakes = this.methods.get(method) ?? [];
    const exact = namesakes.filter(({ owner }) => owner && owner.name === binding?.name);
    return (exact.length > 0 ? exact : namesakes).slice(0, MAX_HOPS * 4);
  }

  private inAnotherFile(name: string, from: Survey): Binding | undefined {
    for (const [module, surveys] of this.modules) {
      if (!this.seesAllOf(module, from)) continue;
      const binding = surveys.map(({ scope }) => scope.bindings.get(name)).find(Boolean);
      if (binding) return binding;
    }
    return undefined;
  }

  private exported(path: string[], localName: string): Target | undefined {
    for (const [index, module] of path.slice(0, MAX_HOPS).entries()) {
      for (const { scope } of this.modules.get(module) ?? []) {
        const named = scope.bindings.get(path[index + 1] ?? '');
        if (named) return { binding: named, members: path.slice(index + 2) };
        // A default export is usually named after its file, or as the importer names it.
        const binding = scope.bindings.get(localName) ?? scope.bindings.get(module);
        const isDefinition = binding?.kind === 'class' || binding?.kind === 'function';
        if (index === 0 && isDefinition) return { binding, members: path.slice(1) };
      }
    }
    return undefined;
  }
}
