import { LANGUAGES } from '../languages';
import type { Language } from '../languages/language';
import { messageOf } from '../model/errors';
import { VERSION } from '../system/version';
import type { Grader } from './grader';

/** What this machine can run and isolate. Each `problem` gives the next step. */
export interface Diagnosis {
  katabook: string;
  languages: {
    id: string;
    version: string | null;
    executable: string | null;
    problem: string | null;
  }[];
  sandbox: { name: string; problem: string | null };
}

export async function diagnose(
  grader: Grader,
  wanted: readonly Language[] = LANGUAGES,
): Promise<Diagnosis> {
  const { name, lacking } = await grader.sandbox();
  const languages = wanted.map((language) =>
    grader.toolchain(language).then(
      ({ version, executable }) => ({ id: language.id, version, executable, problem: null }),
      (error) => ({ id: language.id, version: null, executable: null, problem: messageOf(error) }),
    ),
  );
  return {
    katabook: VERSION,
    languages: await Promise.all(languages),
    sandbox: { name, problem: lacking ?? null },
  };
}
