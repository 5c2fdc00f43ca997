import { spawn, type StdioOptions } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import type { Command } from '../../graders/sandbox/sandbox';
import { choosing, type Kind, LIMITS } from './support';

const broker = readFileSync(join(__dirname, '../../graders/sandbox/landlock/broker.pl'), 'utf8');

// One text, so that it starts quickly and a user who cannot read the repository can run it.
const bundle = buildSync({
  stdin: {
    resolveDir: __dirname,
    contents: `
      const [isolate, command, limits] = JSON.parse(process.argv[1]);
      const fs = require('node:fs'), { readFileSync } = fs;
      fs.readFileSync = (path, ...rest) => path === 'broker.pl' ? process.argv[2] : readFileSync(path, ...rest);
      require('../../graders/sandbox').openSandbox({ isolate }).then(async (sandbox) => {
        const guest = await sandbox.start(command, limits);
        guest.stdout.pipe(process.stdout);
        await guest.exited;
        await guest.close();
      });`,
  },
  bundle: true,
  minify: true,
  define: { __dirname: '"."' },
  platform: 'node',
  write: false,
}).outputFiles[0]!.text;

/** A grader of its own, in its own group, that runs one guest and passes on what it prints. */
export function startGrader(kind: Kind, command: Command, stdio: StdioOptions = 'pipe') {
  const { PATH, HOME, TMPDIR } = process.env;
  const job = JSON.stringify([kind.name !== 'none', command, LIMITS]);
  return spawn(process.execPath, ['-e', bundle, job, broker], {
    cwd: '/',
    env: { PATH, HOME, TMPDIR, ...choosing(kind) },
    detached: true,
    stdio,
  });
}
