import { posix } from 'node:path';
import type { LanguageSetup } from '../../../../model/exercise';
import { FRAMEWORK_NAME } from '../junit/components';
import type { Directive } from '../source/structure';
import { readUnit } from '../source/unit-reader';
import { declares, packageOf, type JavaFile } from './file';

const JDK_PACKAGE = /^(java|javax|jdk|sun|com\.sun|org\.w3c|org\.xml)\./;

/**
 * Undefined when the package lines can stay. Otherwise every file moves into the one package that
 * this gives, where each class sees all the others, public or not.
 */
export function sharedPackage(files: JavaFile[], setup: LanguageSetup): string | undefined {
  const expectedFiles = files.filter(({ role }) => role !== 'helper');
  const expected = expectedFiles.map((file) => expectedPackage(file, files, setup));
  const isInOrder =
    expectedFiles.every((file, index) => file.packageName === expected[index]) &&
    files.every((file) => hasValidPackageLine(file) && seesWhatItNames(file, files, setup));
  if (isInOrder) return undefined;
  return new Set(expected).size === 1 ? expected[0] : '';
}

/** The package that an import expects one of the files' classes in, whether or not it is there. */
export function importedPackage(
  line: Directive,
  files: JavaFile[],
  setup: LanguageSetup,
): string | undefined {
  const parts = line.name.split('.');
  for (let length = 1; length < parts.length; length++) {
    const name = parts.slice(0, length).join('.');
    if (!files.some((file) => declares(file, parts[length]!))) continue;
    if (files.some(({ packageName }) => packageName === name)) return name;
    // A library, or a class's own nested one, may have the same name.
    const mayBeOthers =
      setup.libraries.length > 0 ||
      JDK_PACKAGE.test(line.name) ||
      FRAMEWORK_NAME.test(name) ||
      /\p{Lu}/u.test(name);
    if (!mayBeOthers) return name;
  }
  return undefined;
}

function expectedPackage(file: JavaFile, files: JavaFile[], setup: LanguageSetup): string {
  if (file.role === 'course') return file.packageName;
  const starter = setup.starter.find(({ path }) => path === file.path);
  if (starter) return packageOf(readUnit(starter.text));

  const folder = posix.dirname(file.path);
  const course = files.filter(({ role }) => role === 'course');
  const beside = files.filter(({ path }) => posix.dirname(path) === folder);
  const supplied = beside.find(({ role }) => role === 'course');
  if (supplied) return supplied.packageName;

  const imported = course.flatMap(({ unit }) =>
    unit.imports.map(({ name }) => name.replace(/\.[^.]*$/, '')),
  );
  const declared = beside.map(({ packageName }) => packageName).filter((name) => name !== 'src');
  const matchesFolder = (name: string): boolean =>
    `.${folder.replaceAll('/', '.')}`.endsWith(`.${name}`);
  return [...imported, ...declared].find((name) => name !== '' && matchesFolder(name)) ?? '';
}

function hasValidPackageLine({ unit }: JavaFile): boolean {
  const [line, ...others] = unit.packageLines;
  if (!line) return true;
  return (
    others.length === 0 && line.tokens[0] === unit.tokens[0] && line.tokens.at(-1)!.text === ';'
  );
}

function seesWhatItNames(file: JavaFile, files: JavaFile[], setup: LanguageSetup): boolean {
  const { imports, tokens } = file.unit;
  const isThere = (line: Directive): boolean => {
    const name = importedPackage(line, files, setup);
    if (name === undefined) return true;
    const className = line.name.slice(name.length + 1).split('.')[0]!;
    return files.some((other) => other.packageName === name && declares(other, className));
  };
  if (!imports.every(isThere)) return false;

  const isOpen = ({ packageName }: JavaFile): boolean =>
    packageName === file.packageName || imports.some(({ name }) => name === `${packageName}.*`);
  const classesOf = (some: JavaFile[]): string[] =>
    some.flatMap(({ unit }) => unit.types.map(({ name }) => name));
  const hidden = new Set(classesOf(files));
  for (const name of classesOf(files.filter(isOpen))) hidden.delete(name);
  for (const { name } of imports) hidden.delete(name.split('.').at(-1)!);
  return !tokens.some(({ text }, index) => hidden.has(text) && tokens[index - 1]?.text !== '.');
}
