// The files of a new exercise, before any is written.

import { stringify } from 'yaml';
import type { Language } from '../../languages/language';
import type { DraftLanguage } from '../import/format';
import { withoutCells } from '../import/write';
import type { NewFiles } from '../init/create-files';
import { schemaLine } from '../schemas';

/** How much slower than the reference a test of a new exercise may be. */
export const TIMES_REFERENCE = 50;

export interface Scaffold {
  files: NewFiles;
  /** What was decided or left out, for the instructor to look over. */
  notes: string[];
  /** The cases whose goldens the reference has yet to give. */
  toRecord: string[];
  /** The `cases.yaml` to write if no golden can be recorded. */
  fallback?: string;
}

export interface ScaffoldLanguage extends DraftLanguage {
  language: Language;
}

/** YAML on one line, with quotes only where they are needed. */
export function inline(value: unknown): string {
  const style = { collectionStyle: 'flow', flowCollectionPadding: false } as const;
  // In a list, a text is quoted as it must be between brackets.
  return stringify([value], { ...style, lineWidth: 0, blockQuote: false })
    .trim()
    .slice(1, -1);
}

/** `exercise.yaml`, and a first draft of the statement. */
export function publicFiles(id: string, setups: ScaffoldLanguage[], task?: string): NewFiles {
  const words = id.replace(/[-_]+/g, ' ');
  const title = words.charAt(0).toUpperCase() + words.slice(1);
  const languages = setups.flatMap(({ language, ...setup }) => [
    `  ${language.id}:`,
    ...Object.entries(setup).flatMap(([key, value]) =>
      value ? `    ${key}: ${inline(value)}` : [],
    ),
  ]);
  const settings = `${schemaLine('exercise')}title: ${inline(title)}
languages: # each with the files that a student hands in
${languages.join('\n')}
limits: { seconds: { timesReference: ${TIMES_REFERENCE} } } # for each test; or a number of seconds
# late: { percentPerDay: 10, graceMinutes: 15 }
`;
  const handIn = setups.map(({ language, files }) => {
    const names = files.map((file) => `\`${file}\``).join(', ');
    return `- ${language.name}: ${names}`;
  });
  const statement = [
    `# ${title}`,
    ...(task ? [withoutCells(task).trim()] : []),
    'Hand in:',
    handIn.join('\n'),
    `Check your work with \`katabook check ${id}\`, or in VS Code with this cell.`,
    '```check kata\n\n```',
  ];
  return new Map([
    [`exercises/${id}/exercise.yaml`, settings],
    [`exercises/${id}/${id}.kata.md`, `${statement.join('\n\n')}\n`],
  ]);
}

/** Each block is a case, or a comment. */
export function casesFile(blocks: string[]): string {
  return `${schemaLine('cases')}${blocks.join('\n\n')}\n`;
}
