// A student's files as the page shows them. Nothing in them reaches it as markup of their own.

import { posix } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import MarkdownIt from 'markdown-it';
import * as z from 'zod';
import { isNotebook } from '../model/cells';
import type { BinaryFile } from '../model/exercise';
import type { WorkCell, WorkFile } from '../model/marking';
import { decodeLines } from '../system/decode';
import { type IpynbCell, parseIpynb } from '../system/ipynb';

const MOST_CHARACTERS = 200_000;
const LONGEST_OUTPUT = 10_000;
/** By a file's first bytes, since its name may say anything. */
const SIGNATURES: [RegExp, string][] = [
  [/^%PDF-/, 'application/pdf'],
  [/^\x89PNG/, 'image/png'],
  [/^\xff\xd8\xff/, 'image/jpeg'],
  [/^GIF8[79]a/, 'image/gif'],
  [/^RIFF.{4}WEBP/s, 'image/webp'],
];
const IMAGES = ['image/png', 'image/jpeg', 'image/gif', 'image/svg+xml'];

const lines = z
  .union([z.string(), z.array(z.string())])
  .transform((text) => [text].flat().join(''));
const bundle = z.record(z.string(), lines.optional().catch(undefined));
const outputsSchema = z
  .array(
    z
      .object({ text: lines, data: bundle, ename: z.string(), evalue: z.string() })
      .partial()
      .catch({}),
  )
  .catch([]);

interface FileContext {
  /** The address of another of the student's files, if it is an image. */
  imageAt(path: string): string | undefined;
  /** Takes names out of a text, where they are hidden. */
  hide(text: string): string;
}

/** The type of a PDF or a picture. Nothing else is ever sent as it is. */
export function mediaTypeOf({ path, bytes }: BinaryFile): string | undefined {
  const start = Buffer.from(bytes.subarray(0, 12)).toString('latin1');
  const type = SIGNATURES.find(([signature]) => signature.test(start))?.[1];
  return type ?? (/\.svg$/i.test(path) ? 'image/svg+xml' : undefined);
}

export function showFile(
  file: BinaryFile,
  url: string,
  source: boolean,
  context: FileContext,
): WorkFile {
  const common = { path: context.hide(file.path), bytes: file.bytes.length, source };
  const type = mediaTypeOf(file);
  if (type) return { ...common, kind: type === 'application/pdf' ? 'pdf' : 'image', url };

  const imageAt = (src: string): string | undefined =>
    context.imageAt(posix.join(posix.dirname(common.path), src));
  const notebook = isNotebook(file.path) ? parseIpynb(file.bytes) : undefined;
  if (notebook) {
    const cells = notebook.cells.map((cell) => showCell(cell, { ...context, imageAt }));
    return { ...common, kind: 'notebook', cells };
  }

  const whole = decodeLines(file.bytes);
  if (whole.includes('\0')) return { ...common, kind: 'other' };
  const text = context.hide(whole.slice(0, MOST_CHARACTERS));
  if (whole.length > MOST_CHARACTERS) return { ...common, kind: 'text', text, cut: true };
  return /\.(md|markdown)$/i.test(file.path)
    ? { ...common, kind: 'markdown', text, html: renderMarkdown(text, imageAt) }
    : { ...common, kind: 'text', text };
}

function showCell(cell: IpynbCell, { hide, imageAt }: FileContext): WorkCell {
  const text = hide(cell.source.slice(0, MOST_CHARACTERS));
  if (cell.cell_type === 'markdown') {
    const attached = z.record(z.string(), bundle).catch({}).parse(cell.attachments);
    const html = renderMarkdown(text, (src) =>
      src.startsWith('attachment:')
        ? imageIn(attached[src.slice('attachment:'.length)])
        : imageAt(src),
    );
    return { kind: 'markdown', text, html, outputs: [] };
  }
  const outputs = outputsSchema.parse(cell.outputs).flatMap((output): WorkCell['outputs'] => {
    const image = imageIn(output.data);
    if (image) return [{ image }];
    const said = output.ename
      ? `${output.ename}: ${output.evalue ?? ''}`
      : (output.text ??
        output.data?.['text/plain'] ??
        (output.data && '(An output that is not shown.)'));
    return said ? [{ text: hide(stripVTControlCharacters(said.slice(0, LONGEST_OUTPUT))) }] : [];
  });
  return { kind: cell.cell_type === 'code' ? 'code' : 'raw', text, outputs };
}

/** In an `<img>`, not even an SVG runs script or loads anything. */
function imageIn(data: z.output<typeof bundle> = {}): string | undefined {
  const type = IMAGES.find((each) => data[each]);
  if (!type) return undefined;
  const bytes = Buffer.from(data[type]!, type.includes('svg') ? 'utf8' : 'base64');
  return `data:${type};base64,${bytes.toString('base64')}`;
}

type Images = (src: string) => string | undefined;

const markdown = new MarkdownIt({ html: false });
const { escapeHtml } = markdown.utils;
Object.assign<typeof markdown.renderer.rules, typeof markdown.renderer.rules>(
  markdown.renderer.rules,
  {
    // A link is shown with its address, and cannot be followed.
    link_open: () => '<u>',
    link_close(tokens, index) {
      const opening = tokens.slice(0, index).findLast(({ type }) => type === 'link_open')!;
      return opening.markup === 'autolink'
        ? '</u>'
        : `</u> (${escapeHtml(String(opening.attrGet('href')))})`;
    },
    image(tokens, index, _, env) {
      const token = tokens[index]!;
      const src = String(token.attrGet('src'));
      const url = src.startsWith('data:')
        ? src
        : (env as { imageAt: Images }).imageAt(markdown.normalizeLinkText(src));
      const alt = escapeHtml(token.content);
      return url
        ? `<img src="${escapeHtml(url)}" alt="${alt}">`
        : `[image: ${alt || escapeHtml(src)}]`;
    },
    // These would carry a style, and a fence a class of the student's choosing.
    th_open: () => '<th>',
    td_open: () => '<td>',
    fence: (tokens, index) => `<pre><code>${escapeHtml(tokens[index]!.content)}</code></pre>\n`,
  },
);

function renderMarkdown(text: string, imageAt: Images): string {
  return markdown.render(text, { imageAt });
}
