/* eslint-disable no-control-regex -- The signatures of binary formats are control characters. */
import type { Language } from '../languages/language';
import { type Decoded, decodeText } from '../system/decode';

/** What is handed in under a source's name by mistake, by its first bytes. */
const FORMATS: [RegExp, string][] = [
  [/^\s*\{\\rtf\d/, 'rich text (RTF)'],
  [/^%PDF-\d/, 'a PDF'],
  [/^PK\x03\x04[^]*word\//, 'a Word document'],
  [/^PK\x03\x04[^]*opendocument/, 'an OpenDocument file'],
  [/^PK(\x03\x04|\x05\x06)/, 'a zip archive'],
  [/^\xd0\xcf\x11\xe0/, 'a Word or other Office document'],
  [/^(\x1f\x8b|Rar!\x1a|7z\xbc\xaf)/, 'an archive'],
  [/^(\x89PNG|\xff\xd8\xff|GIF8[79]a)/, 'a picture'],
  [/^(\xca\xfe\xba\xbe|\x7fELF|\xcf\xfa\xed\xfe)/, 'compiled code'],
  [/^\s*\{\s*"(cells"\s*:\s*\[|nbformat"\s*:)/, 'a Jupyter notebook'],
  [/^version https:\/\/git-lfs\./, 'a Git LFS pointer'],
];
const WEB_PAGE = /^\s*<(!doctype html|html[\s>]|\?xml\s)/i;
const CONTROL = /[\0-\x08]/g;
const START_BYTES = 4096;

/** As `decodeText`, with the encoding that the source declares, and a problem if it is no source at all. */
export function decodeSource(bytes: Uint8Array, language: Language): Decoded {
  const start = Buffer.from(bytes.subarray(0, START_BYTES)).toString('latin1');
  const decoded = decodeText(bytes, language.declaredEncoding?.(start));
  const format =
    FORMATS.find(([signature]) => signature.test(start))?.[1] ??
    formatOfText(decoded.text.slice(0, START_BYTES), language);
  if (format === undefined) return decoded;
  const problem = `is ${format}, and not ${language.name} source code. Save the code itself as plain text, from a code editor.`;
  return { ...decoded, problem };
}

function formatOfText(start: string, language: Language): string | undefined {
  // A language that an exercise defines may be written inside a page, as PHP is.
  if (language.authoring && WEB_PAGE.test(start)) return 'a web page or XML';
  // A few may stand in a string, or be a slip of the keyboard.
  const controls = start.match(CONTROL)?.length ?? 0;
  return controls > 4 + start.length / 50 ? 'binary data' : undefined;
}
