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

/** The first that fits is taken, so the formats that much else would fit come last. */
export function formatsToTry<Format extends { loose?: true }>(
  formatsOf: (lms: Lms) => Format[],
): (Format & { system: string })[] {
  return SYSTEMS.flatMap((lms) =>
    formatsOf(lms).map((format) => ({ ...format, system: lms.id })),
  ).sort((a, b) => Number(a.loose ?? false) - Number(b.loose ?? false));
}
