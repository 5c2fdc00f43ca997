import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import type { Problem } from '../model/errors';

const MAX_DEPTH = 40;
const TOO_DEEP = `This is nested more than ${MAX_DEPTH} deep. Flatten it.`;
/** Counted with aliases written out, so that a small file cannot stand for a huge one. */
const MAX_VALUES = 1_000_000;

interface YamlSource {
  file: string;
  /** What each alias stands for. */
  aliases: Map<unknown, unknown>;
  lines: LineCounter;
  report: (problem: Problem) => void;
}

/** A place in a YAML file, which knows its line and how its text was written. It may be absent. */
export class Field {
  /** The parser's node, for code that edits the file. For an alias, the node that it refers to. */
  readonly node: unknown;

  constructor(
    private readonly origin: YamlSource,
    node: unknown,
    private readonly offset: number,
    readonly present = true,
  ) {
    this.node = origin.aliases.get(node) ?? node;
  }

  get line(): number {
    return this.origin.lines.linePos(this.offset).line;
  }

  get isMap(): boolean {
    return isMap(this.node);
  }

  get isList(): boolean {
    return isSeq(this.node);
  }

  /** Whether the key has nothing written after it. `null` and `''` are not blank. */
  get isBlank(): boolean {
    return this.present && this.data === null && this.source() === '';
  }

  /** As plain JavaScript. */
  get data(): unknown {
    if (!this.present) return undefined;
    if (this.isList) return this.items().map((item) => item.data);
    if (this.isMap)
      return Object.fromEntries(this.entries().map(([key, value]) => [key, value.data]));
    return isScalar(this.node) ? this.node.value : null;
  }

  /** A scalar as it was written, so that `007` and `1.10` stay so. */
  source(): string {
    if (!isScalar(this.node)) return '';
    return typeof this.node.value === 'string' ? this.node.value : (this.node.source ?? '');
  }

  get(key: string): Field {
    return (
      this.entries().find(([name]) => name === key)?.[1] ??
      new Field(this.origin, undefined, this.offset, false)
    );
  }

  at(path: PropertyKey[]): Field {
    return path.reduce<Field>(
      (field, step) =>
        field.isList ? (field.items()[Number(step)] ?? field) : field.get(String(step)),
      this,
    );
  }

  items(): Field[] {
    return isSeq(this.node) ? this.node.items.map((item) => this.child(item, item)) : [];
  }

  /** A value's line is that of its key. */
  pairs(): [Field, Field][] {
    if (!isMap(this.node)) return [];
    return this.node.items.map(({ key, value }) => [this.child(key, key), this.child(value, key)]);
  }

  entries(): [string, Field][] {
    return this.pairs().map(([key, value]) => [key.source(), value]);
  }

  /** `linesIn` counts from the first line of a block of text. */
  problem(message: string, linesIn = 0): void {
    const isBlock = isScalar(this.node) && this.node.type === 'BLOCK_LITERAL';
    const line =
      this.line +
      (isBlock ? 1 + Math.min(linesIn, this.source().trimEnd().split('\n').length - 1) : 0);
    this.origin.report({ file: this.origin.file, line, message });
  }

  private child(node: unknown, place: unknown): Field {
    return new Field(
      this.origin,
      node,
      (isNode(place) ? place.range?.[0] : undefined) ?? this.offset,
    );
  }
}

/** The root of a YAML text. Undefined, with problems reported, if it is not valid or is too large. */
export function readYaml(
  text: string,
  file: string,
  report: (problem: Problem) => void,
): Field | undefined {
  const lines = new LineCounter();
  const source = text.replace(/\r\n?/g, '\n');
  const document = parseDocument(source, {
    lineCounter: lines,
    prettyErrors: false,
    schema: 'core',
  });
  for (const { code, message, pos } of [...document.errors, ...document.warnings]) {
    const { line } = lines.linePos(pos[0]);
    const written = source.slice(lines.lineStarts[line - 1], lines.lineStarts[line]);
    report({ file, line, message: explainSyntax(code, message, written) });
  }
  if (document.errors.length + document.warnings.length > 0) return undefined;

  const origin = { file, aliases: new Map(), lines, report };
  const root = document.contents;
  return resolveAliases(root, origin) ? new Field(origin, root, 0) : undefined;
}

function explainSyntax(code: string, message: string, line: string): string {
  if (line.includes('\u00a0'))
    return 'This line has a no-break space, as copied text often does. Type an ordinary space in its place.';
  if (line.startsWith('```')) return 'This is a Markdown fence, not YAML. Remove it.';
  if (/^ *\t/.test(line)) return 'YAML is indented with spaces. Replace this tab.';
  if (code === 'DUPLICATE_KEY') return 'This key stands twice in the same place. Remove one.';
  // The parser gives a stack overflow another code if it comes while a scalar is being read.
  if (code === 'RESOURCE_EXHAUSTION' || message.includes('call stack')) return TOO_DEEP;
  if (code === 'MULTIPLE_DOCS') return 'The file holds a second document. Remove this "---".';
  return `This is not valid YAML: ${message.split('\n')[0]}. Check the indentation, and put quotes around a text that holds ": ", "#" or brackets.`;
}

/** Fills in `aliases`. False, with a problem, if the text is too deep or large with them written out. */
function resolveAliases(root: unknown, { file, aliases, lines, report }: YamlSource): boolean {
  const anchors = new Map<string, unknown>();
  const anchored = new Set<unknown>();
  let values = 0;
  const visit = (written: unknown, depth: number): boolean => {
    const refuse = (message: string): false => {
      const offset = (isNode(written) ? written.range?.[0] : 0) ?? 0;
      report({ file, line: lines.linePos(offset).line, message });
      return false;
    };
    if (isAlias(written)) {
      if (!aliases.has(written)) aliases.set(written, anchors.get(written.source));
    } else if (isNode(written) && written.anchor && !anchored.has(written)) {
      anchored.add(written);
      anchors.set(written.anchor, written);
    }
    const node = isAlias(written) ? aliases.get(written) : written;
    if (isAlias(written) && !node)
      return refuse(
        `*${written.source} refers to no anchor. Put quotes around a text that starts with "*".`,
      );
    if (depth > MAX_DEPTH) return refuse(TOO_DEEP);
    if (++values > MAX_VALUES)
      return refuse(`The file holds more than ${MAX_VALUES} values. Move rows to a CSV file.`);
    const fits = (child: unknown): boolean => visit(child, depth + 1);
    if (isMap(node)) return node.items.every(({ key, value }) => fits(key) && fits(value));
    return !isSeq(node) || node.items.every(fits);
  };
  return visit(root, 0);
}

/** The items of a field that may be written as one name or as a list. */
export function namesIn(field: Field): Field[] {
  if (!field.present) return [];
  return field.isList ? field.items() : [field];
}
