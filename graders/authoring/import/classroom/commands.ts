// Reads a test's shell commands for the program that they start. Nothing in them is run.

import { posix } from 'node:path';
import { KNOWN_LANGUAGES, languageById } from '../../../languages';
import type { DraftLanguage } from '../format';

export interface Start extends DraftLanguage {
  language: string;
  /** What the case's `run` says. */
  program: string;
  args: string[];
}

/** By the command that starts them. Those that Katabook does not know are defined by that command. */
const INTERPRETERS: [RegExp, string][] = [
  [/^(python[\d.]*|py)$/, 'python'],
  [/^(node|nodejs|tsx|ts-node)$/, 'typescript'],
  [/^java$/, 'java'],
  [/^(ruby|perl|php|lua|bash|sh|Rscript|julia|racket)$/, ''],
];
const COMPILERS: [RegExp, string][] = [
  [/^(gcc|cc|clang)(-\d+)?$/, 'c'],
  [/^(g\+\+|c\+\+|clang\+\+)(-\d+)?$/, 'cpp'],
];
const TEST_TOOLS: [RegExp, string][] = [
  [/\b(pytest|unittest)\b/, 'python'],
  [/\b(gradlew?|mvnw?|junit)\b/i, 'java'],
  [/\b(jest|mocha|vitest|(npm|yarn) (run )?test)\b/, 'typescript'],
];
const HARMLESS_OPTION = /^(-[uB3]|-y|--yes)$/;
const KEPT_FLAG = /^-(std=|W(?!l,)|O|D|l[a-z]|pedantic|pthread)/;
const WORD = /(?:'[^']*'|"[^"$`\\]*"|[\w@%+=:,./*\u0080-\uffff-])+/y;

/** Commands joined by `&&`, `;` or line breaks, as words. Undefined if the shell would do more than that. */
export function stepsOf(script: string): string[][] | undefined {
  const steps: string[][] = [[]];
  for (let at = 0; at < script.length;) {
    WORD.lastIndex = at;
    const word = WORD.exec(script)?.[0];
    const gap = word ?? /^(&&|[;\s])/.exec(script.slice(at, at + 2))?.[0];
    if (gap === undefined) return undefined;
    if (word) steps.at(-1)?.push(word.replace(/'([^']*)'|"([^"]*)"/g, '$1$2'));
    else if (/[&;\n]/.test(gap)) steps.push([]);
    at += gap.length;
  }
  return steps.filter((step) => step.length > 0);
}

/** Whether a step only compiles, which Katabook does itself. */
export function isBuildStep([tool = '', ...args]: string[]): boolean {
  const isMake = tool === 'make' && !args.some((arg) => /test|check/.test(arg));
  return isMake || /^(javac|tsc)$/.test(tool) || COMPILERS.some(([name]) => name.test(tool));
}

export function testToolLanguage(command: string): string | undefined {
  return TEST_TOOLS.find(([tool]) => tool.test(command))?.[1];
}

/** `builds` are the steps that may have made the program. `fallback` is the language of one that `make` built. */
export function startOf(step: string[], builds: string[][], fallback?: string): Start | undefined {
  const words =
    step[0] === 'npx'
      ? step.slice(1).filter((word, index) => index > 0 || !HARMLESS_OPTION.test(word))
      : step;
  const [tool = '', ...rest] = words;
  if (tool.includes('=')) return undefined;
  if (tool.startsWith('./')) return builtStart(plain(tool), rest, builds, fallback);
  const id = INTERPRETERS.find(([name]) => name.test(posix.basename(tool)))?.[1];
  if (id === undefined) return undefined;

  while (HARMLESS_OPTION.test(rest[0] ?? '')) rest.shift();
  if (/^(-cp|-classpath|--class-path)$/.test(rest[0] ?? '') && !rest[1]?.match(/\.jar|\*/))
    rest.splice(0, 2);
  const [named = '-', ...args] = rest;
  if (named.startsWith('-') || named.includes('*') || args.some((arg) => arg.includes('*')))
    return undefined;

  if (id === '') {
    const file = plain(named);
    if (posix.extname(file) === '') return undefined;
    const name = posix.basename(tool);
    return {
      language: name.toLowerCase(),
      files: [file],
      run: `${name} {main}`,
      program: file,
      args,
    };
  }
  const { extensions } = languageById(id);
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
): Start | undefined {
  for (const [tool = '', ...words] of builds) {
    const id = COMPILERS.find(([compiler]) => compiler.test(tool))?.[1];
    const output = words.includes('-o') ? (words[words.indexOf('-o') + 1] ?? '') : 'a.out';
    if (!id || words.includes('-c') || plain(output) !== name) continue;
    const sources = words.map(plain).filter((word) => isSourceOf(word));
    const language = sources.every((path) => path.endsWith('.c')) && id === 'c' ? 'c' : 'cpp';
    const named = sources.filter((path) => !path.includes('*'));
    const files = named.length > 0 ? named : [`main${languageById(language).extensions[0]}`];
    const program =
      files.find((path) => [name, 'main'].includes(posix.parse(path).name)) ?? (files[0] as string);
    return { language, files, flags: words.filter((word) => KEPT_FLAG.test(word)), program, args };
  }
  const language = KNOWN_LANGUAGES.find(({ id, programsOnly }) => programsOnly && id === fallback);
  if (!language || name.includes('.') || !builds.some(([tool]) => tool === 'make'))
    return undefined;
  const file = name + language.extensions[0];
  return { language: language.id, files: [file], flags: [], program: file, args };
}

function isSourceOf(word: string): boolean {
  return /\.(c|cpp|cc|cxx)$/.test(word);
}

function plain(path: string): string {
  return path.replace(/^(\.\/)+/, '');
}
