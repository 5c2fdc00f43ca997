// In Java a class of the same package wins over one that is imported with `*`, so a student's
// scratch class `Test` or `Assert` would take the place of JUnit's.

import { posix } from 'node:path';
import type { LanguageSetup } from '../../../../model/exercise';
import type { SourceFile } from '../../../../model/submission';
import { readCompact } from '../source/compact';
import { applyEdits, insert, replace, type Edit } from '../source/edits';
import { allTypes, isMethod, type Unit } from '../source/structure';
import { readUnit } from '../source/unit-reader';
import type { Bundle } from './bundle';
import { FRAMEWORK_NAME } from './components';

/** A class of such a name would hide the package in `org.junit.Assert.fail()`. */
const PACKAGE_ROOTS = ['org', 'junit'];
/** A class that is built wins over a library's of the same name. */
const ASSERTION_LIBRARY = /^(org\.(assertj|mockito)|com\.google\.common\.truth)(\.|$)/;
/** Where a test names one of these, it gets the library's. */
const LIBRARY_CLASS = /^(Assert|Assertions|MatcherAssert|TestCase|Truth)$/;
const ASSERTION =
  /^(fail|assert(That|True|False|Throws|All|(Not)?(Equals|Null|Same)|(Array|Iterable)Equals))$/;

/** Copies in which JUnit's names mean JUnit's classes. Every line stays where it was. */
export function withoutShadows(
  sources: SourceFile[],
  setup: LanguageSetup,
  bundle: Bundle,
): SourceFile[] {
  const files = sources.map((source) => ({ source, unit: readUnit(source.text) }));
  const askedFor = [...setup.files, ...setup.optional].map((path) => posix.parse(path).name);
  const studentClasses = files
    .filter(({ source }) => source.origin === 'student' && !source.suite)
    .flatMap(({ source, unit }) =>
      readCompact(source) ? [posix.parse(source.path).name] : unit.types.map(({ name }) => name),
    )
    .filter((name) => !askedFor.includes(name));

  return files.map(({ source, unit }) => {
    const edits = [
      ...(source.origin === 'student' ? removeFrameworkNames(unit) : []),
      ...(source.origin === 'course' || source.suite
        ? exactImports(unit, studentClasses, bundle)
        : []),
    ];
    return { ...source, text: applyEdits(source.text, edits).text };
  });
}

/** Whether a test that calls `assertEquals` or the like could reach a method of the student's. */
export function hidesAssertions(sources: SourceFile[]): boolean {
  const tests = sources.filter(({ origin, suite }) => suite && origin === 'course');
  return sources
    .filter(({ origin, suite, text }) => origin === 'student' && !suite && /assert|fail/.test(text))
    .flatMap(({ text }) => allTypes(readUnit(text).types))
    .filter(({ name }) => !LIBRARY_CLASS.test(name))
    .some(({ name: type, members }) => {
      const named = `([\\w.]+\\.)?${type.replaceAll('$', '\\$')}`;
      const takesAll = new RegExp(`\\b(import\\s+static\\s+${named}\\.\\*|extends\\s+${named}\\b)`);
      const calls = members
        .filter(isMethod)
        .filter(({ name, modifiers }) => ASSERTION.test(name) && !modifiers.includes('private'))
        .map(({ name }) => new RegExp(`(?<![.\\w])${name}\\s*\\(`));
      return tests.some(({ text }) => takesAll.test(text) && calls.some((call) => call.test(text)));
    });
}

function removeFrameworkNames({ packageLines, types }: Unit): Edit[] {
  return [
    ...packageLines.filter(({ name }) => FRAMEWORK_NAME.test(name) || ASSERTION_LIBRARY.test(name)),
    ...types.filter(({ name }) => PACKAGE_ROOTS.includes(name)),
  ].map(({ tokens }) => replace(tokens, ''));
}

function exactImports(
  { imports, tokens, types }: Unit,
  studentClasses: string[],
  bundle: Bundle,
): Edit[] {
  const isAnnotation = (name: string): boolean =>
    tokens.some(({ text }, at) => text === name && tokens[at - 1]?.text === '@');
  const isTaken = (name: string): boolean =>
    types.some((type) => type.name === name) ||
    imports.some((line) => line.name.endsWith(`.${name}`));

  return [...new Set(studentClasses)].flatMap((name) => {
    const qualified = (line: Unit['imports'][number]): string => line.name.replace(/\*$/, name);
    const line = imports.find((one) => {
      const kind = one.name.endsWith('.*') ? bundle.classes[qualified(one)] : undefined;
      // A shop's `Order` is not JUnit's `@Order`.
      return kind === 'class' || (kind === 'annotation' && isAnnotation(name));
    });
    return line && !isTaken(name)
      ? [insert(line.tokens[0]!.start, `import ${qualified(line)};`)]
      : [];
  });
}
