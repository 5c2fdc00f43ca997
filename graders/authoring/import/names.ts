import type { Language } from '../../languages/language';

/** Gives each name back on one line, with a number after it if it was given before. */
export function uniqueNames(): (name: string) => string {
  const taken = new Set<string>();
  return (written) => {
    const name = written.replace(/\s+/g, ' ').trim();
    let unique = name;
    for (let count = 2; taken.has(unique); count++) unique = `${name} (${count})`;
    taken.add(unique);
    return unique;
  };
}

/** The file for a class such as `TwoFer`, as the language would name it. */
export function fileFor(
  className: string,
  { extensions, classOfFile, notation, can }: Language,
): string {
  const snakeCase = className.replace(/(?<=.)[A-Z]/g, '_$&').toLowerCase();
  // Where no case can name a class, a file's name need not lead to one.
  if (!can.includes('calls')) return snakeCase + extensions[0];
  const usesSnakeCase = notation.member('aB') === 'a_b';
  const file = (usesSnakeCase ? snakeCase : className) + extensions[0];
  return classOfFile(file) === className ? file : className + extensions[0];
}
