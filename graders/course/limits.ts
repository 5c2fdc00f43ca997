// An exercise's and a case's `limits`, and the references that a relative limit rests on.

import type * as z from 'zod';
import type { BinaryFile, Limits, RelativeLimit } from '../model/exercise';
import { hashOf } from '../system/hash';
import { referenceFiles } from './case-solutions';
import { CourseFiles } from './course-files';
import type { limits } from './schemas';

/** A larger reference is kept only for a relative limit, since the exercise is copied to every worker. */
const MOST_REFERENCE_BYTES = 2 ** 20;

type Written = z.infer<typeof limits>;
type References = Record<string, BinaryFile[]>;

export interface TimedLimits {
  limits: Limits;
  relativeLimit?: RelativeLimit;
}

/** What is written, over what is inherited. A relative limit leaves the inherited `seconds` for all but the part's own time. */
export function limitsOver(
  inherited: TimedLimits,
  { seconds, ...others }: Written = {},
  references: References,
): TimedLimits {
  const limits = { ...inherited.limits, ...others };
  if (seconds === undefined) return { ...inherited, limits };
  if (typeof seconds === 'number') return { limits: { ...limits, seconds } };
  const hashes = Object.entries(references).map(([id, files]) => [id, hashOf(files)]);
  const { timesReference: times, measured } = seconds;
  return { limits, relativeLimit: { times, measured, references: Object.fromEntries(hashes) } };
}

/** A reference that cannot be read is reported by whatever grades it. */
export function readReferences(course: string, id: string, languages: string[]): References {
  const files = new CourseFiles(course);
  const all = languages.map((language) => [language, referenceFiles(files, id, language)] as const);
  return Object.fromEntries(all.filter(([, found]) => found.length > 0));
}

export function smallAmong(references: References): References {
  const isSmall = (files: BinaryFile[]): boolean =>
    files.reduce((sum, { bytes }) => sum + bytes.length, 0) <= MOST_REFERENCE_BYTES;
  return Object.fromEntries(Object.entries(references).filter(([, files]) => isSmall(files)));
}
