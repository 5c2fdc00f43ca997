import {
  type Disposable,
  EventEmitter,
  type NotebookDocument,
  TabInputNotebook,
  window,
  workspace,
} from 'vscode';
import type { CellReply } from '../engine/messages';
import type { Choices } from './choices';
import { NOTEBOOK_TYPE } from './serializer';
import { NotebookSession } from './session';

/** A session for each open notebook, and the events that the views follow. */
export class Sessions {
  private readonly sessions = new Map<NotebookDocument, NotebookSession>();
  private readonly opened = new EventEmitter<NotebookSession>();
  private readonly ran = new EventEmitter<{ session: NotebookSession; ran: CellReply }>();
  private readonly closed = new EventEmitter<NotebookSession>();
  private subscriptions: Disposable[] = [];
  private latest?: NotebookSession;

  /** Also fires after each restart, when the exercise or the work may have changed. */
  readonly onDidOpen = this.opened.event;
  readonly onDidRun = this.ran.event;
  readonly onDidClose = this.closed.event;

  constructor(private readonly choices: Choices) {}

  /** The notebook that was last in front, which stays so while the student edits their code. */
  get current(): NotebookSession | undefined {
    const notebook = window.activeNotebookEditor?.notebook;
    if (notebook?.notebookType === NOTEBOOK_TYPE && !notebook.isClosed) return this.of(notebook);
    return this.latest;
  }

  of(notebook: NotebookDocument): NotebookSession {
    const session =
      this.sessions.get(notebook) ??
      new NotebookSession(notebook, {
        targetOf: ({ uri }) => this.choices.targetOf(uri),
        opened: (each) => this.opened.fire(each),
        ran: (each, ran) => this.ran.fire({ session: each, ran }),
      });
    this.sessions.set(notebook, session);
    return (this.latest = session);
  }

  follow(): void {
    // Opening early fills the Test Explorer. What goes wrong is told when a cell is run.
    const prepare = (): void => {
      const session = this.current;
      if (workspace.isTrusted && !session?.opened) session?.open().catch(() => {});
    };
    // VS Code can keep a document for minutes after its last tab has closed.
    let shown = notebooksInTabs();
    const sweep = (): void => {
      const before = shown;
      shown = notebooksInTabs();
      for (const notebook of [...this.sessions.keys()]) {
        const uri = notebook.uri.toString();
        if (before.includes(uri) && !shown.includes(uri)) this.close(notebook);
      }
    };
    this.subscriptions = [
      window.onDidChangeActiveNotebookEditor(prepare),
      workspace.onDidGrantWorkspaceTrust(prepare),
      workspace.onDidCloseNotebookDocument((notebook) => this.close(notebook)),
      window.tabGroups.onDidChangeTabs(sweep),
      window.tabGroups.onDidChangeTabGroups(sweep),
      workspace.onDidSaveTextDocument(({ uri }) => {
        for (const session of this.sessions.values())
          if (session.dependsOn(uri.fsPath)) session.endEngine();
      }),
      workspace.onDidChangeConfiguration((change) => {
        for (const [{ uri }, session] of this.sessions)
          if (change.affectsConfiguration('katabook', uri)) session.restart();
      }),
    ];
    prepare();
  }

  dispose(): void {
    for (const each of [...this.subscriptions, ...this.sessions.values()]) each.dispose();
  }

  private close(notebook: NotebookDocument): void {
    const session = this.sessions.get(notebook);
    if (!session) return;
    this.sessions.delete(notebook);
    if (this.latest === session) this.latest = undefined;
    session.dispose();
    this.closed.fire(session);
  }
}

function notebooksInTabs(): string[] {
  return window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .flatMap(({ input }) => (input instanceof TabInputNotebook ? [input.uri.toString()] : []));
}
