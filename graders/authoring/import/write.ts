// Turns a draft exercise into the files of a course.

import type { NewFiles } from '../init/create-files';
import { schemaLine } from '../schemas';
import { writeYaml } from '../write-yaml';
import type { DraftExercise } from './format';

export function filesOf(draft: DraftExercise, id: string, preface: string[]): NewFiles {
  const { title, languages, limits, cases, setAside = [], statement } = draft;
  const blocks = [
    commented(preface.join('\n')),
    ...cases.map((testCase) => writeYaml([testCase])),
    ...setAside.map((testCase) => commented(writeYaml([testCase]))),
  ];
  const files: NewFiles = new Map();
  const settings = writeYaml({ title, languages, limits });
  files.set(`exercises/${id}/exercise.yaml`, schemaLine('exercise') + settings);
  files.set(`fixtures/${id}/cases.yaml`, schemaLine('cases') + blocks.join('\n'));
  if (statement !== undefined) {
    files.set(
      `exercises/${id}/${id}.kata.md`,
      `# ${(title ?? id).replace(/\s+/g, ' ')}\n\n${withoutCells(statement).trim()}\n`,
    );
  }
  for (const [path, content] of draft.files ?? []) files.set(path.replace('/', `/${id}/`), content);
  return files;
}

/** Removes `kata` from fences, since that would run code from someone else's statement. */
export function withoutCells(statement: string): string {
  return statement.replace(/^(.*(?:```|~~~).*?)\bkata\b/gim, '$1');
}

function commented(text: string): string {
  return `${text.trimEnd().replace(/^/gm, '# ')}\n`;
}
