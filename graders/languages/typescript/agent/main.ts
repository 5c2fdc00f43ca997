import Module from 'node:module';
import { basename } from 'node:path';
import type { Program } from '../program';
import { Agent } from './agent';
import { Channel } from './channel';
import { runChild } from './child';
import { launcher, pristine } from './realm';

async function serve(channel: Channel): Promise<never> {
  const first = channel.read();
  if (first.op !== 'load') throw new Error(`The first request was ${first.op}, not load.`);
  channel.marker = first.marker;
  const agent = new Agent(channel, first.program as Program);
  channel.send({ ready: true });
  for (;;) await agent.serve(channel.read());
}

// The launcher is preloaded, in the agent and in each process or thread that the student's code starts.
const { runMain } = Module;
Module.runMain = (entry = process.argv[1] ?? '') => {
  if (basename(entry) !== basename(launcher)) return void (runChild(entry) || runMain(entry));
  const channel = new Channel();
  serve(channel).catch((error: unknown) => {
    channel.send({ broken: String(error) });
    pristine.exit(1);
  });
};
