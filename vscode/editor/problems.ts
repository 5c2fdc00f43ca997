import { Diagnostic, Disposable, languages, type Uri } from 'vscode';
import { locate } from './places';
import type { NotebookSession } from './session';
import type { Sessions } from './sessions';
import { forOutput } from './text';

/** Keeps the compile errors of each notebook's latest build in Problems. */
export function showProblems(sessions: Sessions): Disposable {
  const collection = languages.createDiagnosticCollection('katabook');
  const found = new Map<NotebookSession, [Uri, Diagnostic[]][]>();
  const publish = (): void => {
    collection.clear();
    collection.set([...found.values()].flat());
  };
  const forget = (session: NotebookSession): void => void (found.delete(session) && publish());

  return Disposable.from(
    collection,
    sessions.onDidOpen(forget),
    sessions.onDidClose(forget),
    sessions.onDidRun(({ session, ran: { outcome, places } }) => {
      const errors = outcome.compileErrors ?? outcome.result?.compileErrors;
      if (!errors) return;
      const entries = errors.flatMap((error): [Uri, Diagnostic[]][] => {
        const location = locate(error, places);
        if (!location) return [];
        const diagnostic = new Diagnostic(location.range, forOutput(error.message));
        diagnostic.source = 'Katabook';
        return [[location.uri, [diagnostic]]];
      });
      found.set(session, entries);
      publish();
    }),
  );
}
