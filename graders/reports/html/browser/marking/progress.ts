// What is left to mark, and in which order.

import type { MarkingState, StudentRow } from '../../../../model/marking';
import { type Address, AT_THE_TOP, go } from '../address';
import { type Entry, pendingOf } from './queue';

/** Stands for the total where the address names a case. */
export const TOTAL = '(total)';

export const NEEDS_A_LOOK = { disputed: 'Markers disagree', changed: 'Changed since marked' };

export interface Target {
  student: string;
  case?: string;
}

/** The cases of a student that need a marker, as the address names them. A mark that is on its way counts. */
export function openCases({ id, progress }: StudentRow, entries: Entry[]): string[] {
  const isAnswered = (name: string): boolean =>
    pendingOf(entries).some(({ action, student }) => {
      if (student !== id) return false;
      if (action.type === 'confirm' || action.type === 'settle')
        return (action.case ?? '') === name;
      if (action.type !== 'mark' || progress[name] !== 'unmarked') return false;
      return action.mark.case === name && (action.mark.item ?? action.mark.points) !== undefined;
    });
  return Object.keys(progress)
    .filter((name) => progress[name] !== 'marked' && !isAnswered(name))
    .map((name) => name || TOTAL);
}

/** This marker's share of the class, or everyone if they have none. */
export function shareOf({ students, by }: MarkingState): StudentRow[] {
  const own = students.filter(({ marker }) => marker === by);
  return own.length > 0 ? own : students;
}

/**
 * The next case of this student, or else of the next in `order`, or else of anyone. `byCase` first
 * finishes one case for all.
 */
export function nextUnmarked(
  state: MarkingState,
  entries: Entry[],
  order: string[],
  from: Partial<Target> & { byCase?: boolean },
): Target | undefined {
  const rows = new Map(shareOf(state).map((row) => [row.id, row]));
  const openOf = (id: string): string[] => (rows.has(id) ? openCases(rows.get(id)!, entries) : []);
  const { student = '', case: name = '', byCase } = from;
  const at = order.indexOf(student);
  const others = [...order.slice(at + 1), ...order.slice(0, Math.max(0, at))];

  const same = byCase ? others.find((id) => openOf(id).includes(name)) : undefined;
  if (same !== undefined) return { student: same, case: name };
  const indexOf = (wanted: string): number => state.cases.findIndex(({ name }) => name === wanted);
  const later = openOf(student).find((other) => indexOf(other) > indexOf(name));
  if (later) return { student, case: later };
  for (const id of [...others, student]) {
    const open = openOf(id).find((other) => id !== student || other !== name);
    if (open) return { student: id, case: open };
  }
  const everyone = state.students.map(({ id }) => id);
  return order.length < everyone.length ? nextUnmarked(state, entries, everyone, from) : undefined;
}

/** Opens a student at the top of their work, outside any group that `more` does not name. */
export function open(target: Target, more: Address = {}): void {
  go({ ...AT_THE_TOP, group: undefined, ...target, ...more });
}
