// Code that is right for a newer Java than this machine's is no mistake of the student's, and an
// older compiler cannot always tell the two apart. So each compile error is looked at once more.

import { posix } from 'node:path';
import { GraderFault } from '../../../../model/errors';
import type { SourceFile } from '../../../../model/submission';
import { howToInstall, type Jdk } from '../../jdk';
import { COMPACT_FILES_SINCE, readCompact } from '../source/compact';
import { allTypes } from '../source/structure';
import { covers, LINE_BREAK, tokenize, wordsOf } from '../source/tokens';
import { readUnit } from '../source/unit-reader';
import type { SourceError } from '.';
import { NEWER_APIS } from './newer-apis';

/** An error is due to a feature when all of the feature's tests hold. */
interface Feature {
  name: string;
  since: number;
  /** Matches the error's line, as its tokens with one blank between them and `""` for a literal. */
  line?: RegExp;
  /** Matches javac's key for the error, a blank, and its message. */
  error?: RegExp;
  holds?(error: SourceError): boolean;
}

/** Each one reads its file again. */
const MAX_ERRORS = 100;

const NAME = String.raw`[\p{L}_$][\p{L}\p{N}_$]*`;
const CLASS = String.raw`(${NAME} \. )*\p{Lu}[\p{L}\p{N}_$]*( <[^:(]* >)?`;
const pattern = (source: string): RegExp => new RegExp(source, 'u');

const CALL = String.raw`(?<name>\w+)\((?<args>.*)\)`;
const TYPE = String.raw`java\.(?<type>[\w.]+)`;
const UNKNOWN_METHOD = pattern(`symbol: +method ${CALL}\\s+location: .*? ${TYPE}`);
const UNKNOWN_OVERLOAD = pattern(`no suitable method found for ${CALL}\\s+method ${TYPE}\\.`);

const FEATURES: Feature[] = [
  // Without a main method, no Java accepts the file.
  {
    name: 'methods outside a class',
    since: COMPACT_FILES_SINCE,
    holds: ({ source }) => readCompact(source)?.hasMain === true,
  },
  { name: 'a module import', since: 25, line: /^import module \w/ },
  {
    name: 'the class IO',
    since: 25,
    line: /\bIO (\.|: :) (print|println|readln)\b/,
    error: /^cant\.resolve[^]*symbol: +\w+ IO\b/,
  },
  {
    name: 'a statement before super(...) or this(...)',
    since: 25,
    error: /^call\.must\.be\.first\.stmt\.in\.ctor|^(preview|feature)[^]*constructor/,
    holds: isInConstructor,
  },
  { name: 'the unnamed variable _', since: 22, line: /(^| )_ (?=[-=,:)]|when )/ },
  { name: 'a record pattern', since: 21, line: pattern(`\\b(instanceof|case) ${CLASS} \\(`) },
  {
    name: 'a pattern in a switch',
    since: 21,
    line: pattern(`\\bcase (final )?(${CLASS}( \\[ \\])*|\\w+( \\[ \\])+) ${NAME} (- >|:|when |,)`),
  },
  { name: 'case null', since: 21, line: /\bcase null (- >|:|, default)/ },
  {
    name: 'a qualified enum constant as a case',
    since: 21,
    line: /\bcase \w+ \. \w/,
    error: /^enum\.label/,
  },
  { name: 'a pattern that always matches', since: 21, error: /^instanceof\.pattern\.no\.subtype/ },
];

/** Throws if a file that the exercise depends on fails to compile because the JDK is too old. */
export function refuseNewerJava(sources: SourceFile[], errors: SourceError[], jdk: Jdk): void {
  if (errors.length === 0) return;
  const needed = neededPaths(sources);
  const [newest] = errors
    .filter(({ source }) => needed.has(source.path))
    .slice(0, MAX_ERRORS)
    .flatMap((error) => featuresAt(error, [...FEATURES, ...apisNamedBy(error)]))
    .filter(({ since }) => since > jdk.feature)
    .sort((a, b) => b.since - a.since);
  if (!newest) return;
  throw new GraderFault(
    `${newest.place} uses ${newest.name}, which needs Java ${newest.since}, and this is Java ${jdk.version}. ` +
      `To count that as a compile error, set release: ${jdk.feature} in exercise.yaml. ` +
      howToInstall(newest.since),
  );
}

/** The additions to the standard library that javac may have been looking for. */
function apisNamedBy({ message }: SourceError): Feature[] {
  const missingClass = /symbol: +(?:class|variable) (\w+)/.exec(message)?.[1];
  const call = (UNKNOWN_METHOD.exec(message) ?? UNKNOWN_OVERLOAD.exec(message))?.groups;
  const arity = call?.args ? call.args.replace(/<[^]*?>+(?=,|\[|$)/g, '').split(',').length : 0;
  return NEWER_APIS.flatMap(([since, classes, methods]) =>
    classes.split(' ').flatMap((type) => {
      const name = type.split('.').at(-1)!;
      if (methods === '') return name === missingClass ? { name: `the class ${name}`, since } : [];
      const isAdded = type === call?.type && methods.split(' ').includes(`${call.name}/${arity}`);
      return isAdded ? { name: `${name}.${call.name}`, since } : [];
    }),
  );
}

function featuresAt(error: SourceError, features: Feature[]): (Feature & { place: string })[] {
  const { source, offset, code, message } = error;
  const number = source.text.slice(0, offset).split(LINE_BREAK).length;
  const line = tokenize(source.text.split(LINE_BREAK)[number - 1]!)
    .map(({ kind, text }) => (kind === 'literal' ? '""' : text))
    .join(' ');
  return features
    .filter((feature) => feature.line?.test(line) ?? true)
    .filter((feature) => feature.error?.test(`${code} ${message}`) ?? true)
    .filter((feature) => feature.holds?.(error) ?? true)
    .map((feature) => ({ ...feature, place: `${source.shownAs}:${number}` }));
}

function isInConstructor({ source, offset }: SourceError): boolean {
  return allTypes(readUnit(source.text).types)
    .flatMap(({ members }) => members)
    .some(({ kind, tokens }) => kind === 'constructor' && covers(tokens, offset));
}

/** All but the student's extra files that nothing names, such as an IDE's sample program. */
function neededPaths(sources: SourceFile[]): Set<string> {
  const needed = new Set(sources.filter(({ helper }) => !helper));
  const helpers = sources
    .filter(({ helper }) => helper)
    .map((source) => ({ source, names: namesOf(source) }));
  for (const { text } of needed) {
    const words = new Set(wordsOf(tokenize(text)));
    for (const { source, names } of helpers)
      if (names.some((name) => words.has(name))) needed.add(source);
  }
  return new Set([...needed].map(({ path }) => path));
}

function namesOf({ path, text }: SourceFile): string[] {
  return [posix.parse(path).name, ...readUnit(text).types.map(({ name }) => name)];
}
