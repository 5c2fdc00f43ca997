// Scripts, set-ups and expressions: an instructor's TypeScript, with the student's classes as free names.

import { format } from 'node:util';
import type { Field } from '../../system/yaml';
import type { Session } from '../../runtime/worker/session';
import { as } from '../../runtime/worker/values';
import { messagesOf, sharedCompiler } from '../../system/esbuild';
import type { PartContext, Subject } from '../kind';

/** A class with its package, such as `java.awt.Color`. The group is the package's first name. */
const FULL_NAME = /(?<![\w$.])([a-z]\w*)(?:\.[a-z]\w*)*\.[A-Z]/g;

/**
 * Compiles the body of an async function. A syntax error becomes a problem of `field`, and gives undefined.
 */
export async function compileSnippet(body: string, field: Field): Promise<string | undefined> {
  const { transform } = require('esbuild') as typeof import('esbuild');
  try {
    const source = `(async () => {${body}\n})()`;
    return (await sharedCompiler.run(() => transform(source, { loader: 'ts', target: 'node20' })))
      .code;
  } catch (error) {
    const first = messagesOf(error)?.[0];
    if (!first?.location) throw error;
    field.problem(`This is not valid TypeScript: ${first.text}.`, first.location.line - 1);
    return undefined;
  }
}

export function runSnippet(
  code: string,
  part: PartContext,
  more: Record<string, unknown> = {},
): Promise<unknown> {
  // `with` lets any class of the student's be a free name, with no list of them to keep.
  const wrapped = `with (scope) return (() => { 'use strict'; return ${code} })();`;
  const packages = [...code.matchAll(FULL_NAME)].map(([, first = '']) => first);
  return new Function('scope', wrapped)(scopeFor(part, more, packages));
}

/** The free names of a script. A notebook's cells have `more`. Full names start at `packages`. */
export function scopeFor(
  { session, subject }: { session: Session; subject: Pick<Subject, 'classNames'> },
  more: Record<string, unknown> = {},
  packages: string[] = [],
): object {
  const tools: Record<string, unknown> = {
    student: session.student,
    as,
    fresh: () => session.fresh(),
    capture: (action: () => unknown) => session.capture(action),
    console: consoleTo((stream, text) => (session.conversation.output[stream] += text)),
    ...more,
  };
  const isClass = (name: string): boolean =>
    subject.classNames.includes(name) || (/^\p{Lu}/u.test(name) && !(name in globalThis));
  const isPackage = (name: string): boolean => packages.includes(name) && !(name in globalThis);
  return new Proxy(tools, {
    has: (_, name) =>
      typeof name === 'string' && (Object.hasOwn(tools, name) || isClass(name) || isPackage(name)),
    get: (_, name) => {
      if (typeof name !== 'string') return undefined;
      if (Object.hasOwn(tools, name)) return tools[name];
      return isPackage(name) && !isClass(name) ? packageOf(session, name) : session.student[name];
    },
  });
}

/** A member with a capital is a class, and any other is a package within this one. */
function packageOf(session: Session, path: string): object {
  const member = (name: string): unknown =>
    /^\p{Lu}/u.test(name)
      ? session.student[`${path}.${name}`]
      : packageOf(session, `${path}.${name}`);
  return new Proxy({}, { get: (_, name) => (typeof name === 'string' ? member(name) : undefined) });
}

export function consoleTo(
  print: (stream: 'stdout' | 'stderr', text: string) => void,
): Pick<Console, 'log' | 'info' | 'error' | 'warn'> {
  const printTo =
    (stream: 'stdout' | 'stderr') =>
    (...values: unknown[]): void => {
      // A long is a bigint only past the safe integers, and should not gain an `n` there.
      const line = format(
        ...values.map((value) => (typeof value === 'bigint' ? String(value) : value)),
      );
      print(stream, `${line}\n`);
    };
  return {
    log: printTo('stdout'),
    info: printTo('stdout'),
    error: printTo('stderr'),
    warn: printTo('stderr'),
  };
}
