/** Lines of a file, under the path that was handed in. With no `line`, the whole file or cell. */
export interface Place {
  file: string;
  /** In a Jupyter notebook, counting cells of every type from 1. Lines then count within the cell. */
  cell?: number;
  line?: number;
  /** Included. Absent for one line. */
  endLine?: number;
}

const PLACE = /^([^]+?)(?:, *cell (\d+)(?:, *lines? (\d+)(?:-(\d+))?)?|:(\d+)(?:-(\d+))?)?$/;

/** `Rook.java:23`, `Rook.java:23-27`, `survey.ipynb, cell 7, line 2`, or a whole file or cell. */
export function writePlace({ file, cell, line, endLine }: Place): string {
  const lines = endLine === undefined || endLine === line ? `${line}` : `${line}-${endLine}`;
  if (cell === undefined) return line === undefined ? file : `${file}:${lines}`;
  const word = lines.includes('-') ? 'lines' : 'line';
  return `${file}, cell ${cell}${line === undefined ? '' : `, ${word} ${lines}`}`;
}

/** Undefined where the text names no file, or lines that cannot be. */
export function readPlace(text: string): Place | undefined {
  const [, file = '', ...digits] = PLACE.exec(text) ?? [];
  const [cell, ...lines] = digits.map((each?: string) => (each ? Number(each) : undefined));
  const [line, endLine = line] = cell === undefined ? lines.slice(2) : lines;
  const isNumber = line === undefined && /^[\d\s-]*$|:[^./]*$/.test(file);
  if (isNumber || cell === 0 || line === 0 || (endLine ?? 0) < (line ?? 0)) return undefined;
  return {
    file: file.replaceAll('\\', '/'),
    ...(cell && { cell }),
    ...(line && { line }),
    ...(endLine !== line && { endLine }),
  };
}
