import { LANGUAGES } from '../../languages';
import type { Language } from '../../languages/language';
import { Session } from '../../runtime/worker/session';
import type { ChecksContext } from './api';

const NO_SUBMISSION =
  "The student's code can be used only inside a test or a hook that Katabook runs, as with katabook check.";

/**
 * The context for loading a checks file only to list its tests: classes can be named, but not used.
 */
export function withoutSubmission(seed = 0): ChecksContext {
  const language = LANGUAGES[0] as Language;
  const link = (): never => {
    throw new Error(NO_SUBMISSION);
  };
  return { session: new Session(link, language.notation), language, seed };
}
