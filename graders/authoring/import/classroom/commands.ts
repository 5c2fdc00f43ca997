// Reads a test's shell commands for the program that they start. Nothing in them is run.

import { posix } from 'node:path';
import { KNOWN_LANGUAGES } from '../../../languages';
import type { Authoring } from '../../../languages/authoring';
import type { Language } from '../../../languages/language';
import { KEPT_FLAG } from '../../new/layouts/make';
import type { DraftLanguage } from '../format';

export interface StartCommand extends DraftLanguage {
  language: string;
  /** What the case's `run` says. */
  program: string;
  args: string[];
}

/** Katabook does not know these, so the command that starts one defines its language. */
const OTHER_INTERPRETERS = /^(ruby|perl|php|lua|bash|sh|Rscript|julia|racket)$/;
/** The languages that take a compiler's flags, and whose programs start as `./name`. */
const COMPILED = KNOWN_LANGUAGES.filter(({ settings }) => settings.includes('flags'));
const HARMLESS_OPTION = /^(-[uB3]|-y|--yes)$/;
/** A word, what joins two commands, or a blank. */
const TOKEN = /((?:'[^']*'|"[^"$`\\]*"|[\w@%+=:,./*\u0080-\uffff-])+)|(&&|[;\n])|\s/gy;

/** Commands joined by `&&`, `;` or line breaks, as words. Undefined if the shell would do more than that. */
export function stepsOf(script: string): string[][] | undefined {
  if (script.replace(TOKEN, '') !== '') return undefined;
  const steps: string[][] = [[]];
  for (const [, word, joint] of script.matchAll(TOKEN)) {
    if (word) steps.at(-1)?.push(word.replace(/'([^']*)'|"([^"]*)"/g, '$1$2'));
    else if (joint) steps.push([]);
  }
  return steps.filter((step) => step.length > 0);
}

/** Whether a step only compiles, which Katabook does itself. */
export function isBuildStep([tool = '', ...args]: string[]): boolean {
  const isMake = tool === 'make' && !args.some((arg) => /test|check/.test(arg));
  return isMake || languageThat('compiles', tool) !== undefined;
}

export function testToolLanguage(command: string): string | undefined {
  return languageThat('tests', command)?.id;
}

function languageThat(does: keyof Authoring['commands'], text: string): Language | undefined {
  return KNOWN_LANGUAGES.find((language) => language.authoring().commands[does]?.test(text));
}

/**
 * Reads the command that starts a program. `builds` are the steps that may have built it, and
 * `fallback` is the language to assume after `make`.
 */
export function startOf(
  step: string[],
  builds: string[][],
  fallback?: string,
): StartCommand | undefined {
  const words =
    step[0] === 'npx'
      ? step.slice(1).filter((word, index) => index > 0 || !HARMLESS_OPTION.test(word))
      : step;
  const [tool = '', ...rest] = words;
  if (tool.includes('=')) return undefined;
  if (tool.startsWith('./')) return builtStart(plain(tool), rest, builds, fallback);
  const name = posix.basename(tool);
  const language = languageThat('starts', name);
  if (!language && !OTHER_INTERPRETERS.test(name)) return undefined;

  while (HARMLESS_OPTION.test(rest[0] ?? '')) rest.shift();
  if (/^(-cp|-classpath|--class-path)$/.test(rest[0] ?? '') && !rest[1]?.match(/\.jar|\*/))
    rest.splice(0, 2);
  const [named = '-', ...args] = rest;
  if (named.startsWith('-') || named.includes('*') || args.some((arg) => arg.includes('*')))
    return undefined;

  if (!language) {
    const file = plain(named);
    if (posix.extname(file) === '') return undefined;
    const run = `${name} {main}`;
    return { language: name.toLowerCase(), files: [file], run, program: file, args };
  }
  const { id, extensions } = language;
  const isFile = extensions.includes(posix.extname(named));
  // Otherwise it is a class, perhaps in a package, or a module with no extension.
  const file = isFile ? plain(named) : plain(named).replaceAll('.', '/') + extensions[0];
  return { language: id, files: [file], program: file, args };
}

function builtStart(
  name: string,
  args: string[],
  builds: string[][],
  fallback?: string,
): StartCommand | undefined {
  for (const [tool = '', ...words] of builds) {
    const compiled = languageThat('compiles', tool);
    const output = words.includes('-o') ? (words[words.indexOf('-o') + 1] ?? '') : 'a.out';
    if (!compiled?.settings.includes('flags') || words.includes('-c') || plain(output) !== name)
      continue;
    const sources = words.map(plain).filter((word) => COMPILED.some((one) => isSource(word, one)));
    // One language's compiler may take another's files, so the files decide.
    const language =
      [compiled, ...COMPILED].find((one) => sources.every((path) => isSource(path, one))) ??
      compiled;
    const named = sources.filter((path) => !path.includes('*'));
    const files = named.length > 0 ? named : [`main${language.extensions[0]}`];
    const program =
      files.find((path) => [name, 'main'].includes(posix.parse(path).name)) ?? (files[0] as string);
    const flags = words.filter((word) => KEPT_FLAG.test(word));
    return { language: language.id, files, flags, program, args };
  }
  const language = COMPILED.find(({ id }) => id === fallback);
  if (!language || name.includes('.') || !builds.some(([tool]) => tool === 'make'))
    return undefined;
  const file = name + language.extensions[0];
  return { language: language.id, files: [file], flags: [], program: file, args };
}

function isSource(path: string, { extensions, roleOf }: Language): boolean {
  const extension = posix.extname(path);
  return extensions.includes(extension) && roleOf?.(extension) !== 'header';
}

function plain(path: string): string {
  return path.replace(/^(\.\/)+/, '');
}
