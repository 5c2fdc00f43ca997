import { types } from 'node:util';
import type { Reply, Request, Target, Wire } from '../../../runtime/protocol/messages';
import type { Classes } from './classes';
import { type Failures, Refusal } from './failures';
import type { Guards } from './guards';
import { labelOf, Members, type Owner, show } from './members';
import type { Modules } from './modules';
import { type Callable, isObject, listOf, pristine, world } from './realm';
import { Values } from './values';

/** The requests that stand-ins make. */
export type Call = Exclude<
  Request,
  { op: 'load' | 'reset' | 'input' | 'eval' | 'run' | 'tests' | 'test' | 'return' | 'end' }
>;

/** How the grader answers a callback. */
export type Return = Extract<Request, { op: 'return' }>;

/** Does what a stand-in asks. What the student's code throws is left to the caller. */
export class Calls {
  private readonly members: Members;
  private readonly values: Values;
  private readonly awaits: boolean;

  constructor(
    private readonly modules: Modules,
    private readonly classes: Classes,
    private readonly failures: Failures,
    private readonly guards: Guards,
    callBack: (number: number, args: Wire[]) => Return,
  ) {
    const { files } = modules.program;
    this.members = new Members(files);
    this.values = new Values(
      (name) => classes.find(name),
      (number, args) => {
        const answer = callBack(number, this.values.encode(listOf(args)) as Wire[]);
        if ('thrown' in answer) throw errorOf(answer.thrown);
        return this.values.decode(answer.value);
      },
    );
    this.awaits = files.some(({ compiled }) => 'awaits' in compiled && compiled.awaits);
  }

  /** Whether the student's code holds a function of the grader's. */
  get mayCallBack(): boolean {
    return this.values.hasFunctions;
  }

  reset(): void {
    this.values.reset();
  }

  perform(call: Call): Reply | Promise<Reply> {
    return this.awaits ? this.preload(call).then(() => this.dispatch(call)) : this.dispatch(call);
  }

  private async preload(call: Call): Promise<void> {
    const asked = call.op === 'has' && call.what === 'class' ? { class: call.name } : null;
    const parts = [
      call,
      asked,
      'target' in call ? call.target : null,
      ...('args' in call ? call.args : []),
    ];
    for (const part of parts) {
      const home = isObject(part) && 'class' in part && this.classes.homeOf(part.class);
      if (home) await this.modules.preload(home);
    }
  }

  /** As `perform`, but it cannot load a file with a top-level await. */
  dispatch(call: Call): Reply | Promise<Reply> {
    const { members, values } = this;
    switch (call.op) {
      case 'apply': {
        const target = values.object(call.handle) as Callable;
        return this.invoke(call.args, (args) => Reflect.apply(target, undefined, args));
      }
      case 'new': {
        const type = this.classes.find(call.class);
        if (!isConstructor(type)) throw new Refusal(this.classes.missingClass(call.class));
        return this.invoke(call.args, (args) => Reflect.construct(type, args));
      }
      case 'call': {
        const owner = this.owner(call.target);
        const method = members.method(owner, call.name);
        return this.invoke(call.args, (args) => Reflect.apply(method, owner.value, args));
      }
      case 'get': {
        const member = this.guards.use(members.get(this.owner(call.target), call.name));
        return typeof member === 'function' ? { method: true } : this.invoke([], () => member);
      }
      case 'set':
        members.set(this.owner(call.target), call.name, values.decode(call.value));
        return { value: null };
      case 'has':
        if (call.what === 'member')
          return { value: members.has(this.owner(call.target), call.name) };
        if (call.what === 'class') return { value: this.classes.has(call.name) };
        return { value: this.classes.program(call.name)?.isProgram ?? false };
      case 'is': {
        const type = this.classes.find(call.class);
        return { value: isConstructor(type) && values.object(call.handle) instanceof type };
      }
      case 'show':
        return { value: show(values.decode({ handle: call.handle })) };
      case 'entries':
        return { value: values.encodeEntries(values.object(call.handle)) };
      case 'iterate':
        return { value: values.handle(iteratorOf(values.object(call.handle))) };
      case 'next': {
        const step = (values.object(call.handle) as Iterator<unknown>).next();
        const reply = ({ done, value }: IteratorResult<unknown>): Reply =>
          done ? { done: true } : { value: values.encode(value) };
        return types.isPromise(step)
          ? Promise.resolve<IteratorResult<unknown>>(step).then(reply)
          : reply(step);
      }
    }
  }

  private owner(target: Target): Owner {
    if ('class' in target) return { value: this.classes.find(target.class), label: target.class };
    const value = this.values.object(target.handle);
    return { value, label: labelOf(value) };
  }

  private invoke(wires: Wire[], action: (args: unknown[]) => unknown): Reply | Promise<Reply> {
    const { values, failures } = this;
    const args = wires.map((wire) => values.decode(wire));
    const returned = (value: unknown): Reply => ({
      value: values.encode(value),
      args: values.copyBack(wires, args),
    });
    const threw = (error: unknown): Reply => {
      if (!failures.isOrdinary(error)) throw error;
      return { thrown: failures.thrown(error), args: values.copyBack(wires, args) };
    };
    let result;
    try {
      result = action(args);
    } catch (error) {
      return threw(error);
    }
    return types.isPromise(result)
      ? Promise.resolve(result).then(returned, threw)
      : returned(result);
  }
}

function errorOf({ type, message }: { type: string; message: string }): unknown {
  const kind = type.endsWith('Error') && (Reflect.get(world, type) as ErrorConstructor | undefined);
  const isKnown = kind && kind.prototype instanceof pristine.Error && type !== 'AggregateError';
  return new (isKnown ? kind : pristine.Error)(message);
}

function isConstructor(value: object): value is new (...args: unknown[]) => unknown {
  return typeof value === 'function' && isObject(value.prototype);
}

function iteratorOf(value: object): unknown {
  const open: unknown =
    Reflect.get(value, Symbol.iterator) ?? Reflect.get(value, Symbol.asyncIterator);
  if (typeof open === 'function') return (open as Callable).call(value);
  const message = `${labelOf(value)} cannot be iterated: it has no [Symbol.iterator]() method.`;
  throw new Refusal({ status: 'not-found', message });
}
