#!/usr/bin/env node
import { runCli } from './cli';

// A reader that stops early, such as `head`, is no error of ours.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

const { stdout, stderr, env } = process;
const terminal = { stdin: () => process.stdin, stdout, stderr, env, cwd: process.cwd() };
void runCli(process.argv.slice(2), terminal).then((status) => {
  process.exitCode = status;
});
