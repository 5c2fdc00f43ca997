import { Diagnostic, Disposable, languages, type Uri } from 'vscode';
import { locate } from './places';
import type { NotebookSession } from './session';
import type { Sessions } from './sessions';
import { forOutput } from '../text';

/** Keeps the compile errors of each notebook's latest build in Problems, until the code changes. */
export function showProblems({ events }: Sessions): Disposable {
  const collection = languages.createDiagnosticCollection('katabook');
  const found = new Map<NotebookSession, [Uri, Diagnostic[]][]>();
  const publish = (): void => {
    collection.clear();
    collection.set([...found.values()].flat());
  };
  const forget = (session: NotebookSession): void => void (found.delete(session) && publish());

  return Disposable.from(
    collection,
    events.retargeted.event(forget),
    events.outdated.event(forget),
    events.removed.event(forget),
    events.ran.event(({ session, outcome, places }) => {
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
