import { ConstantPool, METHOD_HANDLE, type MethodReference } from './constant-pool';
import { HOOK_PACKAGE, HOOKS } from './hooks';
import { DUP, INVOKE_SPECIAL, INVOKE_STATIC, INVOKE_VIRTUAL, NEW, NOP } from './instructions';
import { instructionOffsets, isJump, methodBodies } from './instructions';

const SUPERCLASS_OFFSET = 4;
const HANDLE_KINDS = { virtual: 5, static: 6, constructor: 8 };
const HOOKED_TYPES = new RegExp(`(${Object.keys(HOOKS.types).join('|')})(?=;|$)`, 'g');
const CLOCK_FOR_SEED = { owner: `${HOOK_PACKAGE}Chance`, name: 'clockForSeed', descriptor: '()J' };

/** A `new` whose constructor has not been called yet. */
interface Construction {
  at: number;
  type: string;
  /** A jump among the arguments makes a stack map name this `new`, which then has to stay. */
  pinned: boolean;
}

/**
 * Points a class at the agent's hooks, and cuts `withoutPackage` off the names of classes. No
 * instruction changes its length, so jumps, stack maps and line numbers all stay as they are.
 */
export function installHooks(classFile: Buffer, withoutPackage?: string): Buffer {
  const pool = new ConstantPool(classFile);
  pool.rename((text) => {
    const hooked = text.replace(HOOKED_TYPES, (type) => hookOf(HOOKS.types, type)!);
    return withoutPackage ? hooked.replaceAll(`${withoutPackage}/`, '') : hooked;
  });

  const superclass = pool.body.readUInt16BE(SUPERCLASS_OFFSET);
  const subclass = superclass > 0 && hookOf(HOOKS.subclasses, pool.className(superclass));
  if (subclass) pool.body.writeUInt16BE(pool.addClass(subclass), SUPERCLASS_OFFSET);

  for (const index of pool.indexesOf(METHOD_HANDLE)) hookMethodHandle(pool, pool.dataOf(index));
  for (const code of methodBodies(pool)) hookCode(pool, code);
  return pool.toBytes();
}

/** Such as `Math::random` and `Random::new`. */
function hookMethodHandle(pool: ConstantPool, handle: Buffer): void {
  const kind = handle.readUInt8(0);
  if (!Object.values(HANDLE_KINDS).includes(kind)) return;
  const method = pool.method(handle.readUInt16BE(1));
  const staticHook = kind === HANDLE_KINDS.constructor ? factoryFor(method) : staticHookFor(method);
  const hook = staticHook ?? subclassConstructorFor(method);
  if (staticHook) handle.writeUInt8(HANDLE_KINDS.static);
  if (hook) handle.writeUInt16BE(pool.addMethod(hook), 1);
}

function hookCode(pool: ConstantPool, code: Buffer): void {
  const open: Construction[] = [];
  const call = (at: number, opcode: number, method: MethodReference | undefined): void => {
    if (!method) return;
    code.writeUInt8(opcode, at);
    code.writeUInt16BE(pool.addMethod(method), at + 1);
  };

  for (const at of instructionOffsets(code)) {
    const opcode = code.readUInt8(at);
    if (isJump(opcode)) {
      for (const construction of open) construction.pinned = true;
    } else if (opcode === NEW) {
      const type = pool.className(code.readUInt16BE(at + 1));
      open.push({ at, type, pinned: code[at + 3] !== DUP });
      const subclass = hookOf(HOOKS.subclasses, type);
      if (subclass) code.writeUInt16BE(pool.addClass(subclass), at + 1);
    } else if (opcode === INVOKE_SPECIAL) {
      const method = pool.method(code.readUInt16BE(at + 1));
      if (method.name !== '<init>') continue;
      const made = open.at(-1)?.type === method.owner ? open.pop() : undefined;
      const factory = made && !made.pinned ? factoryFor(method) : undefined;
      if (made && factory) code.fill(NOP, made.at, made.at + 4);
      call(at, factory ? INVOKE_STATIC : opcode, factory ?? subclassConstructorFor(method));
    } else if (opcode === INVOKE_STATIC || opcode === INVOKE_VIRTUAL) {
      const method = pool.method(code.readUInt16BE(at + 1));
      const seedsGenerator =
        HOOKS.clocks.includes(`${method.owner}.${method.name}`) &&
        open.some(({ type }) => HOOKS.generators.includes(type));
      call(at, INVOKE_STATIC, seedsGenerator ? CLOCK_FOR_SEED : staticHookFor(method));
    }
  }
}

function staticHookFor(method: MethodReference): MethodReference | undefined {
  const forStatic = hookOfMethod(HOOKS.staticMethods, method);
  if (forStatic) return { ...method, owner: forStatic };
  const [owner, receiver = method.owner] =
    hookOfMethod(HOOKS.instanceMethods, method)?.split(' ') ?? [];
  if (!owner) return undefined;
  return { owner, name: method.name, descriptor: `(L${receiver};${method.descriptor.slice(1)}` };
}

function factoryFor(constructor: MethodReference): MethodReference | undefined {
  const owner = hookOfMethod(HOOKS.factories, constructor);
  if (!owner) return undefined;
  const name = `new${constructor.owner.split('/').at(-1)}`;
  return {
    owner,
    name,
    descriptor: `${constructor.descriptor.slice(0, -1)}L${constructor.owner};`,
  };
}

function subclassConstructorFor(method: MethodReference): MethodReference | undefined {
  const owner = method.name === '<init>' ? hookOf(HOOKS.subclasses, method.owner) : undefined;
  return owner ? { ...method, owner } : undefined;
}

function hookOfMethod(table: Record<string, string>, method: MethodReference): string | undefined {
  if (!method.owner.startsWith('java/')) return undefined;
  const signature = `${method.owner}.${method.name}${method.descriptor}`;
  const key = Object.keys(table).find((start) => signature.startsWith(start));
  return key && hookOf(table, key);
}

function hookOf(table: Record<string, string>, key: string): string | undefined {
  return Object.hasOwn(table, key) ? HOOK_PACKAGE + table[key] : undefined;
}
