let segmenter: Intl.Segmenter | undefined;

/** Characters as a reader sees them, such as a letter with its accents. For short texts only. */
export function charactersOf(text: string): string[] {
  if (/^[ -~]*$/.test(text)) return text.split('');
  segmenter ??= new Intl.Segmenter('en');
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

/** About `length` of a text, with a sign that more was left out. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  const characters = charactersOf(text.slice(0, length + 2));
  return `${characters.slice(0, -1).join('')}…`;
}
