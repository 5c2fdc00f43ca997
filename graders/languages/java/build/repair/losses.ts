// What the repairs of a file have taken away, for the compiler, for blame, and for the agent.

import type { CompileRequest } from '../compiler-process';
import {
  isMethod,
  type Field,
  type Member,
  type Method,
  type TypeDeclaration,
} from '../source/structure';
import { REWRITTEN, STUBBED } from './damage';
import type { Patient } from './patient';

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

export function lostIn(patient: Patient): (Lost & { file: string })[] {
  const wounded = [...patient.damage.wounds].flatMap(([part, { level, error }]): Lost[] => {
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
  const file = patient.source.path;
  return [...wounded, ...lostNamesake(patient)].map((lost) => ({ ...lost, file }));
}

/** The methods that may have been meant to override one that the class inherits. */
export function lostOverrides({ damage, source }: Patient): CompileRequest['lostMethods'] {
  return [...damage.wounds].flatMap(([part, { level, header }]) => {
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

/** A file whose class cannot be made out did not compile. Its class is not merely missing. */
function lostNamesake({ unit, types, damage, stem, surrender }: Patient): Lost[] {
  if (types.some(({ path }) => path === stem)) return [];
  const mayHoldCode = ({ tokens }: Member): boolean =>
    types.length === 0 || tokens.some(({ text }) => text === '{');
  const wreck = unit.junk
    .filter(mayHoldCode)
    .map((junk) => damage.wounds.get(junk))
    .find(Boolean);
  const wholeClass = unit.types.map((type) => damage.wounds.get(type)).find(Boolean);
  const error = (wreck ?? surrender ?? wholeClass)?.error;
  return error === undefined ? [] : [{ owner: stem, error }];
}
