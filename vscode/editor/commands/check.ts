import { whyUngraded } from '../../failure-text';
import { withProgress } from '../cancelling';
import type { NotebookSession } from '../session';
import type { Sessions } from '../sessions';

/** The score goes to the status bar, and the cases to the Test Explorer. */
export async function checkAll(sessions: Sessions, session: NotebookSession): Promise<void> {
  const { outcome } = await withProgress(sessions, session, (signal) =>
    session.run({ fence: 'check', text: '' }, signal),
  );
  if (outcome.ungraded) throw new Error(whyUngraded(outcome));
}
