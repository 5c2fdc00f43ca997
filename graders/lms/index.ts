import { download as blackboardDownload } from './blackboard/download';
import { gradebook as blackboardGradebook } from './blackboard/gradebook';
import { download as brightspaceDownload } from './brightspace/download';
import { gradebook as brightspaceGradebook } from './brightspace/gradebook';
import { download as canvasDownload } from './canvas/download';
import { gradebook as canvasGradebook } from './canvas/gradebook';
import { download as classroom50Download } from './classroom50/download';
import { readScores } from './classroom50/scores';
import type { DownloadFormat } from './downloads/format';
import type { GradebookFormat } from './gradebooks/format';
import { download as gradescopeDownload } from './gradescope/download';
import { download as moodleDownload } from './moodle/download';
import { gradebook as moodleGradebook, translatedGradebook } from './moodle/gradebook';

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
  /** A group's work has the group's name, and the id of one member. */
  namesOneMember?: true;
  /** It may deduct from an uploaded score for lateness, and its export does not say whether it will. */
  deductsLate?: true;
  /** Its export shows a pass/fail column as points, and there it takes any score above 0 for a pass. */
  hidesPassFail?: true;
  /** Set where a download's ids are in no export, so names must match: the advice for an export without names. */
  joinedByName?: string;
  /** It keeps every upload side by side, so students send only what they changed. */
  attemptsAddUp?: true;
  /** It flags every late submission, so one with no flag was on time. */
  flagsAllLate?: true;
  /** Its download has no times, and its gradebook has. */
  timesInGradebook?: true;
  /** Reads its own file of times, with each student's latest first. Undefined for any other file. */
  readTimes?(
    text: string,
  ): { login: string; repository?: string; time: string; line: number }[] | undefined;
}

export const SYSTEMS: readonly Lms[] = [
  { id: 'gradescope', name: 'Gradescope', download: gradescopeDownload, gradebooks: [] },
  {
    id: 'canvas',
    name: 'Canvas',
    download: canvasDownload,
    gradebooks: [canvasGradebook],
    ownNumbers: true,
    flagsAllLate: true,
    namesOneMember: true,
    deductsLate: true,
    hidesPassFail: true,
  },
  {
    id: 'moodle',
    name: 'Moodle',
    download: moodleDownload,
    gradebooks: [moodleGradebook, translatedGradebook],
    ownNumbers: true,
    numbersGroups: true,
    timesInGradebook: true,
  },
  {
    id: 'brightspace',
    name: 'Brightspace',
    download: brightspaceDownload,
    gradebooks: [brightspaceGradebook],
    attemptsAddUp: true,
    ownNumbers: true,
    joinedByName:
      "Brightspace's download can be joined only by name: export again with Last Name and First Name.",
  },
  {
    id: 'blackboard',
    name: 'Blackboard',
    download: blackboardDownload,
    gradebooks: [blackboardGradebook],
  },
  {
    id: 'classroom50',
    name: 'Classroom 50',
    download: classroom50Download,
    gradebooks: [],
    joinedByName:
      "Classroom 50's download has GitHub logins, and the names and addresses of its roster. Give a gradebook that has one of them.",
    readTimes: readScores,
  },
];

/** Undefined for plain folders and rosters. */
export function lmsById(id: string): Lms | undefined {
  return SYSTEMS.find((lms) => lms.id === id);
}

/** The formats in the order to try them. The first match is taken, so the loose ones come last. */
export function formatsToTry<Format extends { loose?: true }>(
  formatsOf: (lms: Lms) => Format[],
): (Format & { system: string })[] {
  return SYSTEMS.flatMap((lms) =>
    formatsOf(lms).map((format) => ({ ...format, system: lms.id })),
  ).sort((a, b) => Number(a.loose ?? false) - Number(b.loose ?? false));
}
