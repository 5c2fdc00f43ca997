import { Disposable, StatusBarAlignment, type StatusBarItem, window } from 'vscode';
import { hasFullMarks, type Result } from '../../graders';
import { describeScore } from '../score-text';
import { forLabel } from '../text';
import type { NotebookSession } from './session';
import type { Sessions } from './sessions';

type Shown = { text: string; icon: string; tooltip: string; command: StatusBarItem['command'] };
type Latest = { result: Result; isOutdated: boolean };

/** The latest check's score, whose work it is for, and in which language. */
export function showStatus(sessions: Sessions): Disposable {
  const items = ['score', 'work', 'language'].map((name, index) =>
    Object.assign(
      window.createStatusBarItem(`katabook.${name}`, StatusBarAlignment.Left, 1 - index),
      {
        name: `Katabook ${name}`,
      },
    ),
  );
  const results = new WeakMap<NotebookSession, Latest>();
  const update = (): void => {
    const session = sessions.current;
    const shown = session ? itemsOf(session, results.get(session)) : [];
    for (const [index, item] of items.entries()) {
      item[shown[index] ? 'show' : 'hide']();
      if (!shown[index]) continue;
      const { icon, text, tooltip, command } = shown[index];
      Object.assign(item, { text: `$(${icon}) ${forLabel(text)}`, tooltip, command });
    }
  };

  const { events } = sessions;
  return Disposable.from(
    ...items,
    window.onDidChangeActiveNotebookEditor(update),
    events.removed.event(update),
    events.changed.event(update),
    events.retargeted.event((session) => results.delete(session)),
    events.outdated.event((session) => {
      const latest = results.get(session);
      if (!latest || latest.isOutdated) return;
      latest.isOutdated = true;
      update();
    }),
    events.ran.event(({ session, outcome: { result, ungraded } }) => {
      if (result) results.set(session, { result, isOutdated: false });
      else if (ungraded) results.delete(session);
    }),
  );
}

function itemsOf(session: NotebookSession, latest: Latest | undefined): Shown[] {
  const { opened, unstarted, language } = session;
  if (unstarted) {
    const command = {
      title: 'Start',
      command: 'katabook.start',
      arguments: [{ exercise: unstarted }],
    };
    return [
      {
        icon: 'play',
        text: `Start ${unstarted.title}`,
        tooltip: 'Copy the starter to a folder of your own.',
        command,
      },
    ];
  }
  if (!opened) return [];
  return [
    scoreOf(session, latest),
    {
      icon: 'folder',
      text: opened.workName,
      tooltip: `The notebook runs against ${opened.work}. Click to choose other work.`,
      command: 'katabook.chooseWork',
    },
    {
      icon: language ? 'code' : 'warning',
      text: language?.name ?? 'Choose a language',
      tooltip: 'The language that is checked. Click to choose another.',
      command: 'katabook.chooseLanguage',
    },
  ];
}

function scoreOf({ opened, checking }: NotebookSession, latest: Latest | undefined): Shown {
  const { title, cases } = opened!;
  const shown = (
    icon: string,
    text: string,
    tooltip: string,
    command = 'katabook.check',
  ): Shown => ({
    icon,
    text: `${title}: ${text}`,
    tooltip,
    command,
  });
  if (checking) {
    const text = `checking, ${checking.ended} of ${checking.cases.length} done`;
    return shown('loading~spin', text, 'Click to cancel.', 'katabook.cancel');
  }
  if (!latest) return shown('beaker', 'not checked', 'Click to check all cases.');
  const { result, isOutdated } = latest;
  const score = describeScore(result, cases.length);
  if (isOutdated)
    return shown(
      'history',
      `outdated, was ${score}`,
      'The code has changed since this check. Click to check all cases.',
    );
  const isFull =
    result.cases.length === cases.length && result.status === 'graded' && hasFullMarks(result);
  const icon = result.earned === null ? 'warning' : isFull ? 'pass-filled' : 'beaker';
  return shown(icon, score, 'The score of the latest check. Click to check all cases.');
}
