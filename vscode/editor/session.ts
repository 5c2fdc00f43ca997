import { join } from 'node:path';
import { type NotebookDocument, workspace } from 'vscode';
import type { RunnableCell } from '../../graders';
import type { OpenedNotebook, CellReply, Stream, NotebookTarget } from '../engine/messages';
import { contains } from '../paths';
import { EngineProcess } from './engine-process';

/** An engine that has not answered an interrupt by then is replaced. */
const INTERRUPT_MS = 15_000;

export interface CellConsole {
  print(stream: Stream, text: string): void;
  /** Undefined is the end of the input. */
  readLine(prompt: string, signal: AbortSignal): Promise<string | undefined>;
}

export interface SessionOwner {
  targetOf(notebook: NotebookDocument): NotebookTarget;
  opened(session: NotebookSession): void;
  ran(session: NotebookSession, ran: CellReply): void;
}

/** One open notebook: its engine, started on demand, and its queue of jobs. */
export class NotebookSession {
  opened?: OpenedNotebook;
  private live?: { engine: EngineProcess; opening: Promise<OpenedNotebook> };
  private queue: Promise<unknown> = Promise.resolve();
  private stopper = new AbortController();
  private isClosed = false;

  constructor(
    readonly notebook: NotebookDocument,
    private readonly owner: SessionOwner,
  ) {}

  /** Jobs run one at a time. An interrupt aborts the running and the waiting ones. */
  enqueue<T>(job: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const { signal } = this.stopper;
    const done = this.queue.then(() => job(signal));
    this.queue = done.catch(() => {});
    return done;
  }

  async open(): Promise<{ engine: EngineProcess; opened: OpenedNotebook }> {
    if (this.isClosed) throw new Error('The notebook is closed.');
    if (!this.live?.engine.isAlive) {
      const target = this.owner.targetOf(this.notebook);
      const engine = new EngineProcess();
      const opening = engine.call('open', target).then((opened) => {
        this.opened = opened;
        this.owner.opened(this);
        return opened;
      });
      // The next run tries again, since the course or the setting may have been mended by then.
      opening.catch(() => engine.dispose());
      this.live = { engine, opening };
    }
    const { engine, opening } = this.live;
    return { engine, opened: await opening };
  }

  /** Runs a cell. Call it only inside an `enqueue` job. */
  async run(
    cell: RunnableCell,
    signal: AbortSignal,
    cellConsole?: CellConsole,
  ): Promise<CellReply> {
    await this.saveFiles((await this.open()).opened);
    // Saving one of the exercise's own files ends the engine.
    const { engine } = await this.open();
    signal.throwIfAborted();

    const finished = new AbortController();
    let deadline: NodeJS.Timeout | undefined;
    const interrupt = (): void => {
      engine.send({ kind: 'interrupt' });
      deadline = setTimeout(() => engine.dispose(), INTERRUPT_MS);
    };
    const answer = async (prompt: string): Promise<void> => {
      const text = await cellConsole?.readLine(prompt, finished.signal);
      if (!finished.signal.aborted) engine.send({ kind: 'line', text });
    };
    signal.addEventListener('abort', interrupt);
    engine.listener = {
      onOutput: (stream, text) => cellConsole?.print(stream, text),
      onInput: (prompt) => void answer(prompt),
    };
    try {
      const ran = await engine.call('run', cell);
      this.owner.ran(this, ran);
      return ran;
    } finally {
      finished.abort();
      clearTimeout(deadline);
      signal.removeEventListener('abort', interrupt);
    }
  }

  /** Whether the file is one of those that the exercise is read from. */
  dependsOn(path: string): boolean {
    if (!this.opened) return false;
    const { course, id, work } = this.opened;
    const folders = ['exercises', 'fixtures'].map((folder) => join(course, folder, id));
    return folders.some((folder) => contains(folder, path)) && !contains(work, path);
  }

  interrupt(): void {
    this.stopper.abort();
    this.stopper = new AbortController();
  }

  /** The next run starts another engine, which reads the exercise again. */
  endEngine(): void {
    this.live?.engine.dispose();
  }

  restart(): void {
    this.interrupt();
    this.endEngine();
  }

  dispose(): void {
    this.isClosed = true;
    this.restart();
  }

  private async saveFiles({ work }: OpenedNotebook): Promise<void> {
    for (const document of workspace.textDocuments) {
      const { isDirty, uri } = document;
      const isRead = contains(work, uri.fsPath) || this.dependsOn(uri.fsPath);
      if (!isDirty || uri.scheme !== 'file' || !isRead) continue;
      if (!(await document.save()) && document.isDirty)
        throw new Error(`${uri.fsPath} could not be saved. Save it, then run again.`);
    }
  }
}
