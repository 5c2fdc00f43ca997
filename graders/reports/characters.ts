/** Whatever can make one character of several code points. */
const JOINS =
  /[\p{M}\p{Cf}\p{Grapheme_Extend}\p{Emoji_Modifier}\p{Regional_Indicator}\u0e33\u0eb3\u1100-\u11ff]/u;

let segmenter: Intl.Segmenter | undefined;

/** Characters as a reader sees them, such as a letter with its accents. For short texts only. */
export function charactersOf(text: string): string[] {
  // The segmenter is slow to start and slow to run.
  if (!JOINS.test(text)) return [...text];
  segmenter ??= new Intl.Segmenter('en');
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

/** Cuts a text to about `length`, and adds an ellipsis. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  const characters = charactersOf(text.slice(0, length + 2));
  return `${characters.slice(0, -1).join('')}…`;
}
