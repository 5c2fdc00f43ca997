// What the repairs of a file have taken away, for the compiler, for `Causes`, and for the agent.

import { isMethod, type Field, type Member, type Method } from '../source/structure';
import { REWRITTEN, STUBBED } from './replacements';
import type { BrokenFile } from './broken-file';

/** A name that no longer means what the student declared. */
export interface Lost {
  /** A class as in `Outer.Inner`, or the name of a file whose class is gone. */
  owner: string;
  /** Absent when the whole class is lost. A constructor has its class's name. */
  member?: string;
  error: number;
  /** Whether JUnit would have called it around the tests of its class. */
  setsUp?: true;
}

const SET_UP_ANNOTATION =
  /^@((Before|After)\w*|(Class)?Rule|Parameters?|RegisterExtension|DataPoints?)$/;

export function lostIn(broken: BrokenFile): (Lost & { file: string })[] {
  const replaced = [...broken.replacements.byPart].flatMap(([part, { level, error }]): Lost[] => {
    if (part.kind === 'type')
      return level < REWRITTEN ? [{ owner: part.path, error }] : lostWhole(part, error);
    if (part.kind !== 'field' && !(isMethod(part) && level > STUBBED)) return [];
    const names = part.kind === 'constructor' ? [part.owner.name] : namesOf(part);
    const role = setsUp(part) ? { setsUp: true as const } : {};
    return names.map((member) => ({ owner: part.owner.path, member, error, ...role }));
  });
  const { path } = broken.source;
  return [...replaced, ...lostFileClass(broken)].map((lost) => ({ ...lost, file: path }));
}

/** The methods that may have been meant to override one that the class inherits. */
export function lostOverrides({ replacements, source }: BrokenFile): string[] {
  return [...replacements.byPart].flatMap(([part, { level, header }]) => {
    if (part.kind !== 'method' || level < REWRITTEN) return [];
    // A class that is itself replaced fails on any use, and takes no stubs for inherited methods.
    if (replacements.levelOf(part.owner) > 0) return [];
    const claimsTo = part.modifiers.includes('@Override');
    if (header?.parameters.length === 0 && !claimsTo) return [];
    const arity = claimsTo || header?.parameters === 'all' ? '' : (part.parameters?.length ?? '');
    return [`${source.path}:${part.owner.path}.${part.name}/${arity}`];
  });
}

function setsUp(member: Field | Method): boolean {
  const isByName = isMethod(member) && ['setUp', 'tearDown'].includes(member.name);
  return isByName || member.modifiers.some((word) => SET_UP_ANNOTATION.test(word));
}

function namesOf(member: Member): string[] {
  return member.kind === 'field' ? member.names : member.kind === 'method' ? [member.name] : [];
}

function lostWhole(part: Member, error: number): Lost[] {
  if (part.kind !== 'type')
    return namesOf(part).map((member) => ({ owner: part.owner!.path, member, error }));
  return [{ owner: part.path, error }, ...part.members.flatMap((one) => lostWhole(one, error))];
}

/** A class whose declaration cannot be parsed is reported as not compiled, rather than as missing. */
function lostFileClass({ unit, types, replacements, stem, givenUp }: BrokenFile): Lost[] {
  if (types.some(({ path }) => path === stem)) return [];
  const mayHoldCode = ({ tokens }: Member): boolean =>
    types.length === 0 || tokens.some(({ text }) => text === '{');
  const unparsed = unit.unparsed
    .filter(mayHoldCode)
    .map((unparsed) => replacements.byPart.get(unparsed))
    .find(Boolean);
  const wholeClass = unit.types.map((type) => replacements.byPart.get(type)).find(Boolean);
  const error = (unparsed ?? givenUp ?? wholeClass)?.error;
  return error === undefined ? [] : [{ owner: stem, error }];
}
