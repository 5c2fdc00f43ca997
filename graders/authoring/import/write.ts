// Turns a draft exercise into the files of a course.

import { Document, isScalar, visit } from 'yaml';
import type { NewFiles } from '../init/create-files';
import { schemaLine } from '../schemas';
import { VERBATIM_TAG } from '../verbatim';
import type { DraftExercise } from './format';

/** The keys whose values get a line for each item. All others stand on one line. */
const SPREAD = ['languages', 'rows'];

export function filesOf(draft: DraftExercise, id: string, formatName: string): NewFiles {
  const { title, languages, limits, cases, setAside = [], statement, differences } = draft;
  const preface = [
    `Imported from ${formatName}. What differs from it:`,
    ...differences.map((text) => `- ${text}`),
  ];
  const blocks = [
    commented(preface.join('\n')),
    ...cases.map((testCase) => toYaml([testCase])),
    ...setAside.map((testCase) => commented(toYaml([testCase]))),
  ];
  const files: NewFiles = new Map([
    [
      `exercises/${id}/exercise.yaml`,
      schemaLine('exercise') + toYaml({ title, languages, limits }),
    ],
    [`fixtures/${id}/cases.yaml`, schemaLine('cases') + blocks.join('\n')],
  ]);
  if (statement !== undefined) {
    // Remove `kata` from fences, since that would run code from someone else's statement.
    const prose = statement.replace(/^(.*(?:```|~~~).*?)\bkata\b/gim, '$1');
    files.set(
      `exercises/${id}/${id}.kata.md`,
      `# ${(title ?? id).replace(/\s+/g, ' ')}\n\n${prose.trim()}\n`,
    );
  }
  for (const { folder, path, content } of draft.files)
    files.set(`${folder}/${id}/${path}`, content);
  return files;
}

function toYaml(value: unknown): string {
  const document = new Document(value, {
    customTags: [VERBATIM_TAG],
    aliasDuplicateObjects: false,
  });
  const depthOfTop = Array.isArray(value) ? 2 : 1;
  visit(document, {
    Collection(_, node, ancestors) {
      const parent = ancestors.at(-1) as { key?: unknown };
      const isSpread = isScalar(parent.key) && SPREAD.includes(String(parent.key.value));
      node.flow =
        ancestors.length > depthOfTop && !(isSpread && ancestors.length === depthOfTop + 2);
    },
    Scalar(_, node) {
      // Blanks at the ends of lines, which a block would hide, may be part of what is expected.
      if (typeof node.value === 'string' && /[^ -~]/.test(node.value)) node.type = 'QUOTE_DOUBLE';
    },
  });
  return document.toString({ lineWidth: 0, doubleQuotedAsJSON: true });
}

function commented(text: string): string {
  return `${text.trimEnd().replace(/^/gm, '# ')}\n`;
}
