// Does what a stand-in asks. What the student's code throws is left to the caller.

import { types } from 'node:util';
import type { Reply, Request, Target, Wire } from '../../../runtime/protocol/messages';
import * as classes from './classes';
import * as failures from './failures';
import * as guards from './guards';
import * as members from './members';
import * as modules from './modules';
import { type Callable, isObject } from './realm';
import { program } from './submission';
import * as values from './values';

/** The requests that stand-ins make. */
export type Call = Exclude<
  Request,
  {
    op:
      | 'load'
      | 'reset'
      | 'input'
      | 'eval'
      | 'run'
      | 'tests'
      | 'test'
      | 'cellTest'
      | 'return'
      | 'end';
  }
>;

export function perform(call: Call): Reply | Promise<Reply> {
  const mayAwait = program.files.some(modules.awaits);
  return mayAwait ? preload(call).then(() => dispatch(call)) : dispatch(call);
}

async function preload(call: Call): Promise<void> {
  const asked = call.op === 'has' && call.what === 'class' ? { class: call.name } : null;
  const parts = [
    call,
    asked,
    'target' in call ? call.target : null,
    ...('args' in call ? call.args : []),
  ];
  for (const part of parts) {
    const home = isObject(part) && 'class' in part && classes.homeOf(part.class);
    if (home) await modules.preload(home);
  }
}

/** As `perform`, but it cannot load a file with a top-level await. */
export function dispatch(call: Call): Reply | Promise<Reply> {
  switch (call.op) {
    case 'apply': {
      const target = values.object(call.handle) as Callable;
      return invoke(call.args, (args) => Reflect.apply(target, undefined, args));
    }
    case 'new': {
      const type = classes.find(call.class);
      if (!isConstructor(type)) throw new failures.Refusal(classes.missingClass(call.class));
      return invoke(call.args, (args) => Reflect.construct(type, args));
    }
    case 'call': {
      const owner = ownerOf(call.target);
      const method = members.method(owner, call.name);
      return invoke(call.args, (args) => Reflect.apply(method, owner.value, args));
    }
    case 'get': {
      const member = guards.use(members.get(ownerOf(call.target), call.name));
      return typeof member === 'function' ? { method: true } : invoke([], () => member);
    }
    case 'set':
      members.set(ownerOf(call.target), call.name, values.decode(call.value));
      return { value: null };
    case 'has':
      if (call.what === 'member') return { value: members.has(ownerOf(call.target), call.name) };
      if (call.what === 'class') return { value: classes.has(call.name) };
      return { value: classes.findProgram(call.name)?.isProgram ?? false };
    case 'is': {
      const type = classes.find(call.class);
      return { value: isConstructor(type) && values.object(call.handle) instanceof type };
    }
    case 'show':
      return { value: members.show(values.decode({ handle: call.handle })) };
    case 'entries':
      return { value: values.encodeEntries(values.object(call.handle)) };
    case 'contents':
      throw new failures.ProtocolError('No object here has a shape.');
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

function ownerOf(target: Target): members.Owner {
  if ('class' in target) return { value: classes.find(target.class), label: target.class };
  const value = values.object(target.handle);
  return {
    value,
    get label() {
      return members.labelOf(value);
    },
  };
}

function invoke(wires: Wire[], action: (args: unknown[]) => unknown): Reply | Promise<Reply> {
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
  return types.isPromise(result) ? Promise.resolve(result).then(returned, threw) : returned(result);
}

function isConstructor(value: object): value is new (...args: unknown[]) => unknown {
  return typeof value === 'function' && isObject(value.prototype);
}

function iteratorOf(value: object): unknown {
  const open: unknown =
    Reflect.get(value, Symbol.iterator) ?? Reflect.get(value, Symbol.asyncIterator);
  if (typeof open === 'function') return (open as Callable).call(value);
  const message = `${members.labelOf(value)} cannot be iterated: it has no [Symbol.iterator]() method.`;
  throw new failures.Refusal({ status: 'not-found', message });
}
