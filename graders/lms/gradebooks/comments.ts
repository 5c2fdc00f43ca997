// An upload replaces a comment whole, so what a person wrote must go back with ours.

import type { FillOptions } from '../../model/class';

const EARLIER = 'Earlier comment:';
const BREAKS = '(?:<br ?/?>){0,2}';
/** Where tags were stripped, three spaces stand for the end of a line or a paragraph. */
const PARAGRAPH_START = '(?<=^|>| {3})';
const ENTITIES: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot' };

/** Our comment, as HTML, above whatever a person wrote. Our own from an earlier upload is dropped. */
export function withComment(
  existing: string,
  comment: string,
  { ownComment, stripsTags }: FillOptions & { stripsTags?: boolean },
): string {
  const own = ownComment?.(stripsTags ? String : htmlOf);
  const rest = (own ? existing.replace(new RegExp(PARAGRAPH_START + own), '') : existing)
    .split(new RegExp(`${BREAKS}${EARLIER}${BREAKS}`))
    .map((part) => part.trim())
    .filter(Boolean)
    .join(stripsTags ? '\n' : '<br>');
  const theirs = stripsTags ? htmlOf(rest.replace(/ {3,}/g, '\n')) : rest;
  return [htmlOf(comment.trim()), theirs === '<p></p>' ? '' : theirs]
    .filter(Boolean)
    .join(`<br><br>${EARLIER}<br>`);
}

/** Character references survive every encoding and every importer's CSV reader. */
function htmlOf(text: string): string {
  return text
    .replace(/[&<>"\\]|[^\r\n -~]/gu, (one) => `&${ENTITIES[one] ?? `#${one.codePointAt(0)}`};`)
    .replace(/\r\n?|\n/g, '<br>');
}
