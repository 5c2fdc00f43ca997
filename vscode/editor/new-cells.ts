import { type Disposable, languages, type NotebookCell, NotebookCellKind, workspace } from 'vscode';
import { languageOf, NOTEBOOK_TYPE } from './serializer';
import type { Sessions } from './sessions';

/** Gives a new cell the student's language. VS Code gives it its neighbour's, which may be a check's. */
export function setLanguageOfNewCells(sessions: Sessions): Disposable {
  // A cell that is moved is reported as added.
  const seen = new WeakSet<NotebookCell>();
  return workspace.onDidChangeNotebookDocument(({ notebook, contentChanges }) => {
    if (notebook.notebookType !== NOTEBOOK_TYPE) return;
    const language = languageOf(sessions.find(notebook.uri)?.language?.id ?? '');
    for (const cell of contentChanges.flatMap(({ addedCells }) => addedCells)) {
      const { kind, metadata, document } = cell;
      const isNew = !seen.has(cell) && metadata.fence === undefined && document.getText() === '';
      seen.add(cell);
      if (isNew && kind === NotebookCellKind.Code && language !== 'plaintext')
        void languages.setTextDocumentLanguage(document, language);
    }
  });
}
