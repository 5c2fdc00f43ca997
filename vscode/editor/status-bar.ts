import { basename } from 'node:path';
import { Disposable, StatusBarAlignment, window } from 'vscode';
import { hasFullMarks, type Result } from '../../graders';
import type { OpenedNotebook } from '../engine/messages';
import type { NotebookSession } from './session';
import type { Sessions } from './sessions';
import { forLabel } from './text';

/** The latest check's score, and whose work it is for. */
export function showStatus(sessions: Sessions): Disposable {
  const score = window.createStatusBarItem('katabook.score', StatusBarAlignment.Left, 1);
  Object.assign(score, { name: 'Katabook score', command: 'katabook.check' });
  score.tooltip = 'The score of the latest check. Click to check all cases.';
  const work = window.createStatusBarItem('katabook.work', StatusBarAlignment.Left, 0);
  Object.assign(work, { name: 'Katabook work', command: 'katabook.chooseWork' });

  const results = new WeakMap<NotebookSession, Result>();
  const update = (): void => {
    const session = sessions.current;
    for (const item of [score, work]) item[session?.opened ? 'show' : 'hide']();
    if (!session?.opened) return;
    score.text = describe(session.opened, results.get(session));
    work.text = `$(folder) ${forLabel(basename(session.opened.work))}`;
    work.tooltip = `The notebook runs against ${session.opened.work}. Click to choose other work.`;
  };

  return Disposable.from(
    score,
    work,
    window.onDidChangeActiveNotebookEditor(update),
    sessions.onDidClose(update),
    sessions.onDidOpen((session) => {
      results.delete(session);
      update();
    }),
    sessions.onDidRun(({ session, ran: { outcome } }) => {
      if (outcome.result) results.set(session, outcome.result);
      else if (outcome.ungraded || outcome.reset?.cause === 'changed') results.delete(session);
      update();
    }),
  );
}

function describe({ title, cases }: OpenedNotebook, result: Result | undefined): string {
  const name = forLabel(title);
  if (!result) return `$(beaker) ${name}: not checked`;
  if (result.earned === null) return `$(warning) ${name}: ungraded`;
  const points = `${name}: ${result.earned} / ${result.max}`;
  if (result.cases.length < cases.length)
    return `$(beaker) ${points} in ${result.cases.length} of ${cases.length} cases`;
  if (result.status === 'incomplete') return `$(beaker) ${points} so far`;
  return `${hasFullMarks(result) ? '$(pass-filled)' : '$(beaker)'} ${points}`;
}
