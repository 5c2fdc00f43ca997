// A project's source files, sorted by what they are for.

import type { Role } from '../../languages/authoring';

export interface ProjectSource {
  /** Its path in the project. */
  path: string;
  /** Its path in a student's folder. */
  place: string;
  bytes: Uint8Array;
  text: string;
  role: Role;
  /** For a file that the runner's settings load before every test: its name in a suite. */
  setUpName?: string;
}

export interface ProjectSources {
  /** The solution's files, with the main program first. */
  solution: ProjectSource[];
  starter: ProjectSource[];
  /** The tests, their helpers and their runners. */
  tests: ProjectSource[];
  /** Added to every submission for grading, and not given to students. */
  support?: ProjectSource[];
  /** What students hand in, where the project says so. */
  handIn?: string[];
  /** What they may hand in too. */
  optional?: string[];
  /** Given to students, since an alias puts them in the place of what their code imports. */
  standIns?: ProjectSource[];
}
