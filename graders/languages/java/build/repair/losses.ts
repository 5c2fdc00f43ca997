// What the repairs of a file have taken away, for the compiler, for `Causes`, and for the agent.

import type { CompileRequest } from '../compiler-process';
import {
  isMethod,
  type Field,
  type Member,
  type Method,
  type TypeDeclaration,
} from '../source/structure';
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
      return [{ owner: part.path, error }, ...lostInside(part, level, error)];
    if (part.kind === 'field')
      return part.names.map((member) => ({
        owner: part.owner.path,
        member,
        error,
        ...roleOf(part),
      }));
    if (!isMethod(part) || level === STUBBED) return [];
    return [
      {
        owner: part.owner.path,
        member: part.kind === 'method' ? part.name : part.owner.name,
        error,
        ...roleOf(part),
      },
    ];
  });
  const { path } = broken.source;
  return [...replaced, ...lostFileClass(broken)].map((lost) => ({ ...lost, file: path }));
}

/** The methods that may have been meant to override one that the class inherits. */
export function lostOverrides({ replacements, source }: BrokenFile): CompileRequest['lostMethods'] {
  return [...replacements.byPart].flatMap(([part, { level, header }]) => {
    if (part.kind !== 'method' || level < REWRITTEN) return [];
    const claimsTo = part.modifiers.includes('@Override');
    if (header?.parameters.length === 0 && !claimsTo) return [];
    const arity = claimsTo || header?.parameters === 'all' ? undefined : part.parameters?.length;
    return [{ file: source.path, type: part.owner.path, name: part.name, arity }];
  });
}

function roleOf(member: Field | Method): Pick<Lost, 'setsUp'> {
  const isByName = isMethod(member) && ['setUp', 'tearDown'].includes(member.name);
  return isByName || member.modifiers.some((word) => SET_UP_ANNOTATION.test(word))
    ? { setsUp: true }
    : {};
}

function lostInside(type: TypeDeclaration, level: number, error: number): Lost[] {
  if (level < REWRITTEN) return [];
  return type.members.flatMap((member): Lost[] => {
    if (member.kind === 'type')
      return [{ owner: member.path, error }, ...lostInside(member, level, error)];
    const names =
      member.kind === 'field' ? member.names : member.kind === 'method' ? [member.name] : [];
    return names.map((name) => ({ owner: type.path, member: name, error }));
  });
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
