import { existsSync } from 'node:fs';
import { readProc } from '../usage/proc';

export const NOT_INSTALLED =
  'bubblewrap is not installed. Install it with: sudo apt-get install bubblewrap';

const SETTINGS = [
  {
    name: 'kernel/apparmor_restrict_unprivileged_userns',
    blocking: '1',
    advice:
      'AppArmor keeps it from making user namespaces, as on Ubuntu 24.04. ' +
      "Give it the profile in Katabook's docs/isolation.md.",
  },
  {
    name: 'kernel/unprivileged_userns_clone',
    blocking: '0',
    advice: 'Allow user namespaces with: sudo sysctl kernel.unprivileged_userns_clone=1',
  },
  {
    name: 'user/max_user_namespaces',
    blocking: '0',
    advice: 'Allow user namespaces with: sudo sysctl user.max_user_namespaces=15000',
  },
];

/** The next step for a bubblewrap that is installed but fails the probe. */
export function nextStep(root = ''): string {
  if (['/.dockerenv', '/run/.containerenv'].some((path) => existsSync(root + path))) {
    return "A container must be started with options that allow it: see Katabook's docs/isolation.md.";
  }
  const setting = SETTINGS.find(
    ({ name, blocking }) => readProc(`${root}/proc/sys/${name}`).trim() === blocking,
  );
  return setting?.advice ?? "Katabook's docs/isolation.md says how to get a sandbox.";
}
