/** Whether a path stays inside the folder that it is relative to, on every system. */
export function isInnerPath(path: string): boolean {
  return path.split('/').every((name) => !['', '.', '..'].includes(name) && !/[\\:\0]/.test(name));
}

/** How many folders up a normalised path starts: 1 for `../data/words.txt`. */
export function levelsUp(path: string): number {
  return path.split('/').filter((name) => name === '..').length;
}

export function withoutExtension(path: string): string {
  return path.replace(/\.[^./]+$/, '');
}

/** A file's name, without its folders or extension. */
export function stemOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1).replace(/(?<=.)\.[^.]*$/s, '');
}
