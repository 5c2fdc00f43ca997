// Has each line of a class call hooks/Steps.java with its variables. It works on the bytecode, where
// javac has already said which variables have a value at each line.

import { type Additions, type Code, readAttributes, readCode, stackMapOf } from './code';
import { tableOf, u2, withAdditions, writeAttributes } from './code';
import { ConstantPool } from './constant-pool';
import { HOOK_PACKAGE } from './hooks';
import { DUP, instructionOffsets, INVOKE_SPECIAL, INVOKE_STATIC, NEW } from './instructions';
import { isJump, WIDE } from './instructions';

const [STATIC, SYNTHETIC, ENUM] = [0x8, 0x1000, 0x4000];
const [SIPUSH, LDC_W, LOAD, STORE, STORE_0, DUP2] = [0x11, 0x13, 0x15, 0x36, 0x3b, 0x5c];
const [FIRST_RETURN, VOID_RETURN, THROW] = [0xac, 0xb1, 0xbf];
const [OBJECT, STRING] = ['Ljava/lang/Object;', 'Ljava/lang/String;'];
const BOXES: Record<string, string> = {
  ...{ Z: 'Boolean', B: 'Byte', C: 'Character', S: 'Short' },
  ...{ I: 'Integer', J: 'Long', F: 'Float', D: 'Double' },
};
/** The hook's own value, and a long or a double. */
const EXTRA_STACK = 4;

interface Method {
  name: string;
  descriptor: string;
  flags: number;
}

export function withStepProbes(classFile: Buffer): Buffer {
  const pool = new ConstantPool(classFile);
  const { body } = pool;
  const classFlags = body.readUInt16BE(0);
  if (classFlags & SYNTHETIC) return classFile;
  let at = 8 + 2 * body.readUInt16BE(6);
  const pieces = [body.subarray(0, at)];
  // Fields and then methods, which have the same layout.
  for (let table = 0; table < 2; table++) {
    pieces.push(body.subarray(at, at + 2));
    let members = body.readUInt16BE(at);
    for (at += 2; members > 0; members--) {
      const [name = '', descriptor = ''] = [2, 4].map((by) =>
        pool.text(body.readUInt16BE(at + by)),
      );
      const method = { name, descriptor, flags: body.readUInt16BE(at) };
      const [attributes, end] = readAttributes(pool, body, at + 6);
      const code = attributes.find((one) => one.name === 'Code');
      if (code && isWritten(method, classFlags))
        code.data = probed(pool, method, readCode(pool, code.data)) ?? code.data;
      pieces.push(body.subarray(at, at + 6), writeAttributes(attributes));
      at = end;
    }
  }
  return pool.toBytes(Buffer.concat([...pieces, body.subarray(at)]));
}

/** Whether the student wrote it, and not the compiler. */
function isWritten({ name, flags }: Method, classFlags: number): boolean {
  if (flags & SYNTHETIC) return name.startsWith('lambda$');
  return !(classFlags & ENUM && flags & STATIC && /^value(s|Of)$/.test(name));
}

function probed(pool: ConstantPool, method: Method, code: Code): Buffer | undefined {
  const [, parameters = '', returns = 'V'] = /^\((.*)\)(.)/s.exec(method.descriptor) ?? [];
  const sizes = (parameters.match(/\[*(L[^;]*;|.)/g) ?? []).map(sizeOf);
  if (!(method.flags & STATIC)) sizes.unshift(1);
  const frames = stackMapOf(code, sizes);
  const call = (name: string, descriptor: string, owner = `${HOOK_PACKAGE}Steps`): number[] => [
    INVOKE_STATIC,
    ...u2(pool.addMethod({ owner, name, descriptor })),
  ];
  const text = (value: string): number[] => [LDC_W, ...u2(pool.addString(value))];
  const owner = pool.body.readUInt16BE(2);
  // The same constant wherever it stands, so the agent can tell the method by identity.
  const self = text(`${method.name} ${pool.className(owner)}${method.descriptor}`);
  const leave = [...self, ...call('leave', `(${STRING})V`)];
  const box = BOXES[returns] && `java/lang/${BOXES[returns]}`;
  const giveBack = [
    sizeOf(returns) === 2 ? DUP2 : DUP,
    ...(box ? call('valueOf', `(${returns})L${box};`, box) : []),
    ...self,
    ...call('leave', `(${OBJECT}${STRING})V`),
  ];

  const offsets = instructionOffsets(code.bytes);
  const built = method.name === '<init>' ? afterSuperCall(pool, code.bytes, offsets) : 0;
  const lines = linesOf(code, offsets);
  const variables = tableOf(code, 'LocalVariableTable', 5);
  const assignedAt = new Map(frames.map(({ at, assigned }) => [at, assigned]));
  let assigned = sizes.flatMap((size) => Array<boolean>(size).fill(true));
  const before: Additions['before'] = new Map();
  for (const at of offsets) {
    assigned = assignedAt.get(at)?.slice() ?? assigned;
    const added = built > 0 && at === built ? call('built', '()V') : [];
    const line = lines.get(at);
    if (line !== undefined) {
      // The verifier must agree that a variable has a value, and an object has none before `super`.
      const live = variables
        .filter(([from = 0, length = 0]) => from <= at && at < from + length)
        .map(
          ([, , name = 0, type = 0, slot = 0]) => [pool.text(name), pool.text(type), slot] as const,
        )
        .filter(
          ([name, , slot]) => assigned[slot] && (slot > 0 || at >= built) && !name.includes('$'),
        )
        .sort((a, b) => a[2] - b[2]);
      added.push(...self, SIPUSH, ...u2(line), ...call('line', `(${STRING}I)${OBJECT}`));
      for (const [, type, slot] of live) {
        const passed = type.length > 1 ? OBJECT : type.replace(/[BS]/, 'I');
        added.push(...load(type, slot), ...call('with', `(${OBJECT}${passed})${OBJECT}`));
      }
      added.push(...text(live.map(([name]) => name).join(' ')));
      added.push(...call('show', `(${OBJECT}${STRING})V`));
    }
    const opcode = code.bytes.readUInt8(at);
    if (opcode === VOID_RETURN) added.push(...leave);
    else if (opcode >= FIRST_RETURN && opcode < VOID_RETURN) added.push(...giveBack);
    before.set(at, added);
    const stored = slotStoredAt(code.bytes, at);
    if (stored !== undefined) assigned[stored] = true;
  }
  return withAdditions(pool, code, frames, {
    prologue: [LDC_W, ...u2(owner), ...self, ...call('enter', `(Ljava/lang/Class;${STRING})V`)],
    before,
    // No handler may cover the call of `super`.
    onThrow: { from: built, code: [...leave, THROW] },
    extraStack: EXTRA_STACK,
  });
}

/** By offset, the line that starts there. A loop within one line starts it again at each turn. */
function linesOf(code: Code, offsets: number[]): Map<number, number> {
  const table = tableOf(code, 'LineNumberTable', 2).sort(([a = 0], [b = 0]) => a - b);
  const lines = new Map(table.map(([at = 0, line = 0]) => [at, line]));
  for (const [index, at] of offsets.entries()) {
    const length = (offsets[index + 1] ?? code.bytes.length) - at;
    if (length !== 3 || !isJump(code.bytes.readUInt8(at))) continue;
    const target = at + code.bytes.readInt16BE(at + 1);
    const [start = 0, line = 0] = table.findLast(([from = 0]) => from <= at) ?? [];
    if (start < target && target <= at) lines.set(target, line);
  }
  return lines;
}

/** The offset after a constructor's call of `super` or `this`. */
function afterSuperCall(pool: ConstantPool, bytes: Buffer, offsets: number[]): number {
  let open = 0;
  for (const at of offsets) {
    if (bytes[at] === NEW) open++;
    const isInit =
      bytes[at] === INVOKE_SPECIAL && pool.method(bytes.readUInt16BE(at + 1)).name === '<init>';
    if (isInit && open-- === 0) return at + 3;
  }
  return 0;
}

function sizeOf(type: string): number {
  return type === 'J' || type === 'D' ? 2 : 1;
}

function load(type: string, slot: number): number[] {
  const opcode = LOAD + (type.length > 1 ? 4 : 'JFD'.indexOf(type) + 1);
  return slot > 0xff ? [WIDE, opcode, ...u2(slot)] : [opcode, slot];
}

function slotStoredAt(bytes: Buffer, at: number): number | undefined {
  const isWide = bytes[at] === WIDE;
  const opcode = bytes.readUInt8(isWide ? at + 1 : at);
  if (opcode >= STORE && opcode < STORE_0)
    return isWide ? bytes.readUInt16BE(at + 2) : bytes.readUInt8(at + 1);
  return opcode >= STORE_0 && opcode < STORE_0 + 20 ? (opcode - STORE_0) % 4 : undefined;
}
