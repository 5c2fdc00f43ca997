import type { ConstantPool } from './constant-pool';

export const NOP = 0x00;
export const DUP = 0x59;
export const INVOKE_VIRTUAL = 0xb6;
export const INVOKE_SPECIAL = 0xb7;
export const INVOKE_STATIC = 0xb8;
export const INVOKE_INTERFACE = 0xb9;
export const NEW = 0xbb;

const INCREMENT = 0x84;
export const TABLE_SWITCH = 0xaa;
export const LOOKUP_SWITCH = 0xab;
export const WIDE = 0xc4;

/** The first opcode, the last, and the length of those with operands of a fixed size. */
const LENGTHS = [
  [0x10, 0x10, 2],
  [0x11, 0x11, 3],
  [0x12, 0x12, 2],
  [0x13, 0x14, 3],
  [0x15, 0x19, 2],
  [0x36, 0x3a, 2],
  [0x84, 0x84, 3],
  [0x99, 0xa8, 3],
  [0xa9, 0xa9, 2],
  [0xb2, 0xb8, 3],
  [0xb9, 0xba, 5],
  [0xbb, 0xbb, 3],
  [0xbc, 0xbc, 2],
  [0xbd, 0xbd, 3],
  [0xc0, 0xc1, 3],
  [0xc5, 0xc5, 4],
  [0xc6, 0xc7, 3],
  [0xc8, 0xc9, 5],
] as const;

export function isJump(opcode: number): boolean {
  return (opcode >= 0x99 && opcode <= LOOKUP_SWITCH) || (opcode >= 0xc6 && opcode <= 0xc9);
}

/** Each method's code, as a view of the class file. */
export function methodBodies(pool: ConstantPool): Buffer[] {
  const { body } = pool;
  const bodies: Buffer[] = [];
  let at = 8 + 2 * body.readUInt16BE(6);
  // Fields and then methods, which have the same layout.
  for (let table = 0; table < 2; table++) {
    let members = body.readUInt16BE(at);
    for (at += 2; members > 0; members--) {
      let attributes = body.readUInt16BE(at + 6);
      for (at += 8; attributes > 0; attributes--) {
        if (pool.text(body.readUInt16BE(at)) === 'Code') {
          bodies.push(body.subarray(at + 14, at + 14 + body.readUInt32BE(at + 10)));
        }
        at += 6 + body.readUInt32BE(at + 2);
      }
    }
  }
  return bodies;
}

export function instructionOffsets(code: Buffer): number[] {
  const offsets: number[] = [];
  for (let at = 0; at < code.length; at = nextOffset(code, at)) offsets.push(at);
  return offsets;
}

function nextOffset(code: Buffer, at: number): number {
  const opcode = code.readUInt8(at);
  const aligned = (at + 4) & ~3;
  if (opcode === TABLE_SWITCH) {
    return aligned + 12 + 4 * (code.readInt32BE(aligned + 8) - code.readInt32BE(aligned + 4) + 1);
  }
  if (opcode === LOOKUP_SWITCH) return aligned + 8 + 8 * code.readInt32BE(aligned + 4);
  if (opcode === WIDE) return at + (code[at + 1] === INCREMENT ? 6 : 4);
  return at + (LENGTHS.find(([first, last]) => opcode >= first && opcode <= last)?.[2] ?? 1);
}
