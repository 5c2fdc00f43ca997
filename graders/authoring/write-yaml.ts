import { Document, isCollection, isScalar, type ScalarTag, visit } from 'yaml';

const SHORT_LINE = 90;

/** A number, boolean or null as it was written, since `007`, `2.0` and a 30-digit integer do not survive JavaScript's. */
export class Verbatim {
  constructor(readonly source: string) {}
}

const VERBATIM_TAG: ScalarTag = {
  tag: '!verbatim',
  default: true,
  identify: (value) => value instanceof Verbatim,
  resolve: (source) => new Verbatim(source),
  stringify: ({ value }) => (value as Verbatim).source,
};

/** An object is written as a map, without its undefined values. Short inner values take one line. */
export function writeYaml(value: unknown): string {
  const document = new Document(value, {
    customTags: [VERBATIM_TAG],
    aliasDuplicateObjects: false,
  });
  visit(document, (_, node, path) => {
    if (isCollection(node)) node.flow = path.length > 2 && lengthInLine(node) < SHORT_LINE;
    // A block of text cannot hold every character, nor every run of blanks.
    if (isScalar(node) && typeof node.value === 'string' && /[^\n -~]|^\s|\s\n| $/.test(node.value))
      node.type = 'QUOTE_DOUBLE';
  });
  return document.toString({
    lineWidth: 0,
    blockQuote: 'literal',
    doubleQuotedAsJSON: true,
    flowCollectionPadding: false,
  });
}

function lengthInLine(node: Parameters<typeof visit>[0]): number {
  let length = 0;
  visit(node, {
    Scalar(_, { value }) {
      const text = value instanceof Verbatim ? value.source : JSON.stringify(value);
      length += text === '' || text.includes('\\n') ? Infinity : text.length + 2;
    },
  });
  return length;
}
