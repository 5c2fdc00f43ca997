// javac words an error in a test's call as the caller's mistake. To a student it is the other way
// round: the call is what is wanted, and their declaration is what was found.

import { nearest } from '../../../../system/nearest';
import type { Mismatch } from '../compiler-process';

const PACKAGE = /(?<![\w$.])(\p{Ll}[\w$]*\.)+(?=\p{Lu})/gu;

/** Two lines to follow the compiler's message, or nothing if no call of the student's code is at fault. */
export function wantedAndFound(code: string, calls: Mismatch[]): string {
  const call = calls.find(({ inSignature }) => inSignature) ?? calls[0];
  if (!call) return '';
  const { owner, name, isStatic, args } = call;
  const callee = name === null ? `new ${owner}` : `${isStatic ? 'static ' : ''}${owner}.${name}`;
  const lines = `\nWanted: ${callee}(${args.join(', ')})${detail(code, call)}\nFound:  ${found(call)}`;
  return lines.replace(PACKAGE, '');
}

function detail(code: string, { inSignature }: Mismatch): string {
  if (code.startsWith('unreported.exception')) return ', without that checked exception';
  if (/^(report\.access|not\.def\.public)/.test(code)) return ', public';
  return inSignature ? '' : ', with another return type';
}

function found({ owner, name, members }: Mismatch): string {
  const names = members.map((member) => member.name);
  const shown = name !== null && names.includes(name) ? name : nearest(name ?? owner, names);
  const headers = members
    .filter((member) => member.name === shown)
    .map(({ header }) => header)
    .join('; ');
  if (name === null || shown === name) return headers || 'no constructor';
  return `no method of that name${headers && `. The nearest is ${headers}`}`;
}
