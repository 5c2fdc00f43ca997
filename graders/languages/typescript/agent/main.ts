import Module from 'node:module';
import { basename } from 'node:path';
import type { Program } from '../program';
import * as agent from './agent';
import * as channel from './channel';
import { runChild } from './child';
import * as meter from './meter';
import { launcher, pristine } from './realm';
import { hold, program } from './submission';

async function serve(): Promise<never> {
  meter.start();
  hold(channel.open() as Program, { folder: process.cwd(), isChild: false });
  // The agent for jest and vitest is loaded only for them, since its imports slow every start.
  const server = program.runner ? (require('./runner-agent') as typeof agent) : agent;
  await server.install();
  channel.send({ ready: true });
  for (;;) await server.serve(channel.read());
}

// The launcher is preloaded, in the agent and in each process or thread that the student's code starts.
const { runMain } = Module;
Module.runMain = (entry = process.argv[1] ?? '') => {
  if (basename(entry) !== basename(launcher)) return void (runChild(entry) || runMain(entry));
  serve().catch((error: unknown) => {
    channel.send({ broken: String(error) });
    pristine.exit(1);
  });
};
