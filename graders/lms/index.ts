import { blackboard } from './blackboard';
import { brightspace } from './brightspace';
import { canvas } from './canvas';
import { gradescope } from './gradescope';
import type { Lms } from './lms';
import { moodle } from './moodle';

export const SYSTEMS: readonly Lms[] = [gradescope, canvas, moodle, brightspace, blackboard];

/** Undefined for plain folders and rosters. */
export function lmsById(id: string): Lms | undefined {
  return SYSTEMS.find((lms) => lms.id === id);
}

/** The formats in the order to try them. The first match is taken, so the loose ones come last. */
export function formatsToTry<Format extends { loose?: true }>(
  formatsOf: (lms: Lms) => Format[],
): (Format & { system: string })[] {
  return SYSTEMS.flatMap((lms) =>
    formatsOf(lms).map((format) => ({ ...format, system: lms.id })),
  ).sort((a, b) => Number(a.loose ?? false) - Number(b.loose ?? false));
}
