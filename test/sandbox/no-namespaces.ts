import { INSTALL_FILTER } from '../../graders/sandbox/host/unprivileged';
import {
  ALLOW,
  byArgument,
  each,
  refuse,
  type Rules,
  seccompFilter,
} from '../../graders/sandbox/seccomp';
import { processorOf } from '../../graders/sandbox/syscalls';

const NEW_NAMESPACES = 0x7e020000;

/**
 * A command that runs the rest where the kernel refuses every namespace, as under Docker's default
 * filter. With `landlock` off, the kernel also says that it has no Landlock.
 */
export function withoutNamespaces({ landlock = true } = {}): [string, ...string[]] {
  const processor = processorOf()!;
  const rules: Rules = {
    clone: byArgument(0, { 0: ALLOW }, refuse('EPERM'), NEW_NAMESPACES),
    unshare: refuse('EPERM'),
    ...each(['memfd_create', 'shmget', 'msgget', 'semget', 'ptrace'], ALLOW),
    ...(!landlock && { landlock_create_ruleset: refuse('ENOSYS') }),
  };
  const filter = seccompFilter(processor, rules).toString('hex');
  return ['/usr/bin/perl', '-e', INSTALL_FILTER, String(processor.numbers.prctl), filter];
}
