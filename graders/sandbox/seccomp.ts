// Filters of system calls, in classic BPF, and the rules that every Linux sandbox has.

import { constants } from 'node:os';
import type { Processor, Syscall } from './syscalls';

type Instruction = [code: number, skipIfTrue: number, skipIfFalse: number, operand: number];
/** Instructions that end in a verdict. */
export type Rule = Instruction[];
export type Rules = Partial<Record<Syscall, Rule>>;

const [CALL, ARCHITECTURE, FIRST_ARGUMENT] = [0, 4, 16];
const CLONE_NEWUSER = 0x10000000;
/** The numbers of the x32 ABI start here. */
const X32_CALLS = 0x40000000;

export const ALLOW: Rule = [[0x06, 0, 0, 0x7fff0000]];
/** The call waits for the answer of the process that listens to the filter. */
export const NOTIFY: Rule = [[0x06, 0, 0, 0x7fc00000]];

export function refuse(error: keyof typeof constants.errno): Rule {
  return [[0x06, 0, 0, 0x00050000 | constants.errno[error]]];
}

export function each(calls: Syscall[], rule: Rule): Rules {
  return Object.fromEntries(calls.map((call) => [call, rule]));
}

/** Chooses by the bits of `mask` in the low half of an argument. */
export function byArgument(
  index: number,
  cases: Record<number, Rule>,
  otherwise: Rule,
  mask = 0xffffffff,
): Rule {
  return [
    load(FIRST_ARGUMENT + 8 * index),
    [0x54, 0, 0, mask],
    ...Object.entries(cases).flatMap(([value, rule]) => ifEqual(Number(value), rule)),
    ...otherwise,
  ];
}

/** Allows sockets of these families alone. */
export function socketsOf(...families: number[]): Rule {
  const cases = Object.fromEntries(families.map((family) => [family, ALLOW]));
  return byArgument(0, cases, refuse('EAFNOSUPPORT'));
}

const EVERY_SANDBOX: Rules = {
  ...each(
    [
      // A user namespace of its own would let a guest mount a file system with no cap.
      'unshare',
      // Memory that belongs to no process, so that no reading would show it.
      ...(['memfd_create', 'memfd_secret', 'shmget', 'msgget', 'semget'] as const),
      // The user's keys are shared with the machine.
      ...(['add_key', 'request_key', 'keyctl'] as const),
      // Control of the sandbox's first process, whose death takes all the others with it.
      ...(['ptrace', 'process_vm_writev'] as const),
      // Large kernel interfaces that no exercise needs. io_uring would also bypass this filter.
      ...(['bpf', 'perf_event_open', 'userfaultfd', 'io_uring_setup'] as const),
      // A filter cannot read the flags of `clone3`. The C library falls back to `clone`.
      'clone3',
    ],
    refuse('ENOSYS'),
  ),
  clone: byArgument(0, { 0: ALLOW }, refuse('EPERM'), CLONE_NEWUSER),
};

/** Allows each call that has no rule, unless its number is `firstRefused` or more. */
export function seccompFilter(
  { audit, numbers }: Processor,
  rules: Rules,
  firstRefused = X32_CALLS,
): Buffer {
  const program: Instruction[] = [
    load(ARCHITECTURE),
    [0x15, 1, 0, audit],
    ...refuse('ENOSYS'),
    load(CALL),
    [0x35, 0, 1, firstRefused],
    ...refuse('ENOSYS'),
    ...Object.entries({ ...EVERY_SANDBOX, ...rules }).flatMap(([call, rule]) => {
      const number = numbers[call as Syscall];
      return number === undefined ? [] : ifEqual(number, rule);
    }),
    ...ALLOW,
  ];
  const bytes = Buffer.alloc(8 * program.length);
  program.forEach(([code, skipIfTrue, skipIfFalse, operand], index) => {
    bytes.writeUInt16LE(code, 8 * index);
    bytes.set([skipIfTrue, skipIfFalse], 8 * index + 2);
    bytes.writeUInt32LE(operand, 8 * index + 4);
  });
  return bytes;
}

function load(offset: number): Instruction {
  return [0x20, 0, 0, offset];
}

function ifEqual(value: number, then: Rule): Instruction[] {
  return [[0x15, 0, then.length, value], ...then];
}
