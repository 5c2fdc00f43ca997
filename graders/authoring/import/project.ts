// A project with its own tests, read as `new --from` reads it.

import { UsageError } from '../../model/errors';
import { draftOfProject } from '../new/from-solution';
import { knownLanguage } from '../new';
import { LAYOUTS } from '../new/layouts';
import { withUnpacked } from '../new/project';
import { TIMES_REFERENCE } from '../new/scaffold';
import type { ImportFormat } from './format';

export const PROJECTS: ImportFormat[] = LAYOUTS.map(({ id, name, fits }) => ({
  id,
  name,

  async read(source, wanted, differences) {
    source.enterWrapper();
    if (source.isSingleFile || !fits(source.paths)) return undefined;
    if (wanted.length > 1)
      throw new UsageError('A project is in one language. Give one, and add others afterwards.');
    const draft = await withUnpacked(source, (project) =>
      draftOfProject(project, wanted[0] && knownLanguage(wanted[0].id)),
    );
    if (draft.toRecord.length > 0 || !draft.hasTests)
      throw new UsageError(
        `${source.path} lacks tests or their answers, and import runs nothing. "katabook new <id> --from" records the answers from its solution.`,
      );
    for (const note of draft.notes) differences.add(note);
    const { language, setup, cases, statement, files } = draft;
    const limits = { seconds: { timesReference: TIMES_REFERENCE } };
    const languages = { [language.id]: setup };
    return { slug: source.name, languages, limits, cases, statement, files };
  },
}));
