// The engine's process. It serves one notebook, and ends when the editor lets go of it or dies.

import { messageOf, onAnnouncement } from '../../graders/display';
import { catalogue, start } from './courses';
import type { EngineCalls, FromEngine, ToEngine } from './messages';
import { NotebookHost } from './notebook-host';

const CLOSING_MS = 3000;

function send(message: FromEngine): void {
  // The callback takes the error of a channel that has just closed.
  process.send?.(message, () => {});
}

onAnnouncement((text) => send({ kind: 'output', stream: 'stderr', text: `${text}\n` }));

const host = new NotebookHost(send);
const calls: EngineCalls = {
  open: (target) => host.open(target),
  survey: () => host.survey(),
  run: (cell) => host.run(cell),
  trace: (choice) => host.trace(choice),
  handIn: (out) => host.handIn(out),
  catalogue,
  start,
};

async function answer(id: number, name: keyof EngineCalls, argument: unknown): Promise<void> {
  try {
    send({ kind: 'returned', id, value: await calls[name](argument as never) });
  } catch (error) {
    send({ kind: 'threw', id, message: messageOf(error) });
  }
}

process.on('message', (message: ToEngine) => {
  if (message.kind === 'interrupt') host.interrupt();
  else if (message.kind === 'line') host.type(message.text);
  else void answer(message.id, message.name, message.argument);
});

process.on('disconnect', () => {
  setTimeout(() => process.exit(), CLOSING_MS);
  void host.close().finally(() => process.exit());
});
