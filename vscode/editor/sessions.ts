import { existsSync } from 'node:fs';
import {
  commands,
  type Disposable,
  type Memento,
  TabInputNotebook,
  Uri,
  window,
  workspace,
} from 'vscode';
import type { Choices } from './choices';
import { offerToStart } from './errors';
import { NOTEBOOK_TYPE } from './serializer';
import { NotebookSession, NotStarted, SessionEvents } from './session';

const LATEST = 'latestNotebook';

/** A session for each notebook that has been open. It outlives its tab, so that its cases can still be run. */
export class Sessions {
  readonly events = new SessionEvents();
  private readonly sessions = new Map<string, NotebookSession>();
  private subscriptions: Disposable[] = [];
  private latest?: NotebookSession;

  constructor(
    private readonly choices: Choices,
    private readonly workspaceState: Memento,
  ) {}

  /** The notebook that was last in front, which stays so while the student edits their code. */
  get current(): NotebookSession | undefined {
    const notebook = window.activeNotebookEditor?.notebook;
    if (notebook?.notebookType === NOTEBOOK_TYPE && !notebook.isClosed)
      return this.of(notebook.uri);
    return this.latest;
  }

  /** Also makes it the current one, until another notebook is in front. */
  of(uri: Uri): NotebookSession {
    const session =
      this.find(uri) ?? new NotebookSession(uri, () => this.choices.targetOf(uri), this.events);
    this.sessions.set(uri.toString(), session);
    if (this.latest !== session) {
      this.latest = session;
      void this.workspaceState.update(LATEST, uri.fsPath);
      void commands.executeCommand('setContext', 'katabook.hasNotebook', true);
    }
    return session;
  }

  find(uri: Uri): NotebookSession | undefined {
    return this.sessions.get(uri.toString());
  }

  follow(): void {
    const each = (act: (session: NotebookSession) => void): void =>
      [...this.sessions.values()].forEach(act);
    // Opening early fills the Test Explorer. What goes wrong is told when a cell is run.
    const preparing = new Set<NotebookSession>();
    const prepare = (): void => {
      const session = this.current;
      if (!workspace.isTrusted || !session || session.opened || preparing.has(session)) return;
      const wasOffered = session.unstarted !== undefined;
      preparing.add(session);
      session
        .open()
        .catch((error) => void (error instanceof NotStarted && !wasOffered && offerToStart(error)))
        .finally(() => preparing.delete(session));
    };
    // VS Code can keep a document for minutes after its last tab has closed.
    let shown = notebooksInTabs();
    const sweep = (): void => {
      const before = shown;
      shown = notebooksInTabs();
      each((session) => {
        const uri = session.uri.toString();
        if (shown.includes(uri)) return;
        if (this.isNeedless(session)) this.remove(session);
        else if (before.includes(uri)) session.restart();
      });
    };
    const edited = ({ fsPath }: Uri): void =>
      each((session) => (session.reads(fsPath) || session.dependsOn(fsPath)) && session.outdate());
    this.subscriptions = [
      window.onDidChangeActiveNotebookEditor(prepare),
      workspace.onDidGrantWorkspaceTrust(prepare),
      window.tabGroups.onDidChangeTabs(sweep),
      window.tabGroups.onDidChangeTabGroups(sweep),
      workspace.onDidDeleteFiles(sweep),
      workspace.onDidRenameFiles(sweep),
      this.events.retargeted.event(() => setImmediate(sweep)),
      workspace.onDidChangeTextDocument(({ document: { isDirty, uri } }) => {
        if (isDirty && uri.scheme === 'file') edited(uri);
      }),
      workspace.onDidChangeNotebookDocument(({ notebook, contentChanges, cellChanges }) => {
        const isEdit = contentChanges.length > 0 || cellChanges.some(({ document }) => document);
        if (isEdit && notebook.notebookType !== NOTEBOOK_TYPE) edited(notebook.uri);
      }),
      workspace.onDidSaveTextDocument(({ uri }) =>
        each((session) => session.dependsOn(uri.fsPath) && session.endEngine()),
      ),
      workspace.onDidChangeConfiguration((change) =>
        each((session) => {
          if (change.affectsConfiguration('katabook', session.uri))
            session.reopen().catch(() => {});
        }),
      ),
    ];
    const latest = this.workspaceState.get<string>(LATEST);
    if (latest && existsSync(latest)) this.of(Uri.file(latest));
    prepare();
  }

  dispose(): void {
    for (const each of [...this.subscriptions, ...this.sessions.values()]) each.dispose();
  }

  /** A closed notebook is forgotten when it is gone, has no work, or another has the same cases for the same work. */
  private isNeedless(session: NotebookSession): boolean {
    const { opened, unstarted, uri } = session;
    if (unstarted || !existsSync(uri.fsPath)) return true;
    if (!opened) return session !== this.latest;
    return [...this.sessions.values()].some(
      (other) =>
        other !== session && other.opened?.id === opened.id && other.opened.work === opened.work,
    );
  }

  private remove(session: NotebookSession): void {
    this.sessions.delete(session.uri.toString());
    if (this.latest === session) this.latest = [...this.sessions.values()].at(-1);
    session.dispose();
    this.events.removed.fire(session);
  }
}

function notebooksInTabs(): string[] {
  return window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .flatMap(({ input }) => (input instanceof TabInputNotebook ? [input.uri.toString()] : []));
}
