// What `record` runs in place of a case: the same steps, with the answer kept and not judged.

import type { Case } from '../model/exercise';
import type { Verdict } from '../model/result';
import { isTuple } from '../model/tuple';
import { MAX_VALUE_DEPTH } from '../runtime/protocol/messages';
import type { Session } from '../runtime/worker/session';
import { explainNotUtf8 } from './common/goldens';
import { call } from './call';
import { setUpRow } from './call/row';
import type { CallSpec } from './call/spec';
import type { CaseKind, PartContext } from './kind';
import { run } from './run';
import type { RunSpec } from './run/spec';
import { script } from './script';

/** Stands where a value holds one of the student's objects, which cannot be written down. */
export const OBJECT = { object: true } as const;

export interface Observed {
  stdout?: string;
  stderr?: string;
  /** By path. A file that was not written is absent. */
  writes?: Map<string, string>;
  returns?: unknown;
  /** The exception's simple name, then its ancestors'. */
  throws?: string[];
  /** The arguments, before the call and after it. */
  before?: unknown[];
  after?: unknown[];
}

export type Observation = Verdict & { observed?: Observed };

/** Its spec is the case that is observed. No case is written so, and `CASE_KINDS` lacks it. */
export const observation: CaseKind<Pick<Case, 'kind' | 'spec'>> = {
  key: 'observation',
  keys: {},
  roles: {},
  read: () => Promise.reject(new Error('An observation is not read from a file.')),
  parts: ({ kind, spec }, name, seed) =>
    kind === call.key ? call.parts(spec as CallSpec, name, seed) : [{ name }],
  outputs: ({ kind, spec }) => (kind === run.key ? (run.outputs?.(spec as RunSpec) ?? []) : []),

  async judge({ kind, spec }, part): Promise<Observation> {
    if (kind === call.key)
      return { status: 'passed', observed: await observeRow(spec as CallSpec, part) };

    const { conversation } = part.session;
    const { writes = [] } = spec as Partial<RunSpec>;
    const unchecked = { ...(spec as object), stdout: undefined, stderr: undefined, writes: [] };
    const verdict = await ((kind === run.key ? run : script) as CaseKind).judge(unchecked, part);
    if (verdict.status !== 'passed') return verdict;
    const written = new Map<string, string>();
    for (const { path } of writes) {
      const bytes = conversation.readFile(path);
      const unreadable = bytes && explainNotUtf8(path, bytes);
      if (unreadable) return { status: 'failed', ...unreadable };
      if (bytes) written.set(path, Buffer.from(bytes).toString());
    }
    return { ...verdict, observed: { ...conversation.output, writes: written } };
  },
};

async function observeRow(spec: CallSpec, part: PartContext): Promise<Observed> {
  const { session } = part;
  const { args, call } = await setUpRow(spec, part);
  const snapshot = (): unknown[] => args.map((arg) => plain(arg, session));
  const before = snapshot();
  const outcome = await call();
  const answer =
    'threw' in outcome
      ? { throws: outcome.threw.thrown.types }
      : { returns: plain(outcome.returned, session) };
  return { ...answer, before, after: snapshot() };
}

/** A copy that can leave the thread. `within` holds what it lies inside, since it may hold itself. */
function plain(given: unknown, session: Session, within: unknown[] = []): unknown {
  if (within.includes(given) || within.length > MAX_VALUE_DEPTH) return OBJECT;
  const item = (inner: unknown): unknown => plain(inner, session, [...within, given]);
  // Only an enumerable mark survives the way to another thread.
  if (Array.isArray(given))
    return Object.assign(given.map(item), isTuple(given) && { isTuple: true });
  if (given instanceof Set) return new Set([...given].map(item));
  const read = given instanceof Map ? given : session.comparables.of(given);
  if (Array.isArray(read)) return plain(read, session, within);
  const value = read instanceof Map ? read : session.comparables.of(read, new Map());
  if (value instanceof Map) return new Map([...value].map(([k, v]) => [item(k), item(v)]));
  // A whole number will be written, and so judged, as an integer.
  if (Number.isSafeInteger(value) && !Object.is(value, -0)) return BigInt(value as number);
  return Object(value) === value ? OBJECT : value;
}
