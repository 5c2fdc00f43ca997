import { type ChildProcess, fork } from 'node:child_process';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { workspace } from 'vscode';
import type { CaseReply, EngineCalls, FromEngine, Stream, ToEngine } from '../engine/messages';

/** Beside the bundle that this file ends up in. */
const ENTRY = join(__dirname, 'engine', 'main.js');
const CLOSING_MS = 5000;
const KEPT_STDERR = 2000;

export interface EngineListener {
  onOutput(stream: Stream, text: string): void;
  onInput(prompt: string): void;
  onCase(reply: CaseReply): void;
}

/** The engine's process, on VS Code's own Node, so that grading never blocks the editor. */
export class EngineProcess {
  listener?: EngineListener;
  private readonly child: ChildProcess;
  private readonly waiting = new Map<
    number,
    { resolve(value: never): void; reject(error: Error): void }
  >();
  private calls = 0;
  private ended?: Error;

  constructor() {
    // All code runs through this class, so workspace trust is checked here.
    if (!workspace.isTrusted)
      throw new Error(
        'Nothing runs until you trust this folder. Click Restricted Mode in the status bar to trust it.',
      );
    this.child = fork(ENTRY, {
      cwd: tmpdir(),
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
      execArgv: [],
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    let log = '';
    this.child.stderr?.on('data', (chunk) => (log = (log + chunk).slice(-KEPT_STDERR)));
    this.child.on('message', (message: FromEngine) => this.receive(message));
    this.child.on('error', ({ message }) => this.end(`Katabook could not start: ${message}`));
    this.child.on('exit', () =>
      this.end(`Katabook stopped, and its variables are gone. Run the cell again.\n${log}`.trim()),
    );
  }

  get isAlive(): boolean {
    return !this.ended;
  }

  call<Name extends keyof EngineCalls>(
    name: Name,
    argument: Parameters<EngineCalls[Name]>[0],
  ): Promise<Awaited<ReturnType<EngineCalls[Name]>>> {
    if (this.ended) return Promise.reject(this.ended);
    const id = ++this.calls;
    this.send({ kind: 'call', id, name, argument });
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
  }

  send(message: ToEngine): void {
    // A channel that has closed is reported by the exit.
    if (!this.ended) this.child.send(message, () => {});
  }

  dispose(): void {
    this.end('The session was restarted.');
    if (this.child.connected) this.child.disconnect();
    setTimeout(() => this.child.kill('SIGKILL'), CLOSING_MS).unref();
  }

  private receive(message: FromEngine): void {
    if (message.kind === 'output') return this.listener?.onOutput(message.stream, message.text);
    if (message.kind === 'input') return this.listener?.onInput(message.prompt);
    if (message.kind === 'case') return this.listener?.onCase(message);
    const call = this.waiting.get(message.id);
    this.waiting.delete(message.id);
    if (message.kind === 'returned') call?.resolve(message.value as never);
    else call?.reject(new Error(message.message));
  }

  private end(reason: string): void {
    this.ended ??= new Error(reason);
    this.listener = undefined;
    for (const call of this.waiting.values()) call.reject(this.ended);
    this.waiting.clear();
  }
}
