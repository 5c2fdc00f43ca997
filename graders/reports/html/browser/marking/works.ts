// Students' work and the groups, kept once fetched, so that the next student shows at once.

import { useLayoutEffect } from 'preact/hooks';
import type { ActionReply, Grouping, MarkGroup, StudentWork } from '../../../../model/marking';
import { address } from '../address';
import { Signal } from '../signal';
import { askWithRetries, state } from './connection';

/** `version` is the state's when it was asked for. */
interface Fetched {
  work?: StudentWork;
  error?: string;
  version?: number;
}

const MOST_KEPT = 40;
const works = new Signal(new Map<string, Fetched>());
const asked = new Set<string>();

export const grouping = new Signal<Grouping | undefined>(undefined);

/** What is known of these students, kept current. Those who come `soon` are fetched ahead. */
export function useWorks(ids: string[], soon: string[] = []): Fetched[] {
  const [known, { version }] = [works.use(), state.use()];
  useLayoutEffect(() => {
    for (const id of ids) if ((known.get(id)?.version ?? -1) < version) void fetchWork(id);
    for (const id of soon) if (!known.has(id)) void fetchWork(id);
  });
  return ids.map((id) => known.get(id) ?? {});
}

export function noteWork({ rows, work, version }: ActionReply): void {
  for (const { id } of rows) if (id !== address.value.student) works.value.delete(id);
  if (work) keep(work.row.id, { work, version });
}

export async function fetchGroups(): Promise<void> {
  grouping.set(await askWithRetries<Grouping>('groups').catch(() => ({ groups: [], order: [] })));
}

/** The ids of those who get the group's marks. */
export function membersOf({ members }: MarkGroup): string[] {
  return members.map(({ student }) => student);
}

async function fetchWork(id: string): Promise<void> {
  if (asked.has(id)) return;
  asked.add(id);
  const { version } = state.value;
  const fetched = await askWithRetries<StudentWork>(`student?${new URLSearchParams({ id })}`).then(
    (work) => ({ work, version }),
    ({ message }: Error) => ({ error: message, version }),
  );
  asked.delete(id);
  // The reply to an action may have overtaken it.
  const known = works.value.get(id);
  keep(id, known && known.version! > version ? known : fetched);
}

function keep(id: string, fetched: Fetched): void {
  const others = [...works.value].filter(([other]) => other !== id);
  works.set(new Map([...others.slice(-MOST_KEPT), [id, fetched]]));
}
