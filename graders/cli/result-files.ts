// The files that `check` can write besides its table. Each is an option of its own name.

import type { Result } from '../model/result';
import type { Context } from './context';
import { text } from './parameters';
import { writeOutput } from './write-output';

interface ResultFile {
  holds: string;
  load(): (result: Result) => string;
  /** The platform grades in a container, which seldom allows bubblewrap. */
  inContainer?: true;
}

const platforms = (): typeof import('../reports/platforms') => require('../reports/platforms');

const RESULT_FILES = {
  junit: {
    holds: 'JUnit XML',
    load: () => (require('../reports/junit') as typeof import('../reports/junit')).renderJUnit,
  },
  tap: {
    holds: 'TAP',
    load: () => (require('../reports/tap') as typeof import('../reports/tap')).renderTap,
  },
  markdown: { holds: 'the table as Markdown', load: () => platforms().renderMarkdown },
  prairielearn: {
    holds: "PrairieLearn's results",
    load: () => platforms().renderPrairieLearn,
    inContainer: true,
  },
  exercism: {
    holds: "Exercism's results",
    load: () => platforms().renderExercism,
    inContainer: true,
  },
} satisfies Record<string, ResultFile>;

type Name = keyof typeof RESULT_FILES;
type Paths = Record<Name, string | undefined>;

const FORMATS = Object.entries(RESULT_FILES) as [Name, ResultFile][];

export const resultFileOptions = Object.fromEntries(
  FORMATS.map(([name, { holds }]) => [name, text(`Also write ${holds} to this file`)]),
) as Record<Name, ReturnType<typeof text>>;

export function isForContainer(paths: Paths): boolean {
  return FORMATS.some(([name, { inContainer }]) => inContainer && paths[name]);
}

export function writeResultFiles(paths: Paths, result: Result, context: Context): void {
  for (const [name, { load }] of FORMATS) {
    const path = paths[name];
    if (path) writeOutput(context.path(path), load()(result));
  }
}
