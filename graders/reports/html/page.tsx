// The frame of every page: one file, which can load nothing and run nothing.

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ComponentChildren } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { shorten } from '../characters';
import { printable, printableLine } from '../printable';

const LONGEST_TEXT = 4000;
const LONGEST_NAME = 1000;

const styleSheets = new Map<string, string>();

/** Untrusted text of several lines. Preact escapes HTML; this spells out what would not show. */
export function text(untrusted: string): string {
  return printable(shorten(untrusted, LONGEST_TEXT));
}

/** Untrusted text of one line. */
export function line(untrusted: string): string {
  return printableLine(shorten(untrusted, LONGEST_NAME));
}

export function renderPage(title: string, styleSheet: string, body: ComponentChildren): string {
  const style = read('page.css') + read(styleSheet);
  const hash = createHash('sha256').update(style).digest('base64');
  const policy = `default-src 'none'; style-src 'sha256-${hash}'; base-uri 'none'; form-action 'none'`;
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content={policy} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{line(title)}</title>
        <style dangerouslySetInnerHTML={{ __html: style }} />
      </head>
      <body>
        <main>{body}</main>
      </body>
    </html>
  );
  return `<!doctype html>\n${renderToString(page)}\n`;
}

function read(name: string): string {
  if (!styleSheets.has(name)) {
    // A browser hashes the style after it has dropped the carriage returns of a Windows checkout.
    styleSheets.set(name, readFileSync(join(__dirname, name), 'utf8').replaceAll('\r', ''));
  }
  return styleSheets.get(name)!;
}
