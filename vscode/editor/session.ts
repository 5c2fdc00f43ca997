import { extname, join, relative } from 'node:path';
import { type Disposable, EventEmitter, type NotebookCell, type Uri, workspace } from 'vscode';
import type { CaseResult, HandIn, RunnableCell } from '../../graders';
import type { LanguageHeading, Survey } from '../../graders/display';
import type {
  CaseReply,
  CellReply,
  NotebookExercise,
  NotebookTarget,
  OpenedNotebook,
  Recording,
  Stream,
} from '../engine/messages';
import { contains } from '../paths';
import type { PartChoice } from '../report';
import { EngineProcess } from './engine-process';
import { saveFiles } from './saving';
import { watchWork } from './watching';

/** An engine that has not answered an interrupt by then is replaced. */
const INTERRUPT_MS = 15_000;

export interface CellConsole {
  print(stream: Stream, text: string): void;
  /** Undefined is the end of the input. */
  readLine(prompt: string, signal: AbortSignal): Promise<string | undefined>;
  onCase(testCase: CaseResult): void;
}

/** What happens to sessions, for the views to follow. */
export class SessionEvents {
  /** Its exercise was read, or its language or its check's progress has changed. */
  readonly changed = new EventEmitter<NotebookSession>();
  /** It runs against other work, or in another language, so no earlier result is of any use. */
  readonly retargeted = new EventEmitter<NotebookSession>();
  /** The code or the exercise has changed since the results so far. */
  readonly outdated = new EventEmitter<NotebookSession>();
  readonly caseEnded = new EventEmitter<{ session: NotebookSession } & CaseReply>();
  readonly ran = new EventEmitter<{ session: NotebookSession } & CellReply>();
  readonly removed = new EventEmitter<NotebookSession>();
}

/** The notebook lies in a pack, and has no work to run against yet. */
export class NotStarted extends Error {
  constructor(readonly exercise: NotebookExercise) {
    super(
      `You have not started "${exercise.title}" yet. Starting copies the starter and this notebook to a folder of your own.`,
    );
  }
}

/** `isOutdated` tells whether the code has changed since the run began. */
type Ran<Reply> = Reply & { isOutdated(): boolean };

/** One notebook, open or not: its engine, started on demand, and its queue of jobs. */
export class NotebookSession {
  opened?: OpenedNotebook;
  unstarted?: NotebookExercise;
  /** The check that is running. */
  checking?: { cases: string[]; ended: number };
  private survey?: Survey;
  private live?: { engine: EngineProcess; opening: Promise<void> };
  private watcher?: Disposable;
  private queue: Promise<unknown> = Promise.resolve();
  private surveying: Promise<unknown> = Promise.resolve();
  private stopper = new AbortController();
  private changes = 0;
  private isRemoved = false;

  constructor(
    readonly uri: Uri,
    private readonly target: () => NotebookTarget,
    private readonly events: SessionEvents,
  ) {}

  /** None while the notebook is closed. */
  get cells(): NotebookCell[] {
    const isThis = ({ uri }: { uri: Uri }): boolean => uri.toString() === this.uri.toString();
    return workspace.notebookDocuments.find(isThis)?.getCells() ?? [];
  }

  /** The language that a check takes. Undefined where the files leave it open. */
  get language(): LanguageHeading | undefined {
    const id = this.opened?.language ?? this.survey?.language;
    return this.opened?.languages.find((language) => language.id === id);
  }

  /** Whose work runs, and in which language. */
  get description(): string {
    return [this.opened?.workName, this.language?.name].filter(Boolean).join(', in ');
  }

  /** Jobs run one at a time. An interrupt aborts the running and the waiting ones, and `cancel` this one. */
  enqueue<T>(job: (signal: AbortSignal) => Promise<T>, cancel?: AbortSignal): Promise<T> {
    const signal = AbortSignal.any([this.stopper.signal, cancel ?? []].flat());
    const done = this.queue.then(() => job(signal));
    this.queue = done.catch(() => {});
    return done;
  }

  async open(): Promise<EngineProcess> {
    if (this.isRemoved) throw new Error('The notebook is gone.');
    if (!this.live?.engine.isAlive) {
      const target = this.target();
      const engine = new EngineProcess();
      const opening = engine.call('open', target).then((opened) => this.setOpened(opened, engine));
      // The next run tries again, since the course or the setting may have been mended by then.
      opening.catch(() => engine.dispose());
      this.live = { engine, opening };
    }
    const { engine, opening } = this.live;
    await opening;
    return engine;
  }

  /** Restarts, and reads the exercise and the choices again once the stopped jobs have ended. */
  async reopen(): Promise<void> {
    this.restart();
    await this.enqueue(() => this.open());
  }

  /** Runs a cell. Like `handIn` and `record`, call it only inside an `enqueue` job. */
  async run(
    cell: RunnableCell,
    signal: AbortSignal,
    cellConsole?: CellConsole,
  ): Promise<Ran<CellReply>> {
    const engine = await this.prepare(signal);
    const cases = cell.fence.toLowerCase() === 'check' ? this.casesNamed(cell.text) : undefined;
    return this.publish(cases, () =>
      this.relay(engine, engine.call('run', cell), signal, cellConsole),
    );
  }

  async handIn(out: string, signal: AbortSignal): Promise<HandIn> {
    const engine = await this.prepare(signal);
    const call = (): Promise<CellReply & { handIn: HandIn }> =>
      this.relay(engine, engine.call('handIn', out), signal);
    return (await this.publish(this.casesNamed(''), call)).handIn;
  }

  async record(choice: PartChoice, signal: AbortSignal): Promise<Ran<Recording>> {
    const engine = await this.prepare(signal);
    const { changes } = this;
    const recording = await this.relay(engine, engine.call('trace', choice), signal);
    signal.throwIfAborted();
    return { ...recording, isOutdated: () => changes !== this.changes };
  }

  /** Whether the file is one of those that the exercise is read from. */
  dependsOn(path: string): boolean {
    if (!this.opened) return false;
    const { course, id, work } = this.opened;
    const folders = ['exercises', 'fixtures'].map((folder) => join(course, folder, id));
    return folders.some((folder) => contains(folder, path)) && !contains(work, path);
  }

  /** Whether a change to this file of the work could change a result. */
  reads(path: string): boolean {
    if (!this.opened || !contains(this.opened.work, path)) return false;
    const { work, languages } = this.opened;
    const extensions = (this.language ? [this.language] : languages).flatMap(
      (each) => each.extensions,
    );
    const isRead = (file: string): boolean => relative(join(work, file), path) === '';
    return path === work || extensions.includes(extname(path)) || !!this.survey?.files.some(isRead);
  }

  outdate(): void {
    this.changes++;
    this.events.outdated.fire(this);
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
    this.isRemoved = true;
    this.watcher?.dispose();
    this.restart();
  }

  private async setOpened(
    opened: OpenedNotebook | NotebookExercise,
    engine: EngineProcess,
  ): Promise<void> {
    const before = this.opened;
    [this.opened, this.unstarted] = 'work' in opened ? [opened, undefined] : [undefined, opened];
    const isSame = (key: keyof OpenedNotebook): boolean => before?.[key] === this.opened?.[key];
    if (!(['id', 'work', 'language', 'reveal'] as const).every(isSame)) {
      this.survey = undefined;
      this.watcher?.dispose();
      this.watcher = this.opened && watchWork(this.opened.work, (paths) => this.noticeFiles(paths));
      this.events.retargeted.fire(this);
    }
    if (this.opened) await this.takeSurvey(engine);
    this.events.changed.fire(this);
    if (!this.opened) throw new NotStarted(opened);
  }

  /** Compares content where it can, since the files that a run saves are reported during that run. */
  private noticeFiles(paths: string[]): void {
    const { engine, opening } = this.live!;
    if (engine.isAlive) opening.then(() => this.takeSurvey(engine)).catch(() => {});
    else if (paths.some((path) => this.reads(path))) this.outdate();
  }

  private takeSurvey(engine: EngineProcess): Promise<void> {
    const taken = this.surveying.then(async () => {
      const survey = await engine.call('survey', null);
      const before = this.survey;
      this.survey = survey;
      if (!before || before.version === survey.version) return;
      this.outdate();
      this.events.changed.fire(this);
    });
    this.surveying = taken.catch(() => {});
    return taken;
  }

  private async prepare(signal: AbortSignal): Promise<EngineProcess> {
    signal.throwIfAborted();
    await this.open();
    await saveFiles((path) => contains(this.opened!.work, path) || this.dependsOn(path));
    // Saving one of the exercise's own files ends the engine.
    const engine = await this.open();
    await this.takeSurvey(engine);
    signal.throwIfAborted();
    return engine;
  }

  private casesNamed(text: string): string[] {
    const plain = (name: string): string => name.trim().normalize();
    const names = text.split('\n').map(plain).filter(Boolean);
    const all = this.opened!.cases.map(({ name }) => name);
    return all.filter((name) => names.length === 0 || names.includes(plain(name)));
  }

  /** Tells the views of a run, which is a check if it has `cases`. */
  private async publish<Reply extends CellReply>(
    cases: string[] | undefined,
    call: () => Promise<Reply>,
  ): Promise<Ran<Reply>> {
    const { changes } = this;
    const isOutdated = (): boolean => changes !== this.changes;
    this.checking = cases && { cases, ended: 0 };
    this.events.changed.fire(this);
    try {
      const reply = await call();
      this.events.ran.fire({ session: this, ...reply });
      return { ...reply, isOutdated };
    } finally {
      this.checking = undefined;
      this.events.changed.fire(this);
      if (isOutdated()) this.events.outdated.fire(this);
    }
  }

  /** Passes on a call's output, input and interruption until it ends. */
  private async relay<Reply>(
    engine: EngineProcess,
    call: Promise<Reply>,
    signal: AbortSignal,
    cellConsole?: CellConsole,
  ): Promise<Reply> {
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
      onCase: (reply) => {
        if (signal.aborted || !this.checking) return;
        this.checking.ended++;
        cellConsole?.onCase(reply.testCase);
        this.events.caseEnded.fire({ session: this, ...reply });
        this.events.changed.fire(this);
      },
    };
    try {
      return await call;
    } catch (error) {
      // Whatever an interrupt breaks is no error.
      throw signal.aborted ? signal.reason : error;
    } finally {
      finished.abort();
      clearTimeout(deadline);
      signal.removeEventListener('abort', interrupt);
    }
  }
}
