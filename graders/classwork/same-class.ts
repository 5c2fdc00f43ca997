// An output folder is one class's. Another's work would replace theirs, and take their marks.

import type { Download, Enrolment, Gradebook, HandIn, Person } from '../model/class';
import { UsageError } from '../model/errors';
import type { Result } from '../model/result';
import type { Student } from '../model/submission';
import { enrol } from './enrol';
import { featuresOf, resemble } from './names';

const OWN_OUT = 'Give each class its own --out.';

/** Refuses a download in which the ids that the folder knows are other people's. */
export function requireSameDownload(download: Download, kept: HandIn[]): void {
  const known = new Map(
    kept
      .filter(({ system }) => system === download.system)
      .flatMap(({ people }) => people.map((person) => [person.id, person] as const)),
  );
  const people = download.handIns.flatMap((handIn) => handIn.people);
  refuseStrangers(
    people.map((person) => [known.get(person.id), person]),
    'If they are the same people, give the download with --forget downloads, or with --only for each.',
  );
}

/** Refuses a new gradebook that has none of the folder's students, or other people under their ids. */
export function requireSameRoster(
  gradebook: Gradebook,
  kept: HandIn[],
  enrolments: Enrolment[],
  earlier: Map<string, Result>,
): void {
  const otherwise = 'If it is the same class, give it with --forget gradebook.';
  try {
    enrol({ system: 'folders', handIns: kept }, gradebook);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    throw new UsageError(
      `Nobody whose work the results folder has is in ${gradebook.file}. ${OWN_OUT} ${otherwise}`,
    );
  }
  // Only where no download names them is an earlier result's name sure to be from a gradebook.
  const unnamed = enrolments.filter(({ history = [] }) =>
    history.every(({ system }) => system === 'folders'),
  );
  refuseStrangers(
    unnamed.map(({ person }) => [earlier.get(person.id)?.student, person]),
    otherwise,
  );
}

/** One student may change their name, but most do not. */
function refuseStrangers(pairs: [Student | undefined, Person][], otherwise: string): void {
  const named = pairs.flatMap(([before, now]) =>
    before && before.name !== before.id && now.name !== now.id ? [{ before, now }] : [],
  );
  const features = ({ name }: Student): ReturnType<typeof featuresOf> =>
    featuresOf({ id: '', name, aliases: [] });
  const strangers = named.filter(
    ({ before, now }) => before.name !== now.name && !resemble(features(before), features(now)),
  );
  if (!strangers[0] || strangers.length <= named.length / 2) return;
  const { before, now } = strangers[0];
  throw new UsageError(
    `This seems to be another class than the results folder has: ${now.id} was ${before.name}, and is now ${now.name}. ${OWN_OUT} ${otherwise}`,
  );
}
