import type * as HtmlParser from 'htmlparser2';

const BLOCK = /^(p|div|pre|li|ul|ol|h[1-6]|tr|table|blockquote|section|article|hr|d[dlt])$/;
const UNSHOWN = /^(head|title|script|style|template)$/;

/** A page's text, with the lines that a browser shows. Spaces are kept, since they indent code. */
export function textOfHtml(html: string): string {
  const lines: string[] = [];
  let line = '';
  let [unshown, preformatted] = [0, 0];
  /** The text since the last tag. The parser gives it in pieces, split at each entity. */
  let pending = '';
  let followsBreak = false;

  const endLine = (): void => {
    lines.push(line);
    line = '';
  };
  const flush = (): void => {
    // Editors start a new line of HTML after a tag that already ends the line.
    const isLayout = preformatted === 0 && line === '' && /^[ \t]*\n[ \t\n]*$/.test(pending);
    const text = followsBreak ? pending.replace(/^\n/, '') : pending;
    if (unshown === 0 && !isLayout) {
      for (const [index, piece] of text.split('\n').entries()) {
        if (index > 0) endLine();
        line += piece;
      }
    }
    followsBreak &&= pending === '';
    pending = '';
  };
  const onTag = (name: string, step: 1 | -1): void => {
    flush();
    if (UNSHOWN.test(name)) unshown += step;
    if (name === 'pre') preformatted += step;
    if (name === 'br' ? step === 1 : BLOCK.test(name) && line !== '') endLine();
    followsBreak ||= name === 'br' || BLOCK.test(name);
  };

  parse(html.replace(/\r\n?/g, '\n'), {
    onopentagname: (name) => onTag(name, 1),
    onclosetag: (name) => onTag(name, -1),
    ontext: (text) => (pending += text),
    onend: flush,
  });
  return `${[...lines, line].join('\n').replaceAll('\u00a0', ' ').trim()}\n`;
}

/** The page from the end of its first `h1`, or all of it if it has none. */
export function afterHeading(html: string): string {
  let end: number | undefined;
  let parser: HtmlParser.Parser;
  parse(html, {
    onparserinit: (made) => (parser = made),
    onclosetag(name) {
      if (name === 'h1') end ??= parser.endIndex + 1;
    },
  });
  return html.slice(end);
}

function parse(html: string, handler: Partial<HtmlParser.Handler>): void {
  // Only a download with typed answers needs it.
  const { Parser } = require('htmlparser2') as typeof HtmlParser;
  new Parser(handler).end(html);
}
