import type { DownloadFormat } from './downloads/format';
import type { GradebookFormat } from './gradebooks/format';

/** Everything that the rest of the engine knows about a learning management system. */
export interface Lms {
  /** The `system` of its downloads and gradebooks. */
  id: string;
  /** The name to show. */
  name: string;
  download: DownloadFormat;
  gradebooks: GradebookFormat[];
  /** Its student ids are internal, so the same number in another system is someone else. */
  ownNumbers?: true;
  /** A group's work has the group's number, which a student may happen to have too. */
  numbersGroups?: true;
  /** Set where a download's ids are in no export, so names must match: the advice for an export without names. */
  joinedByName?: string;
  /** It flags every late submission, so one with no flag was on time. */
  flagsAllLate?: true;
}
