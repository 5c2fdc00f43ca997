// The frame of every page: one file, which can load nothing, and run nothing but its own script.

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ComponentChildren } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { line } from './text';

export { Head, line, text } from './text';

const styles = new Map<string, string>();

/** page.css and these sheets, as one. */
export function styleOf(sheets: string[]): string {
  const key = sheets.join();
  if (!styles.has(key)) {
    const css = ['page.css', ...sheets].map((name) => readFileSync(join(__dirname, name), 'utf8'));
    // A browser hashes the style after it has dropped the carriage returns of a Windows checkout.
    styles.set(key, css.join('').replaceAll('\r', ''));
  }
  return styles.get(key)!;
}

/** Renders a page in pieces. The script's `data` is HTML, and is read lazily. `allows` adds to the policy. */
export function* renderPage(
  title: string,
  sheets: string[],
  body: ComponentChildren,
  script?: { code: string; data: Iterable<string>; allows?: string },
): Iterable<string> {
  const style = styleOf(sheets);
  const allow = (kind: string, content: string): string =>
    `${kind}-src 'sha256-${createHash('sha256').update(content).digest('base64')}'; `;
  const scripts = script ? allow('script', script.code) + (script.allows ?? '') : '';
  const policy = `default-src 'none'; ${allow('style', style)}${scripts}base-uri 'none'; form-action 'none'`;
  const head = (
    <head>
      <meta charset="utf-8" />
      <meta http-equiv="Content-Security-Policy" content={policy} />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      {script?.allows && <link rel="icon" href="data:," />}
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
