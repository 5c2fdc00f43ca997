import { LANGUAGES } from '../../languages';
import type { Language } from '../../languages/language';
import { Session } from '../../runtime/worker/session';
import type { ChecksSetting } from './api';

const NO_SUBMISSION =
  "The student's code can be used only inside a test or a hook that Katabook runs, as with katabook check.";

/** The setting in which a checks file is loaded to list its tests: classes can be named, not used. */
export function withoutSubmission(seed = 0): Omit<ChecksSetting, 'dataFiles'> {
  const language = LANGUAGES[0] as Language;
  const link = (): never => {
    throw new Error(NO_SUBMISSION);
  };
  return { session: new Session(link, language.notation), language, seed };
}
