import { posix } from 'node:path';
import type { Use } from '../outline';
import {
  type CodeFile,
  failAbsent,
  failNotFound,
  isStudentFile,
  type OutlinedCode,
  unparsedTextHas,
} from './code';

/** A file, or a class or a method in it. */
export interface Region {
  file: CodeFile;
  /** Absent for a whole file, and for a function outside any class. */
  className?: string;
  method?: string;
  /** The line where it starts. */
  line: number;
}

/** The regions that a rule's `in` names. The default is every judged file, parsable or not. */
export function regionsOf(names: string[], code: OutlinedCode): Region[] {
  if (names.length === 0) return code.judged.map((file) => ({ file, line: 1 }));
  return names
    .map((name) => regionOf(name, code))
    .flatMap((region) => [region, ...continuationsOf(region, code)])
    .filter(({ file }) => isStudentFile(file));
}

/** The same region in the other files that define members of its class. */
function continuationsOf(region: Region, { files }: OutlinedCode): Region[] {
  return files
    .filter(({ outline }) => outline.continues?.includes(region.className ?? ''))
    .map((file) => ({ ...region, file, line: 1 }));
}

export function contains({ className, method }: Region, { inClass, inMethod }: Use): boolean {
  if (method === undefined) return className === undefined || inClass === className;
  return inMethod === method && inClass === className;
}

/** Fails if any of the rule's files is absent or cannot be read. */
export function requireAllReadable(names: string[], regions: Region[], code: OutlinedCode): void {
  const [absent] = code.context.missing;
  if (names.length === 0 && absent !== undefined) failAbsent(absent);
  for (const { file } of regions) code.requireReadable(file);
}

/** Names the scope at the start of a message, such as "Board.java" or "Your code". */
export function describeScope(names: string[], code: OutlinedCode): string {
  const isFile = (name: string): boolean => hasExtension(name, code);
  return names.map((name) => (isFile(name) ? name : code.spell(name))).join(' or ') || 'Your code';
}

function regionOf(name: string, code: OutlinedCode): Region {
  if (hasExtension(name, code)) return { file: requireFile(name, code), line: 1 };
  const [className = '', method] = name.split('.');
  // In C, a function often has the name of its file.
  if (method === undefined && (code.findClass(name)?.isModule ?? true)) {
    const [region] = code.judged.flatMap((file) => methodsNamed(name, file, code));
    if (region) return region;
  }
  const found = code.requireClass(className);
  const { file, line, isModule } = found;
  // Uses are recorded under the outermost class, so a nested one stands for its whole file.
  const whole = { file, line, className: isModule || !found.topLevel ? undefined : className };
  if (method === undefined) return whole;
  const member = [...found.methods, ...found.constructors].find((one) => code.isNamed(one, method));
  if (member) {
    const outer = file.outline.classes.findLast((one) => one.topLevel && one.line <= line);
    const holder = isModule ? undefined : outer?.name;
    return { file, className: holder, method: member.name, line: member.line };
  }
  const [region] = methodsNamed(method, file, code).filter((one) => one.className === undefined);
  if (region) return region;
  if (unparsedTextHas(file, [method, code.spell(method)])) return whole;
  return failNotFound(`${className} has no method ${code.spell(method)}.`, file, line);
}

function methodsNamed(name: string, file: CodeFile, code: OutlinedCode): Region[] {
  const { functions, classes } = file.outline;
  return [{ name: undefined, methods: functions }, ...classes].flatMap(
    ({ name: className, methods }) =>
      methods
        .filter((method) => code.isNamed(method, name))
        .map(({ name: method, line }) => ({ file, className, method, line })),
  );
}

function hasExtension(name: string, code: OutlinedCode): boolean {
  return code.context.language.extensions.includes(posix.extname(name));
}

/** Finds a file under any extension, or else the file that holds the class of that name. */
function requireFile(name: string, code: OutlinedCode): CodeFile {
  const stem = (path: string): string =>
    `/${path.slice(0, path.length - posix.extname(path).length)}`;
  const { language } = code.context;
  const roleOf = (path: string): string | undefined => language.roleOf?.(posix.extname(path));
  const alike = ({ source }: CodeFile): boolean => roleOf(source.path) === roleOf(name);
  const files = code.files.filter(alike);
  const file =
    files.find(({ source }) => stem(source.path) === stem(name)) ??
    files.find(({ source }) => stem(source.path).endsWith(stem(name))) ??
    code.findClass(language.classOfFile(name), code.judged.filter(alike))?.file;
  return file ?? failAbsent(name);
}
