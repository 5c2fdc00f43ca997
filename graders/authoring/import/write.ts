// A draft, as the files of a course.

import { Document, isScalar, type ScalarTag, visit } from 'yaml';
import type { NewFiles } from '../init/create-files';
import { schemaLine } from '../schemas';
import type { Draft } from './format';

/** A number as it was written, since `2.0` and a 30-digit integer do not survive JavaScript's. */
export class Numeral {
  constructor(readonly text: string) {}
}

const NUMERAL_TAG: ScalarTag = {
  tag: 'tag:yaml.org,2002:float',
  default: true,
  identify: (value) => value instanceof Numeral,
  resolve: (text) => new Numeral(text),
  stringify: ({ value }) => (value as Numeral).text,
};

/** The keys whose values get a line for each item. All others stand on one line. */
const SPREAD = ['languages', 'rows'];

export function filesOf(draft: Draft, id: string, formatName: string): NewFiles {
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
    // A fence marked `kata` would be run, and the text is someone else's.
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
    customTags: (tags) => [NUMERAL_TAG, ...tags],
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
