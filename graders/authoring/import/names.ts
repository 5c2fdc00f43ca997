import type { Language } from '../../languages/language';

/** The file for a class such as `TwoFer`, as the language would name it. */
export function fileFor(
  className: string,
  { extensions, classOfFile, notation, can }: Language,
): string {
  const snakeCase = className.replace(/(?<=.)[A-Z]/g, '_$&').toLowerCase();
  // In a language without calls, the file's name need not match a class.
  if (!can.includes('calls')) return snakeCase + extensions[0];
  const usesSnakeCase = notation.member('aB') === 'a_b';
  const file = (usesSnakeCase ? snakeCase : className) + extensions[0];
  return classOfFile(file) === className ? file : className + extensions[0];
}
