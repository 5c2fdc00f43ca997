// Imports a package's limits, solutions and statement, and lists what is not imported.

import { posix } from 'node:path';
import { KNOWN_LANGUAGES, languageCalled } from '../../../languages';
import type { Language } from '../../../languages/language';
import { DEFAULT_LIMITS } from '../../../model/exercise';
import type { DraftExercise } from '../format';
import { fileFor } from '../names';
import type { KattisPackage } from './package';

/** The format's typical limits, in MB. */
const USUAL = { memory: 2048, output: 8 };
const LEFT_BEHIND: Record<string, string> = {
  include:
    'The code that Kattis adds to each submission is not added, so work that needs it fails. Put it under support/.',
  static_validator:
    "The static validator is not run, so the code's text is not judged. A rule case can do that.",
  graders: 'The custom grader is not run, so the points differ.',
};
const CARRIED =
  /^(data\/(sample|secret)\/|data\/[^/]+\.yaml|problem\.yaml|\.timelimit|domjudge-problem\.ini|submissions\/|(problem_)?statement\/|attachments\/|output_validators?\/)/;

export function languagesOf(
  { problem, differences }: KattisPackage,
  wanted: Language[],
): Language[] {
  const codes = problem.languages ?? ['all'];
  if (wanted.length > 0) return wanted;
  if (codes.includes('all')) return [...KNOWN_LANGUAGES];
  for (const code of codes.filter((one) => !languageCalled(one)))
    differences.add('A language that it allows is not offered. Define it in exercise.yaml.', code);
  const allowed = [...new Set(codes.flatMap((code) => languageCalled(code) ?? []))];
  return allowed.length > 0 ? allowed : [...KNOWN_LANGUAGES];
}

export async function limitsOf(problem: KattisPackage): Promise<DraftExercise['limits']> {
  const { differences } = problem;
  const { time_limit: stated, memory, output } = problem.problem.limits ?? {};
  const elsewhere =
    (await problem.text('.timelimit')) ||
    /^\s*timelimit\s*=\s*['"]?([\d.]+)/m.exec(await problem.text('domjudge-problem.ini'))?.[1];
  const seconds = stated || Number(elsewhere);
  if (!seconds)
    differences.add(
      `It states no time limit, since Kattis derives one from its solutions. The limit is ${DEFAULT_LIMITS.seconds} s: set it in exercise.yaml.`,
    );
  if (!memory || !output)
    differences.add(
      `It leaves the limit on memory or output to the judge. The usual ${USUAL.memory} MB and ${USUAL.output} MB are taken.`,
    );
  differences.add(
    "Kattis limits the memory of the whole process. Here the runtime's own comes on top of memoryMB: 8 MB for C and C++, and what the runtime starts with plus 64 MB for the others.",
  );
  return {
    seconds: seconds || DEFAULT_LIMITS.seconds,
    memoryMB: Math.ceil(memory || USUAL.memory),
    outputKB: (output || USUAL.output) * 1024,
  };
}

/** Takes the first accepted submission of one file in each language. */
export async function takeReferences(problem: KattisPackage, languages: Language[]): Promise<void> {
  const { source, files, differences } = problem;
  const references = new Set<Language>();
  for (const path of source.under('submissions').filter((one) => !one.endsWith('.yaml'))) {
    const extension = posix.extname(path);
    const language = languages.find(({ extensions }) => extensions.includes(extension));
    const isWanted =
      language && !references.has(language) && posix.dirname(path) === 'submissions/accepted';
    const content = isWanted ? await problem.text(path) : undefined;
    if (language && content !== undefined && !/^#!.*python2/.test(content)) {
      const name = posix.parse(fileFor('Main', language)).name + extension;
      references.add(language);
      files.set(`solutions/${language.id}/${name}`, content);
    } else {
      differences.add(
        path.startsWith('submissions/accepted/')
          ? 'Only one accepted submission in each language is kept, as its reference. The others are left behind.'
          : 'A submission that is not accepted is left behind. To have verify try it, add it as a known mistake.',
        path.split('/').slice(1, 3).join('/'),
      );
    }
  }
}

/** Markdown becomes the statement. Anything else is copied beside it as it is. */
export async function statementOf(problem: KattisPackage): Promise<string | undefined> {
  const { source, files, differences } = problem;
  const paths = [...source.under('statement'), ...source.under('problem_statement')];
  const markdown = paths.filter((path) => /\/problem(\.[\w-]+)?\.md$/.test(path));
  const chosen = markdown.find((path) => /problem(\.en)?\.md$/.test(path)) ?? markdown[0];
  if (!chosen && paths.length > 0)
    differences.add(
      "The statement is not Markdown, so it is only copied into the exercise's folder.",
    );

  for (const path of [...paths.filter((one) => one !== chosen), ...source.under('attachments')]) {
    // The statement's pictures must stay beside it, but nothing may take the place of our own files.
    const isPicture =
      chosen && /\.(png|jpe?g|svg)$/i.test(path) && !path.startsWith('attachments/');
    const place = isPicture ? path.replace(/^[^/]*\//, '') : path;
    files.set(`exercises/${place}`, await source.bytes(path));
  }
  const text = chosen && (await problem.text(chosen));
  return text?.replace(/\{\{(nextsample|remainingsamples)\}\}/g, '');
}

export function noteLeftovers({ source, problem, differences }: KattisPackage): void {
  for (const path of source.paths.filter((one) => !CARRIED.test(one))) {
    const top = path.split('/', path.startsWith('data/') ? 2 : 1).join('/');
    differences.add(
      Object.hasOwn(LEFT_BEHIND, top)
        ? (LEFT_BEHIND[top] as string)
        : 'What plays no part in a verdict is left behind.',
      top,
    );
  }
  differences.add(
    `Its credits and licence (${problem.license ?? 'unknown'}) are not copied. See that you may use it.`,
  );
}
