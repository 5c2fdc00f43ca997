// A file's methods and functions, each as words that are the same for code of the same structure.

import { parse } from './parser';
import type { LineRange, SyntaxNode } from './tree';

export interface Word {
  text: string;
  /** Absent for a word that only shows nesting. */
  line?: number;
}

export interface Method extends LineRange {
  name: string;
  /** The class that it is in. */
  owner?: string;
  /** Without layout, comments, annotations, its own name, and the names of its variables. */
  words: Word[];
}

const METHOD = /^(generator_)?(function|method|constructor)_(definition|declaration)$/;
const CLASS = /^(abstract_)?(class|enum|record|interface)_(definition|declaration|specifier)$/;
const IGNORED = new Set([
  ...['{', '}', '(', ')', ';', ':', '->', 'const', 'let', 'var', 'final', 'static', 'modifiers'],
  ...['accessibility_modifier', 'type_annotation', 'type', 'line_continuation'],
]);
/** With or without braces, a branch is one thing. Where it ends is part of the structure. */
const BRANCHES = new Set(['body', 'consequence', 'alternative']);
const MEMBERS = new Set(['field', 'attribute', 'property']);

/** Those inside another are part of it. */
export async function methodsOf(grammar: string, text: string): Promise<Method[]> {
  const tree = await parse(grammar, text);
  const methods: Method[] = [];
  for (const waiting = tree ? [tree.root] : []; waiting.length > 0;) {
    const node = waiting.pop()!;
    const isNamedLambda = node.type === 'arrow_function' && node.parent?.field('name');
    const name = isNamedLambda || (METHOD.test(node.type) && nameOf(node));
    if (!name) {
      for (const child of node.children.toReversed()) waiting.push(child);
      continue;
    }
    const owner = node.ancestors.find(({ type }) => CLASS.test(type))?.field('name')?.text;
    const { line } = name.span;
    methods.push({
      name: name.text,
      owner,
      line,
      endLine: node.span.endLine,
      words: wordsOf(node, name),
    });
  }
  return methods;
}

function nameOf(node: SyntaxNode): SyntaxNode | undefined {
  return node.field('name') ?? node.field('declarator')?.descendants.find(isName);
}

function isName({ type }: SyntaxNode): boolean {
  return type.endsWith('identifier');
}

function wordsOf(method: SyntaxNode, name: SyntaxNode): Word[] {
  const variables = new Set(method.descendants.filter(declaresVariable).map(({ text }) => text));
  const numbers = new Map<string, number>();
  const words: Word[] = [];
  for (const waiting: (SyntaxNode | Word)[] = [method]; waiting.length > 0;) {
    const next = waiting.pop()!;
    if (!('type' in next)) {
      words.push(next);
      continue;
    }
    const { type, role, parts, span, parent } = next;
    const isString = /^(string|string_literal|template_string)$/.test(type);
    if (IGNORED.has(type) || (isString && parent?.type === 'expression_statement')) continue;
    // The order of operations is in the tree, so parentheses need no words of their own.
    if (
      BRANCHES.has(role ?? '') ||
      /(binary|unary|ternary|conditional)_expression|_operator$/.test(type)
    ) {
      words.push({ text: '<start>' });
      waiting.push({ text: '<end>' });
    }
    if (parts.length > 0 && !isString) {
      for (const part of parts.toReversed()) waiting.push(part);
      continue;
    }
    let text = isString ? `"${next.text.replace(/["'`]/g, '')}` : next.text;
    if (next === name) text = '<name>';
    else if (type === 'identifier' && variables.has(text) && !MEMBERS.has(role ?? '')) {
      if (!numbers.has(text)) numbers.set(text, numbers.size);
      text = `<variable ${numbers.get(text)}>`;
    }
    words.push({ text, line: span.line });
  }
  return words;
}

function declaresVariable({ type, role, parent }: SyntaxNode): boolean {
  if (type !== 'identifier' || !parent) return false;
  if (role === 'left') return /^assignment$|^for_/.test(parent.type);
  if (role === 'name') return /declarator|parameter|for_statement/.test(parent.type);
  if (role !== null) return /^(pattern|parameter|parameters|declarator)$/.test(role);
  return /parameters?$|pattern/.test(parent.type);
}
