import { type CancellationToken, ProgressLocation, window } from 'vscode';
import { pointsOfCase } from '../../graders/display';
import { forNotice } from '../text';
import type { NotebookSession } from './session';
import type { Sessions } from './sessions';

export function signalOf(token: CancellationToken): AbortSignal {
  const controller = new AbortController();
  token.onCancellationRequested(() => controller.abort());
  return controller.signal;
}

/** Runs a job that checks, under a notification that names each case as it ends, and can cancel it. */
export async function withProgress<T>(
  { events }: Sessions,
  session: NotebookSession,
  job: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const options = { location: ProgressLocation.Notification, title: 'Checking', cancellable: true };
  return window.withProgress(options, (progress, token) => {
    const follow = async (signal: AbortSignal): Promise<T> => {
      const subscription = events.caseEnded.event(({ session: each, testCase }) => {
        if (each !== session) return;
        const message = forNotice(`${testCase.name}, ${pointsOfCase(testCase)}`);
        progress.report({ message, increment: 100 / session.checking!.cases.length });
      });
      return job(signal).finally(() => subscription.dispose());
    };
    return session.enqueue(follow, signalOf(token));
  });
}
