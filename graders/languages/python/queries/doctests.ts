// Turns doctests into a file of tests, each of which hands one text to agent/doctests.py. From there
// on they are like any others: they can be hidden by pattern, and cut out of a pack.

import { posix } from 'node:path';
import type { SyntaxNode } from '../../../analysis/tree';
import type { TextFile } from '../../../model/exercise';
import { conventions } from './conventions';
import { parsePython } from './parse';

const MAKER = '__katabook_doctest__';
const EXAMPLE = /(^|['"])[ \t]*>>>/m;

interface Docstring {
  name: string;
  /** As Python code. */
  literal: string;
  line: number;
}

/** Undefined for a file with no examples, or with tests of another kind. `subject` is the student's file that it describes. */
export async function doctestsOf(
  { path, text }: TextFile,
  subject: string | undefined,
): Promise<string | undefined> {
  if (text.includes(MAKER)) return text;
  if (!EXAMPLE.test(text)) return undefined;
  const { base, name, ext } = posix.parse(path);
  const write = (docstrings: Docstring[], scope: string): string =>
    docstrings
      .map(({ name, literal, line }, index) => {
        const facts = [name, base, line].map((fact) => JSON.stringify(fact)).join(', ');
        return `test_${index} = ${MAKER}(${facts}, ${scope}, ${literal})\n`;
      })
      .join('');
  if (ext !== '.py') return write([{ name: base, literal: JSON.stringify(text), line: 1 }], 'None');

  const tree = conventions.countTests(text) === 0 ? await parsePython(text) : undefined;
  const docstrings = tree ? docstringsIn(tree.root, []) : [];
  if (docstrings.length === 0) return undefined;
  docstrings[0]!.name ||= name;
  if (subject === undefined) return `${text}\n${write(docstrings, 'globals()')}`;
  // Nothing else of the file is kept, since it may be the reference.
  const module = subject.replace(/(\/__init__)?\.py$/, '').replaceAll('/', '.');
  return `import ${module} as subject\n${write(docstrings, 'subject')}`;
}

/** As doctest finds them: those of a module, its functions and its classes, and none inside a function. */
function docstringsIn(node: SyntaxNode, names: string[]): Docstring[] {
  const isDefinition = /^(function|class)_definition$/.test(node.type);
  const path = isDefinition ? [...names, node.field('name')?.text ?? ''] : names;
  const body = isDefinition ? node.field('body') : node.type === 'module' ? node : undefined;
  const statement = body?.children[0];
  const first = statement?.type === 'expression_statement' ? statement.children[0] : undefined;
  const own =
    first?.type === 'string' && EXAMPLE.test(first.text)
      ? [{ name: path.join('.'), literal: first.text, line: first.span.line }]
      : [];
  if (node.type === 'function_definition') return own;
  return [...own, ...node.children.flatMap((child) => docstringsIn(child, path))];
}
