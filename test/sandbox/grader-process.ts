import { spawn, type StdioOptions } from 'node:child_process';
import { buildSync } from 'esbuild';
import type { Command } from '../../graders/sandbox/sandbox';
import { LIMITS } from './support';

// One text, so that it starts quickly and a user who cannot read the repository can run it.
const bundle = buildSync({
  stdin: {
    resolveDir: __dirname,
    contents: `
      const [isolate, command, limits] = JSON.parse(process.argv[1]);
      require('../../graders/sandbox').openSandbox({ isolate }).then(async (sandbox) => {
        const guest = await sandbox.start(command, limits);
        guest.stdout.pipe(process.stdout);
        await guest.exited;
        await guest.close();
      });`,
  },
  bundle: true,
  minify: true,
  platform: 'node',
  write: false,
}).outputFiles[0]!.text;

/** A grader of its own, in its own group, that runs one guest and passes on what it prints. */
export function startGrader(isolate: boolean, command: Command, stdio: StdioOptions = 'pipe') {
  const { PATH, HOME, TMPDIR } = process.env;
  return spawn(process.execPath, ['-e', bundle, JSON.stringify([isolate, command, LIMITS])], {
    cwd: '/',
    env: { PATH, HOME, TMPDIR },
    detached: true,
    stdio,
  });
}
