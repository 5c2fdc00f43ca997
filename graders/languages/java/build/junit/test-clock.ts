// JUnit's timeouts read the wall clock, so a busy machine would cost marks. Its few classes that
// keep time are pointed at TestClock.java instead.

import { ConstantPool } from '../bytecode/constant-pool';
import { INVOKE_INTERFACE, INVOKE_STATIC, INVOKE_VIRTUAL, NOP } from '../bytecode/instructions';
import { instructionOffsets, methodBodies } from '../bytecode/instructions';

const CLOCK = 'katabook/junit/TestClock';
const TIMEOUT_CLASS = /^org\/junit\/.*\/(FailOnTimeout|AssertTimeout|\w*Timeout(Invocation|Utils))/;
const CONCURRENT = 'java/util/concurrent/';

/** By the start of a signature, the type under which the clock's method takes the receiver. */
const RECEIVERS: Record<string, string> = {
  'java/lang/System.currentTimeMillis(': '',
  'java/lang/System.nanoTime(': '',
  [`${CONCURRENT}Future.get(J`]: `L${CONCURRENT}Future;`,
  [`${CONCURRENT}FutureTask.get(J`]: `L${CONCURRENT}Future;`,
  [`${CONCURRENT}ScheduledExecutorService.schedule(Ljava/lang/Runnable;`]: `L${CONCURRENT}ScheduledExecutorService;`,
};

/** All that decides what a rewritten class holds. */
export const CLOCK_HOOKS = [CLOCK, TIMEOUT_CLASS.source, RECEIVERS];

export function withTestClock(entry: string, bytes: Uint8Array): Uint8Array {
  if (!TIMEOUT_CLASS.test(entry) || !entry.endsWith('.class')) return bytes;
  const pool = new ConstantPool(Buffer.from(bytes));
  for (const code of methodBodies(pool)) {
    for (const at of instructionOffsets(code)) {
      const opcode = code.readUInt8(at);
      if (![INVOKE_STATIC, INVOKE_VIRTUAL, INVOKE_INTERFACE].includes(opcode)) continue;
      const { owner, name, descriptor } = pool.method(code.readUInt16BE(at + 1));
      const signature = `${owner}.${name}${descriptor}`;
      const key = Object.keys(RECEIVERS).find((start) => signature.startsWith(start));
      if (!key) continue;
      const hook = { owner: CLOCK, name, descriptor: `(${RECEIVERS[key]}${descriptor.slice(1)}` };
      code.writeUInt8(INVOKE_STATIC, at);
      code.writeUInt16BE(pool.addMethod(hook), at + 1);
      if (opcode === INVOKE_INTERFACE) code.fill(NOP, at + 3, at + 5);
    }
  }
  return pool.toBytes();
}
