// Finds a report among whatever else was printed around it.

import type * as HtmlParser from 'htmlparser2';
import type { ZodType } from 'zod';

const MAX_JSON_STARTS = 2000;

export type XmlElement = ReturnType<typeof HtmlParser.DomUtils.getElementsByTagName>[number];

/** The first JSON object that reaches to the last closing brace, if it fits the schema. */
export function jsonIn<T>(text: string, schema: ZodType<T>): T | undefined {
  const end = text.lastIndexOf('}') + 1;
  const starts = Array.from(text.matchAll(/\{\s*"/g), ({ index }) => index);
  // Prints come before a report, which then nearly always starts a line.
  const likely = starts.filter((start) => start === 0 || text[start - 1] === '\n');
  const half = MAX_JSON_STARTS / 2;
  for (const start of [...likely.slice(-half), ...starts.slice(0, half)]) {
    try {
      return schema.parse(JSON.parse(text.slice(start, end)));
    } catch {
      // It was something that the code printed.
    }
  }
  return undefined;
}

/** Every element named `name`, or undefined unless one of `roots` is both opened and closed. */
export function xmlIn(text: string, roots: string[], name: string): XmlElement[] | undefined {
  const [opening, root] = new RegExp(`<(${roots.join('|')})(?=[\\s/>])[^<]*`).exec(text) ?? [];
  if (opening === undefined) return undefined;
  const xml = text.slice(text.indexOf(opening));
  if (!xml.includes(`</${root}>`) && !/^[^>]*\/>/.test(opening)) return undefined;
  const { DomUtils, parseDocument } = parser();
  return DomUtils.getElementsByTagName(name, parseDocument(xml, { xmlMode: true }));
}

export function childrenOf(element: XmlElement, ...names: string[]): XmlElement[] {
  const isWanted = (name: string): boolean => names.includes(name);
  return parser().DomUtils.getElementsByTagName(isWanted, element.children, false);
}

export function textOf(element: XmlElement): string {
  return parser().DomUtils.textContent(element).trim();
}

/** Every command loads the kinds of case, and few need this. */
function parser(): typeof HtmlParser {
  return require('htmlparser2') as typeof HtmlParser;
}
