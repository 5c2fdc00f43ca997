// Puts instructions into a method's code, and moves all that points into it. The layouts are those
// of chapters 4.7.3 and 4.7.4 of the Java Virtual Machine Specification.

import type { ConstantPool } from './constant-pool';
import { instructionOffsets, isJump, LOOKUP_SWITCH, TABLE_SWITCH } from './instructions';

const FULL_FRAME = 255;
const SAME_EXTENDED = 251;
const ONE_ITEM_EXTENDED = 247;
const [TOP, DOUBLE, LONG, OBJECT, UNINITIALIZED] = [0, 3, 4, 7, 8];
const LONGEST_CODE = 0xffff;

export interface Attribute {
  name: string;
  nameIndex: number;
  data: Buffer;
}

export interface Code {
  maxStack: number;
  maxLocals: number;
  bytes: Buffer;
  /** Each has a start, an end, a handler and a type. */
  handlers: number[][];
  attributes: Attribute[];
}

interface StackMapFrame {
  at: number;
  /** Its type, in the form that has room for any offset. */
  type: number;
  /** What follows the offset, and where in that a `new` instruction is named. */
  rest: Buffer;
  news: number[];
  /** Whether each local variable's slot has a value. */
  assigned: boolean[];
}

export interface Additions {
  /** Runs once, before all else. */
  prologue: number[];
  /** By offset, what runs before that instruction, however it is reached. It has no jumps. */
  before: Map<number, number[]>;
  /** Runs when an exception leaves the code from this offset on, and must throw it again. */
  onThrow: { from: number; code: number[] };
  extraStack: number;
}

export const u2 = (number: number): number[] => [(number >> 8) & 0xff, number & 0xff];
const u4 = (number: number): number[] => [...u2(number >> 16), ...u2(number)];

/** The attributes whose count stands at this offset, and the offset after them. */
export function readAttributes(
  pool: ConstantPool,
  data: Buffer,
  at: number,
): [Attribute[], number] {
  const attributes: Attribute[] = [];
  let left = data.readUInt16BE(at);
  for (at += 2; left > 0; left--) {
    const nameIndex = data.readUInt16BE(at);
    const end = at + 6 + data.readUInt32BE(at + 2);
    attributes.push({ name: pool.text(nameIndex), nameIndex, data: data.subarray(at + 6, end) });
    at = end;
  }
  return [attributes, at];
}

export function writeAttributes(attributes: Attribute[]): Buffer {
  return Buffer.concat([
    Buffer.from(u2(attributes.length)),
    ...attributes.flatMap(({ nameIndex, data }) => [
      Buffer.from([...u2(nameIndex), ...u4(data.length)]),
      data,
    ]),
  ]);
}

export function readCode(pool: ConstantPool, data: Buffer): Code {
  const end = 8 + data.readUInt32BE(4);
  const handlers = readRows(data.subarray(end), 4);
  const [attributes] = readAttributes(pool, data, end + 2 + 8 * handlers.length);
  const [maxStack, maxLocals] = [data.readUInt16BE(0), data.readUInt16BE(2)];
  return { maxStack, maxLocals, bytes: data.subarray(8, end), handlers, attributes };
}

/** The rows of the table in an attribute, each of so many 16-bit numbers. */
export function tableOf({ attributes }: Code, name: string, width: number): number[][] {
  return attributes.filter((one) => one.name === name).flatMap(({ data }) => readRows(data, width));
}

function readRows(data: Buffer, width: number): number[][] {
  return Array.from({ length: data.readUInt16BE(0) }, (_, row) =>
    Array.from({ length: width }, (_, at) => data.readUInt16BE(2 + 2 * (row * width + at))),
  );
}

function writeRows(rows: number[][]): Buffer {
  return Buffer.from([rows.length, ...rows.flat()].flatMap(u2));
}

/** `parameters` has the size of each, `this` included. */
export function stackMapOf(code: Code, parameters: number[]): StackMapFrame[] {
  const data = code.attributes.find(({ name }) => name === 'StackMapTable')?.data;
  if (!data) return [];
  let [next, at] = [2, -1];
  const number = (): number => data.readUInt16BE((next += 2) - 2);
  let locals = parameters.map((size) => Array<boolean>(size).fill(true));
  return Array.from({ length: data.readUInt16BE(0) }, () => {
    const written = data.readUInt8(next++);
    at += 1 + (written < 128 ? written % 64 : number());
    const type = written < 64 ? SAME_EXTENDED : written < 128 ? ONE_ITEM_EXTENDED : written;
    const [start, news] = [next, [] as number[]];
    const types = (length: number): boolean[][] =>
      Array.from({ length }, () => {
        const tag = data.readUInt8(next++);
        if (tag === UNINITIALIZED) news.push(next - start);
        if (tag >= OBJECT) next += 2;
        return tag === LONG || tag === DOUBLE
          ? [true, true]
          : [tag !== TOP && tag !== UNINITIALIZED];
      });
    if (type === ONE_ITEM_EXTENDED) types(1);
    else if (type === FULL_FRAME) [locals] = [types(number()), types(number())];
    else if (type < SAME_EXTENDED) locals = locals.slice(0, type - SAME_EXTENDED);
    else locals = [...locals, ...types(type - SAME_EXTENDED)];
    return { at, type, rest: data.subarray(start, next), news, assigned: locals.flat() };
  });
}

/** The data of a new Code attribute. Undefined if the method or one of its jumps would be too long. */
export function withAdditions(
  pool: ConstantPool,
  code: Code,
  frames: StackMapFrame[],
  { prologue, before, onThrow, extraStack }: Additions,
): Buffer | undefined {
  const offsets = instructionOffsets(code.bytes);
  /** By old offset: where what runs before an instruction starts, and where the instruction does. */
  const [entries, places] = [new Map<number, number>(), new Map<number, number>()];
  const entry = (offset = 0): number => entries.get(offset) ?? 0;
  let isTooFar = false;
  const assemble = (): number[] => {
    const bytes = [...prologue];
    isTooFar = false;
    for (const [index, at] of offsets.entries()) {
      entries.set(at, bytes.length);
      bytes.push(...(before.get(at) ?? []));
      const place = bytes.length;
      places.set(at, place);
      const instruction = code.bytes.subarray(at, offsets[index + 1]);
      const moved = movedInstruction(instruction, at, place, (by) => entry(at + by) - place);
      isTooFar ||= !moved;
      bytes.push(...(moved ?? instruction));
    }
    entries.set(code.bytes.length, bytes.length);
    return [...bytes, ...onThrow.code];
  };
  // No length depends on a jump's target, so the first round finds every place.
  assemble();
  const bytes = assemble();
  if (isTooFar || bytes.length > LONGEST_CODE) return undefined;

  const end = entry(code.bytes.length);
  const handlers = code.handlers.map(([from, to, handler, type = 0]) => [
    ...[from, to, handler].map(entry),
    type,
  ]);
  const throwable = [OBJECT, ...u2(pool.addClass('java/lang/Throwable'))];
  const moved = frames.map(({ at, type, rest, news }) => {
    const copy = Buffer.from(rest);
    for (const name of news) copy.writeUInt16BE(places.get(rest.readUInt16BE(name)) ?? 0, name);
    return { at: entry(at), type, rest: [...copy] };
  });
  moved.push({ at: end, type: FULL_FRAME, rest: [...u2(0), ...u2(1), ...throwable] });
  const stackMap = moved.flatMap(({ at, type, rest }, index) => [
    type,
    ...u2(at - (moved[index - 1]?.at ?? -1) - 1),
    ...rest,
  ]);
  // The names of variables stay, since the message of a NullPointerException has them.
  const tables = {
    StackMapTable: Buffer.from([...u2(moved.length), ...stackMap]),
    LineNumberTable: writeRows(
      tableOf(code, 'LineNumberTable', 2).map(([at, line = 0]) => [at ? entry(at) : 0, line]),
    ),
    LocalVariableTable: writeRows(
      tableOf(code, 'LocalVariableTable', 5).map(([at = 0, length = 0, ...rest]) => [
        entry(at),
        entry(at + length) - entry(at),
        ...rest,
      ]),
    ),
  };
  return Buffer.concat([
    Buffer.from([...u2(code.maxStack + extraStack), ...u2(code.maxLocals), ...u4(bytes.length)]),
    Buffer.from(bytes),
    writeRows([...handlers, [entry(onThrow.from), end, end, 0]]),
    writeAttributes(
      Object.entries(tables).map(([name, data]) => ({ name, nameIndex: pool.addText(name), data })),
    ),
  ]);
}

/** An instruction that was at `from`, as it is at `to`. `distance` gives a jump's new one. */
function movedInstruction(
  instruction: Buffer,
  from: number,
  to: number,
  distance: (old: number) => number,
): Iterable<number> | undefined {
  const opcode = instruction.readUInt8(0);
  if (!isJump(opcode)) return instruction;
  if (opcode !== TABLE_SWITCH && opcode !== LOOKUP_SWITCH) {
    if (instruction.length === 5) return [opcode, ...u4(distance(instruction.readInt32BE(1)))];
    const by = distance(instruction.readInt16BE(1));
    return Math.abs(by) < 0x8000 ? [opcode, ...u2(by)] : undefined;
  }
  const words = instruction.subarray(4 - (from % 4));
  const isTarget = (index: number): boolean =>
    index === 0 || (index > 2 && (opcode === TABLE_SWITCH || index % 2 === 1));
  const moved = Array.from({ length: words.length / 4 }, (_, index) => {
    const word = words.readInt32BE(4 * index);
    return u4(isTarget(index) ? distance(word) : word);
  });
  return [opcode, ...Array<number>(3 - (to % 4)).fill(0), ...moved.flat()];
}
