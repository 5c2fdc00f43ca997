// A filter of system calls, for the ways out that namespaces and a read-only root leave open.

/** By name: the number on x86-64, then on ARM64. */
const REFUSED = {
  // A user namespace of its own would let a guest mount a file system with no cap.
  unshare: [272, 97],
  // Memory that belongs to no process, so that no reading would show it.
  memfd_create: [319, 279],
  memfd_secret: [447, 447],
  shmget: [29, 194],
  msgget: [68, 186],
  semget: [64, 190],
  // The user's keys are shared with the machine.
  add_key: [248, 217],
  request_key: [249, 218],
  keyctl: [250, 219],
  // Control of the sandbox's first process, whose death takes all the others with it.
  ptrace: [101, 117],
  process_vm_writev: [311, 271],
  // Large kernel interfaces that no exercise needs. io_uring would also bypass this filter.
  bpf: [321, 280],
  perf_event_open: [298, 241],
  userfaultfd: [323, 282],
  io_uring_setup: [425, 425],
  // A filter cannot read the flags of `clone3`. The C library falls back to `clone`.
  clone3: [435, 435],
};
const CLONE = [56, 220];
const SOCKET = [41, 198];
const ARCHITECTURES = [
  { name: 'x64', audit: 0xc000003e },
  { name: 'arm64', audit: 0xc00000b7 },
];

const CLONE_NEWUSER = 0x10000000;
const X32_CALL = 0x40000000;
// Unix, IPv4, IPv6 and netlink stay inside the sandbox. Others, such as a virtual machine's
// sockets to its host, need not.
const SOCKET_FAMILIES = [1, 2, 10, 16];

type Instruction = [code: number, skipIfTrue: number, skipIfFalse: number, operand: number];

const [CALL, ARCHITECTURE, FIRST_ARGUMENT] = [0, 4, 16];
const [EPERM, ENOSYS, EAFNOSUPPORT] = [1, 38, 97];
const ALLOW: Instruction = [0x06, 0, 0, 0x7fff0000];
const refuse = (error: number): Instruction => [0x06, 0, 0, 0x00050000 | error];
const load = (offset: number): Instruction => [0x20, 0, 0, offset];
const ifEqual = (value: number, ...then: Instruction[]): Instruction[] => [
  [0x15, 0, then.length, value],
  ...then,
];
const ifAnyBit = (bits: number, then: Instruction): Instruction[] => [[0x45, 0, 1, bits], then];

/** The program in classic BPF, or undefined for a processor whose calls we do not know. */
export function seccompFilter(): Buffer | undefined {
  const column = ARCHITECTURES.findIndex(({ name }) => name === process.arch);
  if (column < 0) return undefined;
  const program = [
    load(ARCHITECTURE),
    ...ifEqual(
      ARCHITECTURES[column]!.audit,
      load(CALL),
      ...ifAnyBit(X32_CALL, refuse(ENOSYS)),
      ...Object.values(REFUSED).flatMap((numbers) => ifEqual(numbers[column]!, refuse(ENOSYS))),
      ...ifEqual(
        CLONE[column]!,
        load(FIRST_ARGUMENT),
        ...ifAnyBit(CLONE_NEWUSER, refuse(EPERM)),
        ALLOW,
      ),
      ...ifEqual(
        SOCKET[column]!,
        load(FIRST_ARGUMENT),
        ...SOCKET_FAMILIES.flatMap((family) => ifEqual(family, ALLOW)),
        refuse(EAFNOSUPPORT),
      ),
      ALLOW,
    ),
    refuse(ENOSYS),
  ];
  const bytes = Buffer.alloc(8 * program.length);
  program.forEach(([code, skipIfTrue, skipIfFalse, operand], index) => {
    bytes.writeUInt16LE(code, 8 * index);
    bytes.set([skipIfTrue, skipIfFalse], 8 * index + 2);
    bytes.writeUInt32LE(operand, 8 * index + 4);
  });
  return bytes;
}
