// How a track's stub wants each property called.

import { posix } from 'node:path';
import type { MemberOutline } from '../../../analysis/outline';
import type { Language } from '../../../languages/language';
import type { TextFile } from '../../../model/exercise';

export interface StubMember {
  className: string;
  name: string;
  /** The constructor's, for a method that needs an object. */
  built?: string[];
}

const keyOf = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, '');
const wordsOf = (name: string): string[] =>
  name
    .replace(/(?<=[a-z])[A-Z]/g, '_$&')
    .toLowerCase()
    .split('_');

export async function membersOf(stub: TextFile, language: Language): Promise<StubMember[]> {
  const { classes, functions, variables } = await language.outline(stub.path, stub.text);
  const headOf = ({ line }: MemberOutline): string =>
    /^[^)]*/.exec(
      stub.text
        .split('\n')
        .slice(line - 1)
        .join('\n'),
    )?.[0] ?? '';
  const parametersOf = (member: MemberOutline): string[] =>
    headOf(member)
      .replace(/^[^(]*\(/, '')
      .replace(/<[^()]*?>+|\[[^\]]*\]/g, '')
      .split(',')
      .flatMap((written) => /(\w+)\??\s*(?:[:=]|$)/.exec(written.trim())?.[1] ?? []);
  const isStatic = (member: MemberOutline): boolean =>
    /\bstatic\b/.test(headOf(member)) ||
    /^\s*@(static|class)method/.test(stub.text.split('\n')[member.line - 2] ?? '');

  const module = language.classOfFile(posix.basename(stub.path));
  const arrows = variables.filter((one) => /=\s*(async\s*)?\([^=]*$/.test(headOf(one)));
  return [
    ...[...functions, ...arrows].map(({ name }) => ({ className: module, name })),
    ...classes.flatMap(({ name: className, constructors: [constructor], methods }) => {
      const built = (constructor ? parametersOf(constructor) : []).filter((one) => one !== 'self');
      return methods.map((method) => ({
        className,
        name: method.alias ?? method.name,
        ...(!isStatic(method) && { built }),
      }));
    }),
  ].filter(({ name }) => !name.startsWith('_'));
}

/** Pairs the closest names first. The last property and the last member go together whatever their names. */
export function pair(properties: string[], members: StubMember[]): Map<string, StubMember> {
  const likeness = (property: string, { name }: StubMember): number => {
    const [a, b] = [keyOf(property), keyOf(name)];
    const shared = wordsOf(property).filter(
      (word) => !['is', 'get', 'to', 'of'].includes(word) && wordsOf(name).includes(word),
    );
    const closeness = Math.min(a.length, b.length) / Math.max(a.length, b.length);
    return (a.includes(b) || b.includes(a) ? 10 * closeness : 0) + shared.length;
  };
  const candidates = properties
    .flatMap((property) =>
      members.map((member) => ({ property, member, score: likeness(property, member) })),
    )
    .sort((a, b) => b.score - a.score);
  const pairs = new Map<string, StubMember>();
  for (const { property, member, score } of candidates) {
    if (pairs.has(property) || [...pairs.values()].includes(member)) continue;
    const isLast = pairs.size === properties.length - 1 && pairs.size === members.length - 1;
    if (score > 0 || isLast) pairs.set(property, member);
  }
  return pairs;
}

/** A table's `call` and `setup`, whose rows have these inputs in this order. */
export function callOf(
  { className, name, built }: StubMember,
  inputs: string[],
): { setup?: string; call: string; shown: string } {
  const list = (indexes: number[], names: string[]): string =>
    indexes.map((i) => names[i]).join(', ');
  const all = [...inputs.keys()];
  if (!built?.length) {
    const call = `${built ? `new ${className}()` : className}.${name}`;
    return { call, shown: `${call}(${list(all, inputs)})` };
  }
  // The constructor takes the inputs that it names, and otherwise the first ones.
  const byName = built.map((one) => inputs.findIndex((input) => keyOf(input) === keyOf(one)));
  const free = all.filter((index) => !byName.includes(index));
  const first = byName.flatMap((index) => (index >= 0 ? index : (free.shift() ?? [])));
  const code = (names: string[]): string =>
    `new ${className}(${list(first, names)}).${name}(${list(free, names)})`;
  const names = all.map((index) => `input${index + 1}`);
  return {
    setup: `const ask = (${list(all, names)}) => ${code(names)};`,
    call: 'ask',
    shown: code(inputs),
  };
}
