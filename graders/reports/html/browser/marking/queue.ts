// Actions on their way to the server, in order. Each stays in the browser's storage until the server
// has it, so that a lost connection or a closed tab loses nothing.

import type { Action, ActionReply, ShownMark, StudentWork } from '../../../../model/marking';
import { address } from '../address';
import { Signal } from '../signal';
import { askWithRetries, noteReply, ownerOf, state } from './connection';
import { fetchGroups, noteWork } from './works';

export interface Entry {
  key: string;
  action: Action;
  /** For a person, should it not be saved. */
  label: string;
  student?: string;
  /** Its place in the order. */
  time: number;
  /** The key of the entry that it takes back. */
  undoes?: string;
  /** Why the server refused it. It is kept until a person has seen that. */
  error?: string;
}

/** One that is `pending` has its entry's key as its id. */
export type Mark = ShownMark & { pending?: true };

export const entries = new Signal<Entry[]>([]);
export const lastSaved = new Signal('');
/** Why a key did nothing. It goes with the next action or move. */
export const hint = new Signal('');
address.listen(() => hint.value && hint.set(''));

const stacks = { undo: [] as Entry[], redo: [] as Entry[] };
/** What undoes each entry that was saved, by its key. */
const tokens = new Map<string, string>();
let isSending = false;

/** Sends what an earlier visit left. */
export function resumeQueue(): void {
  const left = Object.keys(localStorage)
    .filter((name) => name.startsWith(ownerOf(state.value)))
    .map((name) => JSON.parse(localStorage.getItem(name)!) as Entry);
  entries.set(left.sort((a, b) => a.time - b.time));
  addEventListener('beforeunload', (event) => entries.value.length > 0 && event.preventDefault());
  void send();
}

export function act(action: Action, label: string): void {
  const student = 'student' in action ? action.student : undefined;
  stacks.undo.push(add({ action, label, student }));
  stacks.redo = [];
}

/** Takes back the last action or undo, or the one with this key. Returns whom it was about. */
export function takeBack(which: 'undo' | 'redo', key?: string): string | undefined {
  const last = stacks[which].findLast((entry) => key === undefined || entry.key === key);
  if (!last) return void hint.set(`Nothing to ${which}.`);
  stacks[which] = stacks[which].filter((entry) => entry !== last);
  const entry = add({
    action: { type: 'undo', undo: tokens.get(last.key) ?? '' },
    label: which === 'undo' ? `Undo ${last.label}` : last.label.replace(/^Undo /, ''),
    student: last.student,
    undoes: last.key,
  });
  stacks[which === 'undo' ? 'redo' : 'undo'].push(entry);
  return last.student;
}

export function retry(entry: Entry): void {
  put({ ...entry, error: undefined });
  void send();
}

export function drop({ key }: Entry): void {
  localStorage.removeItem(ownerOf(state.value) + key);
  entries.set(entries.value.filter((entry) => entry.key !== key));
}

/** The actions that are not saved yet, without those that have been taken back since. */
export function pendingOf(all: Entry[]): Entry[] {
  const stands = ({ key }: Entry): boolean =>
    !all.some((other) => other.undoes === key && stands(other));
  return all.filter((entry) => !entry.error && stands(entry));
}

/** A student's marks as they will be once all is saved. */
export function marksOf({ row, marks: saved }: StudentWork, all: Entry[]): Mark[] {
  let marks: Mark[] = saved;
  for (const { key, action } of pendingOf(all).filter(({ student }) => student === row.id)) {
    if ('id' in action) marks = marks.filter(({ id }) => id !== action.id);
    if ('mark' in action)
      marks = [
        ...marks,
        { ...action.mark, id: key, by: state.value.by, mine: true, pending: true },
      ];
  }
  return marks;
}

function add(draft: Omit<Entry, 'key' | 'time'>): Entry {
  const time = Math.max(Date.now(), (entries.value.at(-1)?.time ?? 0) + 1);
  const entry = { ...draft, key: crypto.randomUUID(), time };
  hint.set('');
  put(entry);
  void send();
  return entry;
}

function put(entry: Entry): void {
  const others = entries.value.filter(({ key }) => key !== entry.key);
  localStorage.setItem(ownerOf(state.value) + entry.key, JSON.stringify(entry));
  entries.set([...others, entry].sort((a, b) => a.time - b.time));
}

async function send(): Promise<void> {
  if (isSending) return;
  isSending = true;
  for (let entry; (entry = entries.value.find(({ error }) => !error));) {
    const { key, action } = entry;
    const reply = await askWithRetries<ActionReply>('action', { ...action, key }).catch(
      ({ message }: Error) => message,
    );
    if (typeof reply === 'string') refuse(entry, reply);
    else accept(entry, reply);
  }
  isSending = false;
}

function accept(entry: Entry, reply: ActionReply): void {
  tokens.set(entry.key, reply.undo);
  for (const undo of entries.value.filter(({ undoes }) => undoes === entry.key))
    put({ ...undo, action: { type: 'undo', undo: reply.undo } });
  noteReply(reply);
  noteWork(reply);
  drop(entry);
  lastSaved.set(reply.did);
  if (['membership', 'undo'].includes(entry.action.type)) void fetchGroups();
}

function refuse(entry: Entry, error: string): void {
  const forget = ({ key }: Entry): void => {
    for (const which of ['undo', 'redo'] as const)
      stacks[which] = stacks[which].filter((other) => other.key !== key);
    for (const undo of entries.value.filter(({ undoes }) => undoes === key)) {
      drop(undo);
      forget(undo);
    }
  };
  forget(entry);
  put({ ...entry, error });
}
