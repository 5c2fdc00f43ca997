import type { DownloadFormat } from './downloads/format';
import type { GradebookFormat } from './gradebooks/format';

/** Everything that the rest of the engine knows about a learning management system. */
export interface Lms {
  /** The `system` of its downloads and gradebooks. */
  id: string;
  /** For people. */
  name: string;
  download: DownloadFormat;
  gradebooks: GradebookFormat[];
  /** It numbers people for its own use, so the same number elsewhere is someone else. */
  ownNumbers?: true;
  /** A group's work has the group's number, which a student may happen to have too. */
  numbersGroups?: true;
  /** Its download's number is in no export, not even its own. This is what to say of an export without names. */
  joinedByName?: string;
  /** It flags every late submission, so the lack of a flag is an answer. */
  flagsAllLate?: true;
}
