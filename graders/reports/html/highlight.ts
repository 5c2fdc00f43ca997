// Source code as lines of coloured tokens, on the server and in the browser.

import highlighter from 'highlight.js/lib/core';
import bash from 'highlight.js/lib/languages/bash';
import c from 'highlight.js/lib/languages/c';
import cpp from 'highlight.js/lib/languages/cpp';
import go from 'highlight.js/lib/languages/go';
import java from 'highlight.js/lib/languages/java';
import json from 'highlight.js/lib/languages/json';
import python from 'highlight.js/lib/languages/python';
import rust from 'highlight.js/lib/languages/rust';
import sql from 'highlight.js/lib/languages/sql';
import typescript from 'highlight.js/lib/languages/typescript';

export interface Token {
  text: string;
  /** highlight.js's innermost scope, such as `hljs-keyword`. */
  scope?: string;
}

// Each grammar knows its files' extensions. Every one adds to the size of report.html.
const GRAMMARS = { bash, c, cpp, go, java, json, python, rust, sql, typescript };
for (const [name, grammar] of Object.entries(GRAMMARS)) highlighter.registerLanguage(name, grammar);
highlighter.registerAliases(['js', 'mjs', 'cjs'], { languageName: 'typescript' });
highlighter.registerAliases('ipynb', { languageName: 'python' });

/** Some grammars take quadratic time in the length of a line. */
const LONGEST_LINE = 1000;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', '#x27': "'" };

/** The tokens of each line join to that line. A file of an unknown type has one token a line. */
export function highlight(file: string, source: string): Token[][] {
  const language = file.slice(file.lastIndexOf('.') + 1);
  const plain = source.split('\n');
  if (!highlighter.getLanguage(language) || plain.some(({ length }) => length > LONGEST_LINE))
    return plain.map((text) => [{ text }]);

  const { value } = highlighter.highlight(source, { language, ignoreIllegals: true });
  const lines: Token[][] = [[]];
  const scopes: string[] = [];
  for (const [piece, scope] of value.matchAll(/<span class="([^" ]*)[^>]*>|<\/span>|\n|[^<\n]+/g)) {
    if (scope !== undefined) scopes.push(scope);
    else if (piece === '</span>') scopes.pop();
    else if (piece === '\n') lines.push([]);
    else {
      const text = piece.replace(/&([#\w]+);/g, (_, name: string) => ENTITIES[name]!);
      lines.at(-1)!.push({ text, scope: scopes.at(-1) });
    }
  }
  return lines;
}
