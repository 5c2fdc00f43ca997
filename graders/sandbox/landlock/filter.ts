// What Landlock does not cover. A call is refused, or goes to broker.pl if it has honest uses.

import { ALLOW, byArgument, each, NOTIFY, refuse, type Rules, seccompFilter } from '../seccomp';
import type { Processor } from '../syscalls';

/** The versions of Landlock's ABI that first cover these. */
export const SINCE = { truncation: 3, signals: 6 };

/** `fchmodat2`. It and the calls added since include new ways to change a file's attributes. */
const FIRST_UNKNOWN_CALL = 452;
const [AF_UNIX, AF_INET, SOCK_STREAM, SOCK_SEQPACKET, SOCKET_TYPE] = [1, 2, 1, 5, 0xf];
const MSG_FASTOPEN = 0x20000000;
const [F_SETOWN, F_SETOWN_EX] = [8, 15];
const [TERMINAL_REQUESTS, REQUEST_TYPE] = [0x5400, 0xff00];

const NO_SOCKET = refuse('EAFNOSUPPORT');

const FILES: Rules = {
  // The broker gives a guest its own part of /proc, /tmp and /dev/shm.
  ...each(['open', 'openat', 'link', 'linkat', 'unlink', 'unlinkat'], NOTIFY),
  openat2: refuse('ENOSYS'),
  // ABI 1 refuses every move from one folder to another, which the broker then makes.
  ...each(['rename', 'renameat', 'renameat2'], NOTIFY),
  // Landlock lets a guest change the attributes of any file of its user.
  ...each(['chmod', 'fchmod', 'fchmodat', 'chown', 'lchown', 'fchown', 'fchownat'], NOTIFY),
  utimensat: NOTIFY,
  ...each(['utime', 'utimes', 'futimesat'], refuse('ENOSYS')),
  ...each(
    ['setxattr', 'lsetxattr', 'fsetxattr', 'getxattr', 'lgetxattr', 'fgetxattr'],
    refuse('ENOTSUP'),
  ),
  ...each(
    ['listxattr', 'llistxattr', 'flistxattr', 'removexattr', 'lremovexattr', 'fremovexattr'],
    refuse('ENOTSUP'),
  ),
  ioctl: byArgument(1, { [TERMINAL_REQUESTS]: ALLOW }, refuse('ENOTTY'), REQUEST_TYPE),
  // It takes room that a file's size does not show. The C library falls back to writing.
  fallocate: refuse('ENOTSUP'),
  // Watching a folder would tell the names in it.
  ...each(['inotify_add_watch', 'fanotify_init'], refuse('EACCES')),
};

const NETWORK: Rules = {
  // Only streams, since a datagram carries an address of its own.
  socket: byArgument(
    1,
    { [SOCK_STREAM]: byArgument(0, { [AF_UNIX]: ALLOW, [AF_INET]: NOTIFY }, NO_SOCKET) },
    NO_SOCKET,
    SOCKET_TYPE,
  ),
  socketpair: byArgument(
    0,
    {
      [AF_UNIX]: byArgument(
        1,
        { [SOCK_STREAM]: ALLOW, [SOCK_SEQPACKET]: ALLOW },
        NO_SOCKET,
        SOCKET_TYPE,
      ),
    },
    NO_SOCKET,
  ),
  ...each(['bind', 'connect'], NOTIFY),
  // TCP's fast open connects without `connect`.
  ...each(['sendto', 'sendmmsg'], byArgument(3, { 0: ALLOW }, refuse('ENOTSUP'), MSG_FASTOPEN)),
  sendmsg: byArgument(2, { 0: ALLOW }, refuse('ENOTSUP'), MSG_FASTOPEN),
};

const PROCESSES: Rules = {
  // These take the pid of any process of the user, or 0 for the caller.
  ...each(
    ['prlimit64', 'sched_setaffinity', 'sched_setattr', 'sched_setparam', 'sched_setscheduler'],
    byArgument(0, { 0: ALLOW }, NOTIFY),
  ),
  setpriority: byArgument(0, { 0: byArgument(1, { 0: ALLOW }, NOTIFY) }, refuse('EPERM')),
  ioprio_set: refuse('EPERM'),
  // Once the broker stops answering, no process can leave a group that is about to be killed.
  ...each(['setsid', 'setpgid'], NOTIFY),
  // The machine's own shared memory, queues, semaphores and log.
  ...each(
    ['shmat', 'shmctl', 'msgctl', 'msgrcv', 'msgsnd', 'mq_open', 'mq_unlink'],
    refuse('ENOSYS'),
  ),
  ...each(['semctl', 'semop', 'semtimedop', 'syslog'], refuse('ENOSYS')),
};

const SIGNALS: Rules = {
  ...each(['kill', 'tkill', 'tgkill', 'rt_sigqueueinfo', 'rt_tgsigqueueinfo'], NOTIFY),
  pidfd_send_signal: refuse('ENOSYS'),
  // A file's owner is sent a signal when the file is ready.
  fcntl: byArgument(1, { [F_SETOWN]: refuse('EPERM'), [F_SETOWN_EX]: refuse('EPERM') }, ALLOW),
};

export function landlockFilter(processor: Processor, abi: number): Buffer {
  const rules = {
    ...FILES,
    ...NETWORK,
    ...PROCESSES,
    ...(abi < SINCE.truncation && { truncate: NOTIFY }),
    ...(abi < SINCE.signals && SIGNALS),
  };
  return seccompFilter(processor, rules, FIRST_UNKNOWN_CALL);
}
