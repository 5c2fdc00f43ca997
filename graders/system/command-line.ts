/** A command line in which every word stays one word of plain text, whatever a student named a file. */
export function commandLine(words: string[]): string {
  const quote = (word: string): string =>
    process.platform === 'win32'
      ? `"${word.replace(/["%!$`]/g, '?')}"`
      : `'${word.replaceAll("'", "'\\''")}'`;
  return words.map((word) => (/^[\w./:=@+-]+$/.test(word) ? word : quote(word))).join(' ');
}
