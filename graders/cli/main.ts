#!/usr/bin/env node
import { basename, dirname, join, relative } from 'node:path';
import { isFolder } from '../system/files';
import { runCli } from './cli';

// A reader that stops early, such as `head`, is no error of ours.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

const { stdout, stderr, env } = process;
const [, script = ''] = process.argv;
const cwd = process.cwd();
// A pack that carries the engine is started as `node katabook`, and has nothing on the PATH.
const isCarried =
  basename(script) === 'katabook' && isFolder(join(dirname(script), '.katabook', 'dist'));
const program = isCarried ? ['node', relative(cwd, script)] : undefined;
const terminal = { stdin: () => process.stdin, stdout, stderr, env, cwd, program };
void runCli(process.argv.slice(2), terminal).then((status) => {
  process.exitCode = status;
});
