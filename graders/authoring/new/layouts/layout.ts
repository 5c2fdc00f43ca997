import type { KnownLanguage } from '../../../languages/language';
import type { Project } from '../project';
import type { ProjectSources } from '../project-sources';

/** A kind of project that says more of its files than their folders and contents do. */
export interface Layout {
  /** For JSON. */
  id: string;
  name: string;
  /** From the files' paths alone. */
  fits(paths: string[]): boolean;
  /** The files that it says students hand in. */
  named?(project: Project): string[];
  /** Corrects how the sources were sorted. */
  sort?(project: Project, sources: ProjectSources, language: KnownLanguage): ProjectSources;
  /** A file may have only its first test switched on, so that a student takes them one at a time. */
  startsWithOneTest?: true;
  /** What the instructor should look over. */
  notes?(sources: ProjectSources): string[];
  /** The paths of the statement's parts, in Markdown. */
  statement?: string[];
  /** What runs its tests, where they are no suite. */
  command?(project: Project): ProjectCommand | undefined;
}

export interface ProjectCommand {
  name: string;
  points: number;
  tool: { run: string; report: string; from?: string };
  /** The folder that the project's other files are laid in, with its `/`. */
  under: string;
  /** It finds the sources only at their paths in the project. */
  keepsPaths?: true;
  hidden?: true;
  note: string;
}
