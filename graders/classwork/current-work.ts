// Which of a student's hand-ins counts, where several downloads have been added up.

import { lmsById } from '../lms';
import { instantOf } from '../lms/downloads/attempts';
import type { Enrolment, HandIn, Person, RosterRow } from '../model/class';
import { groupBy } from '../system/group-by';

/** A person who handed in, and the gradebook rows that match their ids or name. */
export interface RosterMatch {
  person: Person;
  handIn: HandIn;
  rows: RosterRow[];
  history?: HandIn[];
}

/**
 * Each student's latest work, under the id that they first had. Work of one download that fits the
 * same row stays apart, since nothing says which is meant.
 */
export function currentWork(matches: RosterMatch[]): RosterMatch[] {
  if (matches.every(({ handIn }) => handIn.round === undefined)) return matches;
  const onlyRow = ({ rows }: RosterMatch): RosterRow | undefined =>
    rows.length === 1 ? rows[0] : undefined;
  const rowsById = new Map(matches.filter(onlyRow).map((one) => [one.person.id, one.rows]));
  // A folder may be named by an id that only the LMS's own download can join to a row.
  const joined = matches.map((match) =>
    match.rows.length === 0 && match.handIn.system === 'folders'
      ? { ...match, rows: rowsById.get(match.person.id) ?? [] }
      : match,
  );
  return groupBy(joined, (match) => onlyRow(match) ?? match.person.id).flatMap((history) => {
    const latest = latestOf(history);
    const byId = groupBy(history, ({ person }) => person.id);
    const hasRival = byId.some(
      (own) => own.every(({ handIn }) => handIn !== latest.handIn) && isRival(own.at(-1)!, latest),
    );
    return hasRival ? byId.map(latestOf) : latest;
  });
}

function latestOf(own: RosterMatch[]): RosterMatch {
  const history = own.toSorted((a, b) => a.handIn.round! - b.handIn.round!);
  const handIns = history.map(({ handIn }) => handIn);
  const latest = history[handIns.indexOf(currentOf(handIns)!)]!;
  const { id } = own[0]!.person;
  const { name } =
    history.findLast(({ person }) => person.name !== person.id)?.person ?? latest.person;
  const ids = new Set(history.flatMap(({ person }) => [person.id, ...person.aliases]));
  const person = { id, name, aliases: [...ids].filter((other) => other !== id) };
  return { ...latest, person, history: handIns };
}

/**
 * Work from a later download replaces the current work, unless its time says that it is older. Work
 * with no time has that of the work that it replaced.
 */
function currentOf(history: HandIn[]): HandIn | undefined {
  let current: HandIn | undefined;
  let time: string | undefined;
  for (const next of history) {
    if (!next.chosen && instantOf(next.submittedAt) < instantOf(time)) continue;
    [current, time] = [next, next.submittedAt ?? time];
  }
  return current;
}

/** The LMS's work whose time counts for a student. Other work is as late as what it replaces. */
export function timedWorkOf({ handIn, history = [] }: Enrolment): HandIn | undefined {
  const isFromLms = ({ system = '' }: HandIn): boolean => lmsById(system) !== undefined;
  return handIn && (isFromLms(handIn) ? handIn : currentOf(history.filter(isFromLms)));
}

/** Two ids are two people if they came in one download, or from one LMS. */
function isRival({ handIn: other }: RosterMatch, { handIn: latest }: RosterMatch): boolean {
  const isSameLms = other.system === latest.system && latest.system !== 'folders';
  return !latest.chosen && (other.round === latest.round || isSameLms);
}
