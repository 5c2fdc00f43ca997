// Loaded before other tests: once they have all been read, they run as an ordinary user.

import { landlockSandboxes } from '../../graders/sandbox/landlock/landlock';

const NOBODY = 65534;

before(async () => {
  // This reads the broker's script, which may lie where only root can read it.
  await landlockSandboxes([]);
  process.chdir('/');
  process.env.HOME = '/nonexistent';
  process.setgroups!([]);
  process.setgid!(NOBODY);
  process.setuid!(NOBODY);
});
