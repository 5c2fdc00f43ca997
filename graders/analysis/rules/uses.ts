import { CONSTRUCTS } from '../constructs';
import type { Use } from '../outline';
import { type OutlinedCode, fail, isUnread, unparsedTextHas } from './code';
import { resolvedUsesIn } from './resolved-uses';
import type { Rule } from './rule';
import { describeScope, regionsOf, requireAllReadable } from './scope';

export function checkUses(rule: Rule, code: OutlinedCode): void {
  if (rule.uses.length === 0) return;
  const regions = regionsOf(rule.in, code);
  const uses = resolvedUsesIn(regions, code);
  for (const choices of rule.uses) {
    const matchers = choices.map((name) => matcherOf(name, code));
    const matching = uses.filter(({ use, names }) =>
      matchers.some((matches) => names.some((name) => matches(name, use))),
    );
    // A use in a file that can be read is enough, whatever the state of the others.
    const readable = matching.find(({ file }) => code.isReadable(file));
    if (readable) continue;
    if (matching[0]) code.requireReadable(matching[0].file);
    requireAllReadable(rule.in, regions, code);
    const words = choices.flatMap((name) =>
      [name, code.spell(name)].map((one) => one.split(/\.|::/).at(-1)!),
    );
    if (choices.includes('loop')) words.push('for', 'while');
    if (regions.some(({ file }) => unparsedTextHas(file, words))) continue;
    const wanted = choices.map((name) => phrase(name, code)).join(' or ');
    const message = `${describeScope(rule.in, code)} must use ${wanted}, but does not.`;
    fail(message, regions[0]?.file, regions[0]?.line);
  }
}

export function checkForbids(rule: Rule, code: OutlinedCode): void {
  if (rule.forbids.length === 0) return;
  const regions = regionsOf(rule.in, code);
  requireAllReadable(rule.in, regions, code);
  const forbidden = rule.forbids.map((name) => ({ name, matches: matcherOf(name, code) }));
  const excepted = rule.except.map((name) => matcherOf(name, code));
  for (const resolved of resolvedUsesIn(regions, code)) {
    const { use, file, names } = resolved;
    // A wildcard must match every package that the name may come from, or it may be another class.
    const broken = forbidden.find(({ name, matches }) =>
      name.includes('*')
        ? names.every((one) => matches(one, use))
        : names.some((one) => matches(one, use)),
    );
    if (!broken || use.doubtful || isUnread(file, use.line)) continue;
    // A student's own `sort` or `Stack` is not the forbidden one, but `Club.add` can be meant.
    if (resolved.own && !code.isExerciseClass(broken.name.split('.')[0]!)) continue;
    if (excepted.some((matches) => names.some((name) => matches(name, use)))) continue;
    const what = broken.name.includes('*') ? names[0] : phrase(broken.name, code);
    fail(`${file.source.shownAs} uses ${what}, which is not allowed here.`, file, use.line);
  }
}

function phrase(name: string, code: OutlinedCode): string {
  return CONSTRUCTS.get(name)?.phrase ?? code.spell(name);
}

/** A pattern matches any run of whole parts: `Stack` and `java.util` both match `java.util.Stack.push`. */
function matcherOf(pattern: string, code: OutlinedCode): (name: string, use: Use) => boolean {
  if (CONSTRUCTS.has(pattern)) {
    return (name, { kind }) => kind === 'construct' && name === pattern;
  }
  const header = pattern.endsWith('.h') ? [`<${pattern}>`] : [];
  const spellings = [pattern, code.spell(pattern), ...header].map((spelling) =>
    spelling
      .replaceAll('::', '.')
      .replace(/^node:/, '')
      .replace(/[^\p{L}\p{N}_*]/gu, (sign) => `[${sign.replace(/[\\\]^]/, '\\$&')}]`)
      .replace(/\*+/g, '.*'),
  );
  const expression = new RegExp(`(^|\\.)(${spellings.join('|')})(\\.|$)`);
  return (name, { kind }) => kind !== 'construct' && expression.test(name.slice(0, 500));
}
