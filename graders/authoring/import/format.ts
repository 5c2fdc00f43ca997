import type { Language } from '../../languages/language';
import type { NewFiles } from '../init/create-files';
import type { Differences } from './differences';
import type { ImportSource } from './source';

/** An outside format. A new one is a folder here, and a line in `index.ts`. */
export interface ImportFormat {
  /** For JSON. */
  id: string;
  name: string;
  /** Undefined if the source is not in this format. `languages` are those that were asked for. */
  read(
    source: ImportSource,
    languages: Language[],
    differences: Differences,
  ): Promise<DraftExercise | undefined>;
}

/** An exercise before it has an id. Its keys are those of the YAML files. */
export interface DraftExercise {
  /** The source's own name for the exercise. */
  slug: string;
  title?: string;
  languages: Record<string, DraftLanguage>;
  limits?: Record<string, number | { timesReference: number }>;
  cases: DraftCase[];
  /** Cases that would give other verdicts than the source's. They are written as comments. */
  setAside?: DraftCase[];
  /** In Markdown. */
  statement?: string;
  /** By their paths without the id, such as `fixtures/1.in`. */
  files?: NewFiles;
}

export interface DraftLanguage {
  files: string[];
  optional?: string[];
  packages?: string[] | { file: string };
  flags?: string[];
  run?: string;
  libraries?: string[];
  release?: number;
}

export interface DraftCase {
  name: string;
  [key: string]: unknown;
}
