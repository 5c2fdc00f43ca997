// Requests to the server of `katabook mark`, and the state of the class as it last told it.

import { useEffect, useState } from 'preact/hooks';
import type { ActionReply, MarkingState, Refusal } from '../../../../model/marking';
import { Signal } from '../signal';

/** The server answered, and changed nothing. */
class Refused extends Error {}

/** Why the server cannot be reached, while it cannot. */
export const lost = new Signal<string | undefined>(undefined);
/** It is set once `watchState` has resolved. */
export const state = new Signal(undefined as unknown as MarkingState);

/** Longer than the server holds a request for the next version. */
const TIMEOUT_MS = 35_000;
const RETRY_MS = 500;
const DEBOUNCE_MS = 120;
const NO_ANSWER = 'There is no answer from katabook mark. If it has stopped, start it again.';

async function ask<Reply>(path: string, body?: unknown): Promise<Reply> {
  let response: Response;
  let json: unknown;
  try {
    response = await fetch(`api/${path}`, {
      cache: 'no-store',
      signal: AbortSignal.timeout(TIMEOUT_MS),
      ...(body !== undefined && {
        method: 'POST',
        headers: { 'Content-Type': 'application/json' },
        body: JSON.stringify(body),
      }),
    });
    json = await response.json();
  } catch (error) {
    lost.set(lost.value ?? NO_ANSWER);
    throw error;
  }
  if (!response.ok) throw new Refused((json as Refusal).error);
  return json as Reply;
}

/** Asks until the server answers or refuses. */
export async function askWithRetries<Reply>(path: string, body?: unknown): Promise<Reply> {
  for (;;) {
    await until(() => !lost.value);
    try {
      return await ask<Reply>(path, body);
    } catch (error) {
      if (error instanceof Refused) throw error;
    }
  }
}

/** The answer to a request, which is sent once its body has stopped changing. With no body, none is sent. */
export function useAnswer<Reply>(path: string, body?: object): Reply | Error | undefined {
  const query = JSON.stringify(body);
  const [latest, setLatest] = useState<{ query: string; answer: Reply | Error }>();
  useEffect(() => {
    let isCurrent = true;
    const timer = setTimeout(async () => {
      const answer = body && (await ask<Reply>(path, body).catch((error: Error) => error));
      if (answer && isCurrent) setLatest({ query, answer });
    }, DEBOUNCE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [query]);
  return latest?.query === query ? latest?.answer : undefined;
}

export function nameOf(student: string): string {
  return state.value?.students.find(({ id }) => id === student)?.name || student;
}

export function noteReply({ version, rows }: ActionReply): void {
  if (version <= state.value.version) return;
  const changed = new Map(rows.map((row) => [row.id, row]));
  const students = state.value.students.map((row) => changed.get(row.id) ?? row);
  state.set({ ...state.value, version, students });
}

/** Keeps `state` current. Only this ends `lost`, so that nothing is sent to another marker's server. */
export async function watchState(): Promise<void> {
  void (async () => {
    for (let since = ''; ;) {
      // A browser has six connections to a server for all its tabs, so a hidden tab holds none.
      await until(() => !document.hidden || !!lost.value || !state.value);
      try {
        const next = await ask<MarkingState>(`class${lost.value ? '' : since}`);
        if (state.value && ownerOf(next) !== ownerOf(state.value)) return location.reload();
        // The reply to an action may have overtaken it.
        if (lost.value || !(next.version < state.value?.version)) state.set(next);
        since = `?since=${next.version}`;
        if (lost.value) lost.set(undefined);
      } catch (error) {
        if (error instanceof Refused) lost.set(error.message);
        await sleep(RETRY_MS);
      }
    }
  })();
  await until(() => !!state.value, 10);
}

/** Whose marks these are, and which ids they use. */
export function ownerOf({ sheet, namesHidden }: MarkingState): string {
  return JSON.stringify([location.pathname, sheet, namesHidden]);
}

async function until(holds: () => boolean, everyMs = 100): Promise<void> {
  while (!holds()) await sleep(everyMs);
}

function sleep(ms: number): Promise<void> {
  return new Promise((done) => setTimeout(done, ms));
}
