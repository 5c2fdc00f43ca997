// The frame of every page: one file, which can load nothing, and run nothing but its own script.

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ComponentChildren, VNode } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { shorten } from '../characters';
import { printable, printableLine } from '../printable';

const LONGEST_TEXT = 4000;
const LONGEST_NAME = 1000;

/** Untrusted text of several lines. Preact escapes HTML; this spells out what would not show. */
export function text(untrusted: string): string {
  return printable(shorten(untrusted, LONGEST_TEXT));
}

/** Untrusted text of one line. */
export function line(untrusted: string): string {
  return printableLine(shorten(untrusted, LONGEST_NAME));
}

/** A table's head. An empty label stands over a column of bars. */
export function Head({ labels, numbersFrom }: { labels: string[]; numbersFrom: number }): VNode {
  const cellOf = (label: string, i: number): VNode =>
    label ? (
      <th scope="col" class={i < numbersFrom ? undefined : 'number'}>
        {label}
      </th>
    ) : (
      <td class="bar" />
    );
  return (
    <thead>
      <tr>{labels.map(cellOf)}</tr>
    </thead>
  );
}

/** Renders a page in pieces. The script's `data` is HTML, and is read lazily. */
export function* renderPage(
  title: string,
  sheets: string[],
  body: ComponentChildren,
  script?: { code: string; data: Iterable<string> },
): Iterable<string> {
  const css = ['page.css', ...sheets].map((name) => readFileSync(join(__dirname, name), 'utf8'));
  // A browser hashes the style after it has dropped the carriage returns of a Windows checkout.
  const style = css.join('').replaceAll('\r', '');
  const allow = (kind: string, content: string): string =>
    `${kind}-src 'sha256-${createHash('sha256').update(content).digest('base64')}'; `;
  const scripts = script ? allow('script', script.code) : '';
  const policy = `default-src 'none'; ${allow('style', style)}${scripts}base-uri 'none'; form-action 'none'`;
  const head = (
    <head>
      <meta charset="utf-8" />
      <meta http-equiv="Content-Security-Policy" content={policy} />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <title>{line(title)}</title>
      <style dangerouslySetInnerHTML={{ __html: style }} />
    </head>
  );
  yield `<!doctype html>\n<html lang="en">${renderToString(head)}<body>${renderToString(<main>{body}</main>)}\n`;
  if (script) {
    yield* script.data;
    yield `<script>${script.code}</script>`;
  }
  yield '</body></html>\n';
}
