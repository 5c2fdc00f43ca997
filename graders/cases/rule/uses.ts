import { append } from '../../languages/syntax/lists';
import { CONSTRUCTS, type Use } from '../../languages/syntax/outline';
import {
  type Code,
  type CodeFile,
  fail,
  isStudents,
  isUnread,
  mayHide,
  modulesOf,
  topLevelNames,
} from './code';
import type { Rule } from './rule';
import { contains, describeScope, type Region, regionsOf, requireWhole } from './scope';

/** A use, now that the other files show which names are the student's own. */
interface Finding {
  use: Use;
  file: CodeFile;
  /** It is one of these, though which may be unknown. */
  names: string[];
  own: boolean;
}

const PHRASES: Record<string, string> = {
  for: 'a for loop',
  while: 'a while loop',
  loop: 'a loop',
  comprehension: 'a comprehension',
  if: 'an if statement',
  ternary: 'a conditional expression',
  switch: 'a switch',
  lambda: 'a lambda',
  try: 'a try statement',
};

export function checkUses(rule: Rule, code: Code): void {
  if (rule.uses.length === 0) return;
  const regions = regionsOf(rule.in, code);
  const findings = findingsIn(regions, code);
  for (const choices of rule.uses) {
    const matchers = choices.map((name) => matcherOf(name, code));
    const matching = findings.filter(({ use, names }) =>
      matchers.some((matches) => names.some((name) => matches(name, use))),
    );
    // A use in a file that can be read is enough, whatever the state of the others.
    const readable = matching.find(({ file }) => code.isReadable(file));
    if (readable) continue;
    if (matching[0]) code.requireReadable(matching[0].file);
    requireWhole(rule.in, regions, code);
    const words = choices.flatMap((name) =>
      [name, code.spell(name)].map((one) => one.split('.').at(-1)!),
    );
    if (choices.includes('loop')) words.push('for', 'while');
    if (regions.some(({ file }) => mayHide(file, words))) continue;
    const wanted = choices.map((name) => phrase(name, code)).join(' or ');
    const message = `${describeScope(rule.in, code)} must use ${wanted}, but does not.`;
    fail(message, regions[0]?.file, regions[0]?.line);
  }
}

export function checkForbids(rule: Rule, code: Code): void {
  if (rule.forbids.length === 0) return;
  const regions = regionsOf(rule.in, code);
  requireWhole(rule.in, regions, code);
  const forbidden = rule.forbids.map((name) => ({ name, matches: matcherOf(name, code) }));
  const excepted = rule.except.map((name) => matcherOf(name, code));
  for (const finding of findingsIn(regions, code)) {
    const { use, file, names } = finding;
    const broken = forbidden.find(
      ({ name, matches }) =>
        names.every((one) => matches(one, use)) ||
        (!name.includes('*') && names.some((one) => matches(one, use))),
    );
    if (!broken || use.doubtful || isUnread(file, use.line)) continue;
    if (finding.own && !namesExerciseClass(broken.name, code)) continue;
    if (excepted.some((matches) => names.some((name) => matches(name, use)))) continue;
    const what = broken.name.includes('*')
      ? names[0]!.replace(/^builtins\./, '')
      : phrase(broken.name, code);
    fail(`${file.source.shownAs} uses ${what}, which is not allowed here.`, file, use.line);
  }
}

/** A student's own `sort` or `Stack` is not the forbidden one, but `Club.addMember` can be meant. */
function namesExerciseClass(pattern: string, code: Code): boolean {
  const found = code.findClass(pattern.split('.')[0]!);
  return (
    found !== undefined &&
    !found.file.source.helper &&
    code.isFileOf(found.name, found.file.source.path)
  );
}

function phrase(name: string, code: Code): string {
  return Object.hasOwn(PHRASES, name) ? PHRASES[name]! : code.spell(name);
}

/** A pattern matches any run of whole parts: `Stack` and `java.util` both match `java.util.Stack.push`. */
function matcherOf(pattern: string, code: Code): (name: string, use: Use) => boolean {
  if (CONSTRUCTS.some((construct) => construct === pattern)) {
    return (name, { kind }) => kind === 'construct' && name === pattern;
  }
  const spellings = [pattern, code.spell(pattern)].map((spelling) =>
    spelling
      .replace(/^node:/, '')
      .replace(/[^\p{L}\p{N}_*]/gu, (sign) => `[${sign.replace(/[\\\]^]/, '\\$&')}]`)
      .replace(/\*+/g, '.*'),
  );
  const expression = new RegExp(`(^|\\.)(${spellings.join('|')})(\\.|$)`);
  return (name, { kind }) => kind !== 'construct' && expression.test(name.slice(0, 500));
}

/** The uses in the regions, and in the student's functions and helper files that those hand work to. */
function findingsIn(regions: Region[], code: Code): Finding[] {
  const declared = new Set(
    code.files.flatMap(({ outline }) => [
      ...topLevelNames(outline),
      ...outline.classes.map(({ name }) => name),
    ]),
  );
  const modules = new Set(code.files.flatMap(modulesOf));
  const resolve = (use: Use, file: CodeFile): Finding => {
    const { kind, name, packages = [], module = '' } = use;
    const builtIn = packages[0] === 'builtins';
    const own =
      kind === 'declared' ||
      (kind === 'imported' && modules.has(module)) ||
      (kind === 'free' && !builtIn && declared.has(name.split('.')[0]!));
    const names = own || packages.length === 0 ? [name] : packages.map((from) => `${from}.${name}`);
    return { use, file, names, own };
  };

  const files = code.reachedFrom(regions.map(({ file }) => file)).filter(isStudents);
  const all = files.flatMap((file) => file.outline.uses.map((use) => resolve(use, file)));
  const found = new Set(
    all.filter(({ use, file }) =>
      regions.some((region) => region.file === file && contains(region, use)),
    ),
  );
  const byHolder = new Map<string, Finding[]>();
  for (const finding of all) {
    const { use, file } = finding;
    if (found.has(finding)) continue;
    // All of a helper class serves whoever names it; a function serves its callers.
    const isExerciseClass = use.inClass !== undefined && namesExerciseClass(use.inClass, code);
    const holders = [
      use.inMethod,
      isExerciseClass ||
      regions.some(({ className }) => className === use.inClass && className !== undefined)
        ? undefined
        : use.inClass,
    ];
    if (isExerciseClass && !regions.some((region) => region.file === file)) continue;
    for (const holder of holders) if (holder !== undefined) append(byHolder, holder, finding);
  }
  for (const { use, own } of found) {
    for (const part of own ? use.name.split('.') : []) {
      for (const finding of byHolder.get(part) ?? []) found.add(finding);
      byHolder.delete(part);
    }
  }
  return [...found];
}
