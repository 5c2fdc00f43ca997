// The agent of a language that runs only whole programs. It holds no student code itself: each run
// is a process of its own, which is all that fresh state takes.

import { createInterface } from 'node:readline';
import type { Request } from '../../../runtime/protocol/messages';
import { type AgentSettings, pathNamed, type ProgramTable } from '../program';
import { reply, setMarker } from './channel';
import { writeProgramFiles } from './files';
import { type MachineFeatures, detectFeatures } from './machine';
import { ProgramRun } from './run';

const settings = JSON.parse(process.argv[2] as string) as AgentSettings;
let program: ProgramTable;
let machine: MachineFeatures;
let run: ProgramRun | undefined;
let seed = 0;
let typedAhead = { text: '', end: false };

function entryNamed(name: string): ProgramTable['sole'] {
  return program.sole ?? program.entries[pathNamed(name, Object.keys(program.entries)) ?? ''];
}

function start({ name, args, unattended }: Extract<Request, { op: 'run' }>): void {
  const entry = entryNamed(name);
  if (!entry) {
    const message = `There is no program named ${name}. Check that its file was handed in.`;
    return reply({ fault: { status: 'not-found', message } });
  }
  if ('fault' in entry) return reply(entry);
  const fault = writeProgramFiles(entry.files, settings.diskMB);
  if (fault) return reply({ fault });

  const attended = !unattended && !typedAhead.end;
  if (attended && !machine.seesWaiting && !settings.atKeyboard) {
    throw new Error(
      'This system does not show when a program waits for input, so it cannot hold a dialog in this language. Grade it on Linux.',
    );
  }
  const { sources } = program;
  run = new ProgramRun({ start: entry.start, args, seed, attended, sources, machine, ...settings });
  run.type(typedAhead.text, !attended);
}

async function serve(request: Request): Promise<void> {
  switch (request.op) {
    case 'load':
      setMarker(request.marker);
      program = request.program as ProgramTable;
      machine = await detectFeatures();
      return reply({ ready: true });
    case 'reset':
      await run?.stop();
      run = undefined;
      seed = request.seed ?? seed + 1;
      typedAhead = { text: '', end: false };
      return;
    case 'input':
      if (run) run.type(request.text, request.end);
      else typedAhead = { text: typedAhead.text + request.text, end: request.end };
      return;
    case 'has':
      return reply({ value: request.what === 'program' && entryNamed(request.name) !== undefined });
    case 'run':
      return start(request);
    case 'end':
      return reply({ ended: true, reusable: (await run?.stop()) ?? true });
    default:
      throw new Error('This language runs only whole programs.');
  }
}

async function main(): Promise<void> {
  process.on('uncaughtException', ({ message }) => reply({ broken: message }));
  for await (const line of createInterface({ input: process.stdin })) {
    await serve(JSON.parse(line) as Request).catch(({ message }: Error) =>
      reply({ broken: message }),
    );
  }
  await run?.stop();
  process.exit();
}

void main();
