// Joins the work to a gradebook. Where the join is in doubt, a person decides.

import type {
  Concern,
  Download,
  Enrolment,
  Gradebook,
  HandIn,
  Person,
  RosterRow,
} from '../model/class';
import { UsageError } from '../model/errors';
import { lmsById } from '../lms';
import { concernsFor } from '../lms/concerns';
import { byCodeUnits, byNaturalOrder, naturalKey } from '../system/files';
import { indexBy } from '../system/group-by';
import { currentWork, type RosterMatch } from './current-work';
import { RosterIndex } from './roster-index';

/** Work that matches no single row, and the rows that may be its author's. */
interface Unmatched extends RosterMatch {
  cause: 'duplicate' | 'zeros' | 'lookalike' | 'unknown';
}

/**
 * Everyone in the download or the gradebook, once. The exception is a row that may belong to work
 * that could not be joined: it is left out, so that it cannot count as nothing handed in.
 */
export function enrol(
  download: Pick<Download, 'system' | 'handIns'>,
  gradebook: Gradebook | undefined,
): { enrolments: Enrolment[]; concerns: Concern[] } {
  if (!gradebook) {
    const everyone = download.handIns.flatMap((handIn) =>
      handIn.people.map((person) => ({ person, handIn, rows: [] })),
    );
    return { enrolments: inOrder(currentWork(everyone).map(withoutRow)), concerns: [] };
  }

  const indexes = new Map<string, RosterIndex>();
  const indexFor = ({ system = download.system }: HandIn): RosterIndex => {
    if (!indexes.has(system)) indexes.set(system, new RosterIndex(gradebook, system));
    return indexes.get(system)!;
  };
  const matches = currentWork(
    ownWorkFirst(download.handIns.flatMap((one) => matchesOf(one, indexFor(one)))),
  );
  if (matches[0] && matches.every(({ rows }) => rows.length === 0)) {
    const { handIn } = matches[0];
    throw new UsageError(
      whyNoneMatch(matches, indexFor(handIn), handIn.system ?? download.system, gradebook),
    );
  }

  const joined = uniqueMatches(matches);
  const taken = new Set([...joined.values()]);
  const free = gradebook.roster.filter((row) => !taken.has(row));
  const strays = matches
    .filter((match) => !joined.has(match))
    .map((match) => toUnmatched(match, indexFor(match.handIn), free));

  const doubted = new Set(strays.flatMap(({ rows }) => rows));
  const absent = free.filter((row) => !doubted.has(row));
  const enrolments = inOrder([
    ...[...joined].map(([match, row]) => ({
      ...withoutRow(match),
      person: merged(match.person, row),
      row,
    })),
    ...strays.map(withoutRow),
    ...absent.map((row) => ({ person: row.person, row })),
  ]);
  const concerns = [
    ...strays.map((unmatched) => ({
      student: { id: unmatched.person.id, name: unmatched.person.name },
      message: describe(unmatched, gradebook.file),
    })),
    ...concernsFor(
      absent.filter(({ submitted }) => submitted).map(({ person }) => person),
      `${gradebook.file} says that work was handed in, but the download has none, so it earns no zero. Download the submissions again, with no filter.`,
    ),
  ];
  return { enrolments, concerns };
}

function withoutRow({ person, handIn, history }: RosterMatch): Enrolment {
  return { person, handIn, ...(history && { history }) };
}

function matchesOf(handIn: HandIn, index: RosterIndex): RosterMatch[] {
  const members = index.membersOf(handIn);
  if (members?.length) return members.map((row) => ({ person: row.person, handIn, rows: [row] }));
  return handIn.people.map((person) => ({ person, handIn, rows: members ?? index.rowsOf(person) }));
}

/** Where a download has work under a student's own id, their group's does not count for them. */
function ownWorkFirst(matches: RosterMatch[]): RosterMatch[] {
  const keyOf = ({ person, handIn }: RosterMatch): string => `${handIn.round} ${person.id}`;
  const isOwn = ({ person, handIn }: RosterMatch): boolean => handIn.people.includes(person);
  const own = new Set(matches.filter((one) => isOwn(one) && one.rows.length > 0).map(keyOf));
  return matches.filter((match) => isOwn(match) || !own.has(keyOf(match)));
}

/** The matches that have exactly one row, which is nobody else's only row. */
function uniqueMatches(matches: RosterMatch[]): Map<RosterMatch, RosterRow> {
  const byRow = indexBy(matches, ({ rows }) => (rows.length === 1 ? rows : []));
  const unique = [...byRow].filter(([, rivals]) => rivals.length === 1);
  return new Map(unique.map(([row, [match]]) => [match, row]));
}

function toUnmatched(match: RosterMatch, index: RosterIndex, free: RosterRow[]): Unmatched {
  if (match.rows.length > 0) {
    const rows = new Set([...match.rows, ...index.lookalikes(match.person, free)]);
    return { ...match, rows: [...rows], cause: 'duplicate' };
  }
  const shortened = index.rowsButForZeros(match.person).filter((row) => free.includes(row));
  const isGroup = index.membersOf(match.handIn) !== undefined;
  if (shortened.length > 0 && !isGroup) return { ...match, rows: shortened, cause: 'zeros' };
  const rows = index.lookalikes(match.person, free);
  return { ...match, rows, cause: rows.length > 0 ? 'lookalike' : 'unknown' };
}

function merged({ id, aliases }: Person, { person }: RosterRow): Person {
  const others = new Set([...aliases, person.id, ...person.aliases]);
  return { id, name: person.name, aliases: [...others].filter((alias) => alias !== id) };
}

/** Two systems may give two people one id. The first keeps it, and those who handed in come first. */
function inOrder(enrolments: Enrolment[]): Enrolment[] {
  const byId = (a: Enrolment, b: Enrolment): number =>
    byCodeUnits(a.person.id, b.person.id) ||
    Number(!a.handIn) - Number(!b.handIn) ||
    Number(!a.row) - Number(!b.row) ||
    byNaturalOrder(a.handIn?.entry ?? '', b.handIn?.entry ?? '');
  const all = new Set(enrolments.map(({ person }) => person.id));
  const seen = new Set<string>();
  const sorted = enrolments
    .map((enrolment) => ({ enrolment, key: naturalKey(enrolment.person.id) }))
    .sort((a, b) => byCodeUnits(a.key, b.key) || byId(a.enrolment, b.enrolment));
  return sorted.map(({ enrolment }) => {
    const { person } = enrolment;
    let id = person.id;
    for (let copy = 2; seen.has(id) || (id !== person.id && all.has(id)); copy++)
      id = `${person.id}-${copy}`;
    seen.add(id);
    return id === person.id ? enrolment : { ...enrolment, person: { ...person, id } };
  });
}

function describe({ cause, rows, person, handIn }: Unmatched, file: string): string {
  const whom = rows.map((row) => label(row.person)).join(' or ');
  const byHand = 'It was graded, but nothing was written for it in the gradebook';
  switch (cause) {
    case 'zeros':
      return `${file} has ${whom} where the download has ${person.id}: a spreadsheet may have dropped the leading zeros. No grade was written for that row. Export it again, and use it without saving it in a spreadsheet.`;
    case 'duplicate':
      return rows.length > 1
        ? `${handIn.entry} fits more than one row of ${file}: ${whom}. ${byHand}. Enter the grade by hand.`
        : `${handIn.entry} is not the only work that fits ${whom} in ${file}. ${byHand}. Give the download again with --only and the id of the work that should count.`;
    case 'lookalike':
      return `${handIn.entry} matches no row of ${file}, but may be the work of ${whom}. ${byHand}, and that row was left alone. Make the two agree, or enter the grade by hand.`;
    case 'unknown':
      return `${handIn.entry} matches no row of ${file}. ${byHand}. If they are in the class, export it again or enter the grade by hand.`;
  }
}

function whyNoneMatch(
  matches: RosterMatch[],
  index: RosterIndex,
  system: string,
  { file, roster }: Gradebook,
): string {
  const shortened = matches.find(
    ({ person, handIn }) => !index.membersOf(handIn) && index.rowsButForZeros(person).length > 0,
  );
  if (shortened) return describe(toUnmatched(shortened, index, roster), file);
  const some = (people: { person: Person }[]): string =>
    people
      .slice(0, 3)
      .map(({ person }) => label(person))
      .join('; ');
  const facts = `Nobody in the download is in ${file}. The download has ${some(matches)}. The gradebook has ${some(roster)}.`;
  const { joinedByName } = lmsById(system) ?? {};
  if (joinedByName && roster.every(({ person }) => person.name === person.id))
    return `${facts} ${joinedByName}`;
  return `${facts} They probably belong to different assignments or systems, or the work is anonymous. Download both from the same assignment, or leave out --gradebook.`;
}

function label({ id, name }: Person): string {
  return name === id ? id : `${name} (${id})`;
}
